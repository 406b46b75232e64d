/* Which states a file may hold, and what becomes of those of a History rule. */
#include <inttypes.h>

#include "format/marks.h"
#include "format/parser.h"
#include "pattern/state_counts.h"

static const struct rule *final_rule(const struct format_parser *parser)
{
    return parser->options->rule ? parser->options->rule : parser->pattern->rule;
}

/* Whether the file has the marks of a History rule, and the rule that will run has no use for them.
 */
static bool has_unused_marks(const struct format_parser *parser)
{
    return parser->history_rule && !marks_are_used(final_rule(parser));
}

unsigned parser_states(const struct format_parser *parser)
{
    if (parser->awaits_rule)
        return MAX_STATES;
    if (!has_unused_marks(parser))
        return rule_states(final_rule(parser));
    const bool stays_history = !parser->options->rule || parser->options->rule_is_history;
    return stays_history ? HISTORY_STATES : HISTORY_BOUNDARY_STATE;
}

bool parser_allows_state(const struct format_parser *parser, int64_t state)
{
    return state >= 0 && state < parser_states(parser);
}

enum status parser_fail_bad_state(const struct format_parser *parser, int64_t state,
                                  struct location location, struct error *err)
{
    if (has_unused_marks(parser) && state == HISTORY_BOUNDARY_STATE)
        return fail_at(err, STATUS_BAD_INPUT, location, MARKS_BOUNDARY_ERROR);
    return fail_at(err, STATUS_BAD_INPUT, location,
                   "a cell has state %" PRId64 ", which the rule does not have: its last is %u",
                   state, parser_states(parser) - 1);
}

enum status parser_note_state(struct format_parser *parser, int64_t state, struct location location,
                              struct error *err)
{
    if (state >= 0 && state <= parser->highest_state)
        return STATUS_OK;
    if (!parser_allows_state(parser, state))
        return parser_fail_bad_state(parser, state, location, err);
    parser->highest_state = (unsigned)state;
    parser->highest_state_location = location;
    return STATUS_OK;
}

enum status parser_settle_rule(struct format_parser *parser, struct error *err)
{
    struct pattern *pattern = parser->pattern;
    pattern->rule = final_rule(parser);
    if (!has_unused_marks(parser))
        return STATUS_OK;
    /* Only the cells that lie on the grid count. */
    struct state_counts counts = {0};
    if (parser->highest_state == HISTORY_BOUNDARY_STATE)
        TRY(cells_count_states(pattern->cells, &counts, parser->options->budget, err));
    if (counts.of[HISTORY_BOUNDARY_STATE] > 0)
        return marks_keep(pattern, parser->options->budget, err);
    parser_warn(parser, parser->rule_location,
                parser->options->rule ? MARKS_WARNING : MARKS_WARNING "; --marks keeps them");
    return marks_drop(&pattern->cells, parser->options->budget, err);
}
