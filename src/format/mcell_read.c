/* Reads MCell as Golly does. Each line starts with a keyword, and #L lines hold runs much like
 * those of RLE. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "format/mcell.h"
#include "format/state_runs.h"
#include "pattern/edit.h"

/* How MCell's "Rules table" game spells two rules that have a name elsewhere. */
#define LIFE_TABLE "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
#define HISTORY_TABLE "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"

enum { FIRST_PREFIX = 'a', LAST_PREFIX = 'j' };

struct mcell_parser {
    struct format_parser *parser;
    char rule[NOTATION_SIZE + 1]; /* empty until a line gives it */
    struct location rule_location;
    struct size board;
    bool has_board, wraps;
    bool rule_is_set;         /* the pattern has the rule and the board that are given above */
    bool is_extended_history; /* a longer HISTORY_TABLE, which numbers its marks differently */
    bool has_data, has_warned;
    struct state_runs *runs;
    struct point at;
};

/* The board becomes a suffix, so that the rule's family decides which grids there are. */
static enum status set_rule(struct mcell_parser *mcell, struct error *err)
{
    if (mcell->rule_is_set)
        return STATUS_OK;
    mcell->rule_is_set = true;
    const char *rule = mcell->rule[0] ? mcell->rule : "Life";
    char bounded[sizeof mcell->rule + 64];
    (void)snprintf(bounded, sizeof bounded, "%.*s:%c%" PRId64 ",%" PRId64, (int)strcspn(rule, ":"),
                   rule, mcell->wraps ? 'T' : 'P', mcell->board.width, mcell->board.height);
    return parser_set_rule(mcell->parser, span_of(mcell->has_board ? bounded : rule),
                           mcell->rule_location, err);
}

static enum status read_rule(struct mcell_parser *mcell, struct span text, struct location location,
                             struct error *err)
{
    if (mcell->rule[0])
        return STATUS_OK;
    if (mcell->has_data)
        return fail_at(err, STATUS_BAD_INPUT, location, "the rule must come before the #L lines");
    text = span_trimmed(text);
    if (memchr(text.at, '\0', span_length(text)))
        return fail_at(err, STATUS_BAD_INPUT, location, "the rule holds a zero byte");
    mcell->is_extended_history = span_starts_with(text, HISTORY_TABLE ",");
    if (span_starts_with(text, HISTORY_TABLE))
        text = span_of("LifeHistory");
    else if (span_starts_with(text, LIFE_TABLE))
        text = span_of("Life");
    memcpy(mcell->rule, text.at, min_size(span_length(text), NOTATION_SIZE));
    mcell->rule_location = location;
    return STATUS_OK;
}

static enum status read_board(struct mcell_parser *mcell, struct span text,
                              struct location location, struct error *err)
{
    struct size *board = &mcell->board;
    if (!span_take_integer(&text, &board->width) || !span_take_word(&text, "x") ||
        !span_take_integer(&text, &board->height) || min64(board->width, board->height) < 0 ||
        max64(board->width, board->height) > MAX_GRID_SIDE)
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "the board must be written WIDTHxHEIGHT, with sides up to 2000000000");
    mcell->has_board = true;
    mcell->rule_is_set = false;
    return STATUS_OK;
}

static enum status add_run(struct mcell_parser *mcell, int64_t length, int state,
                           struct location location, struct error *err)
{
    struct format_parser *parser = mcell->parser;
    if (mcell->is_extended_history)
        state = state == 8 ? 4 : state == 3 ? 5 : state == 5 ? 3 : state;
    /* MCell colours the cells of a two-state rule by their age, and saves the colours as states. */
    if (!parser_allows_state(parser, state) && !(parser->history_rule && state < HISTORY_STATES)) {
        if (!mcell->has_warned)
            parser_warn(parser, location, "states that the rule does not have are read as state 1");
        mcell->has_warned = true;
        state = 1;
    }
    TRY(parser_note_state(parser, state, location, err));
    if (state != 0)
        scanner_note_progress(parser->scanner);
    return state_runs_add(mcell->runs, &mcell->at, (uint64_t)length, (unsigned)state, err);
}

/* Consumes one run from `text`, which is not empty. */
static enum status read_run(struct mcell_parser *mcell, struct span *text, struct location location,
                            struct error *err)
{
    int64_t count = 1;
    /* A count at the end of a line does not carry over to the next. */
    if (is_digit(*text->at) && span_take_integer(text, &count) && span_is_blank(*text))
        return STATUS_OK;
    count = max64(count, 1);
    if (span_take_word(text, "."))
        return add_run(mcell, count, 0, location, err);
    if (span_take_word(text, "$")) {
        if (count > MAX_COORDINATE - mcell->at.y)
            return fail_at(err, STATUS_LIMIT, location, "this row passes coordinate 2^62");
        mcell->at = (struct point){0, mcell->at.y + count};
        return STATUS_OK;
    }
    span_skip_blanks(text);
    const bool has_prefix =
        span_length(*text) > 1 && *text->at >= FIRST_PREFIX && *text->at <= LAST_PREFIX;
    const int prefix = has_prefix ? *text->at++ : 0, letter = (uint8_t)*text->at++;
    char name[BYTE_NAME_SIZE];
    if (!is_state_letter(letter))
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "unexpected %s in an #L line, which is made of counts, '.', states and $",
                       byte_name(letter, name));
    return add_run(mcell, count, state_of_letters(FIRST_PREFIX, prefix, letter), location, err);
}

/* `location` is that of `text`. */
static enum status read_data(struct mcell_parser *mcell, struct span text, struct location location,
                             struct error *err)
{
    TRY(set_rule(mcell, err));
    mcell->has_data = true;
    for (const char *start = text.at; span_skip_blanks(&text), text.at < text.end;) {
        const struct location here = {location.line, location.column + (size_t)(text.at - start)};
        TRY(read_run(mcell, &text, here, err));
    }
    return STATUS_OK;
}

/* Other keywords set the speed and the colours of MCell's display. */
static enum status read_line(struct mcell_parser *mcell, struct error *err)
{
    struct format_parser *parser = mcell->parser;
    struct location location = parser->scanner->location;
    struct span line;
    TRY(scanner_take_line(parser->scanner, &line, err));
    if (take_marker(&line, 'L')) {
        location.column += strlen("#L");
        return read_data(mcell, line, location, err);
    }
    if (take_marker(&line, 'D'))
        return parser_add_comment(parser, 'C', line, err);
    if (span_take_word(&line, "#RULE") || span_take_word(&line, "#GOLLY"))
        return read_rule(mcell, line, location, err);
    if (span_take_word(&line, "#BOARD"))
        return read_board(mcell, line, location, err);
    if (span_take_word(&line, "#WRAP")) {
        int64_t wrap;
        mcell->wraps = span_take_integer(&line, &wrap) && wrap != 0;
        mcell->rule_is_set = false;
    } else if (span_take_word(&line, "#GAME")) {
        /* This game is always on a board, which by default is the smallest that it allows. */
        mcell->has_board |= span_take_word(&line, "Larger than Life");
    } else if (!is_hash_line(line)) {
        parser_warn(parser, location, "this line has no keyword, and is ignored");
    }
    return STATUS_OK;
}

static enum status read_lines(struct mcell_parser *mcell, struct error *err)
{
    for (;;) {
        struct span line;
        TRY(parser_next_line(mcell->parser, MCELL_SIGNATURE, &line, err));
        if (span_length(line) == 0)
            return set_rule(mcell, err);
        TRY(read_line(mcell, err));
    }
}

/* Where the data starts on one axis of a board, so that cells of this extent are in its middle. */
static int64_t centring_offset(int64_t side, int64_t extent)
{
    return side == 0 ? 0 : -(side / 2) + ((side + 1 - extent) >> 1);
}

enum status mcell_read(struct format_parser *parser, struct error *err)
{
    struct pattern *pattern = parser->pattern;
    struct mcell_parser mcell = {.parser = parser, .rule_location = parser->scanner->location};
    TRY(state_runs_new(&mcell.runs, parser->options->budget, err));
    TRY(state_runs_finish(mcell.runs, read_lines(&mcell, err), &pattern->cells, err));
    if (!mcell.has_board)
        return STATUS_OK;
    struct rect box;
    TRY(cells_bounds(pattern->cells, &box, err));
    const struct point offset = {centring_offset(pattern->grid.size.width, rect_width(box)),
                                 centring_offset(pattern->grid.size.height, rect_height(box))};
    return cells_move(&pattern->cells, offset, parser->options->budget, err);
}
