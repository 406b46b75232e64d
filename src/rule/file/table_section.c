/* Parses @TABLE. Each line becomes one transition for each binding of its variables and each of
 * its symmetric images. */
#include <string.h>

#include "base/array.h"
#include "rule/file/sections.h"
#include "rule/file/transitions.h"

#define SEPARATORS " \t,={}"

enum { MAX_ITEMS = MAX_NEIGHBOURS + 2, MAX_BINDINGS = 1 << 20, MAX_DIGIT_STATES = 10 };

/* The neighbours form a ring, which is turned in `turns` equal steps. */
struct symmetry {
    const char *name;
    unsigned turns;
    bool reflects;
};

static const struct symmetry no_symmetry = {"none", 1, false}, permute = {"permute", 1, false};

static const struct table_neighbourhood {
    const char *name;
    unsigned count, ring[MAX_NEIGHBOURS];
    struct symmetry symmetries[5];
} neighbourhoods[] = {
    {"vonNeumann",
     4,
     {CELL_N, CELL_E, CELL_S, CELL_W},
     {{"rotate4", 4, false}, {"rotate4reflect", 4, true}, {"reflect_horizontal", 1, true}}},
    {"Moore",
     8,
     {CELL_N, CELL_NE, CELL_E, CELL_SE, CELL_S, CELL_SW, CELL_W, CELL_NW},
     {{"rotate4", 4, false},
      {"rotate4reflect", 4, true},
      {"reflect_horizontal", 1, true},
      {"rotate8", 8, false},
      {"rotate8reflect", 8, true}}},
    {"hexagonal",
     6,
     {CELL_N, CELL_E, CELL_SE, CELL_S, CELL_W, CELL_NW},
     {{"rotate2", 2, false},
      {"rotate3", 3, false},
      {"rotate6", 6, false},
      {"rotate6reflect", 6, true}}},
    {"oneDimensional", 2, {CELL_W, CELL_E}, {{"reflect", 2, false}}},
};

struct variable {
    struct span name;
    struct state_set set;
    unsigned count;
    uint8_t values[MAX_STATES]; /* in the order declared, each once */
};

/* A state or a variable in a line. */
struct item {
    const struct variable *variable; /* or NULL */
    uint8_t state;
};

struct table_parser {
    struct rule_lines lines;
    struct budget *budget;
    unsigned states;
    const struct table_neighbourhood *neighbourhood;
    const struct symmetry *symmetry;
    struct variable *variables;
    size_t variable_count, variable_capacity;
    struct hash_index variable_index;
    struct transitions *transitions;
};

/* Returns an empty word at the end of the line. */
static struct span take_word(struct span *line)
{
    line->at += span_count_leading(*line, SEPARATORS);
    return span_take_until(line, SEPARATORS);
}

static bool is_setting(struct span line)
{
    return span_has_any(line, ":");
}

static enum status set_states(struct table_parser *parser, struct span value, struct error *err)
{
    int64_t states;
    if (!span_take_integer(&value, &states) || !span_is_blank(value) || states < 2 ||
        states > MAX_STATES)
        return fail_on_line(err, &parser->lines, "n_states must be 2 to %d", MAX_STATES);
    if (parser->states != 0 && parser->states != states)
        return fail_on_line(err, &parser->lines, "n_states differs from an earlier one");
    parser->states = (unsigned)states;
    return STATUS_OK;
}

static enum status set_neighbourhood(struct table_parser *parser, struct span value,
                                     struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(neighbourhoods); i++) {
        if (!span_equals(value, neighbourhoods[i].name))
            continue;
        if (parser->neighbourhood && parser->neighbourhood != &neighbourhoods[i])
            return fail_on_line(err, &parser->lines, "neighborhood differs from an earlier one");
        parser->neighbourhood = &neighbourhoods[i];
        return STATUS_OK;
    }
    return fail_on_line(err, &parser->lines,
                        "neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional");
}

static enum status set_symmetry(struct table_parser *parser, struct span value, struct error *err)
{
    const struct table_neighbourhood *neighbourhood = parser->neighbourhood;
    if (!neighbourhood)
        return fail_on_line(err, &parser->lines, "neighborhood must come before symmetries");
    parser->symmetry = span_equals(value, no_symmetry.name) ? &no_symmetry
                       : span_equals(value, permute.name)   ? &permute
                                                            : NULL;
    for (size_t i = 0; i < COUNT_OF(neighbourhood->symmetries); i++)
        if (span_equals(value, neighbourhood->symmetries[i].name))
            parser->symmetry = &neighbourhood->symmetries[i];
    if (!parser->symmetry)
        return fail_on_line(err, &parser->lines, "the %s neighborhood has no symmetry \"%.*s\"",
                            neighbourhood->name, QUOTED(value));
    return STATUS_OK;
}

static enum status parse_setting(struct table_parser *parser, struct span line, struct error *err)
{
    const struct span key = span_trimmed(span_take_until(&line, ":"));
    line.at++;
    const struct span value = take_word(&line);
    if (span_equals(key, "n_states"))
        return set_states(parser, value, err);
    if (span_equals(key, "neighborhood") || span_equals(key, "neighbourhood"))
        return set_neighbourhood(parser, value, err);
    if (span_equals(key, "symmetries"))
        return set_symmetry(parser, value, err);
    return fail_on_line(err, &parser->lines, "\"%.*s\" is not n_states, neighborhood or symmetries",
                        QUOTED(key));
}

/* The settings have a pass of their own, since the last symmetry governs the whole table. */
static enum status parse_settings(struct table_parser *parser, struct error *err)
{
    for (struct span line; rule_lines_next_statement(&parser->lines, &line);) {
        if (is_setting(line))
            TRY(parse_setting(parser, line, err));
        else if (parser->states == 0 || !parser->symmetry)
            break;
    }
    if (parser->states == 0 || !parser->symmetry)
        return fail_on_line(err, &parser->lines,
                            "a table must start with n_states:, neighborhood: and symmetries:");
    return STATUS_OK;
}

static int compare_names(struct span a, struct span b)
{
    const int order = memcmp(a.at, b.at, min_size(span_length(a), span_length(b)));
    return order ? order : (span_length(a) > span_length(b)) - (span_length(a) < span_length(b));
}

static uint64_t hash_name(const void *key)
{
    const struct span *name = key;
    uint64_t hash = 0;
    for (const char *at = name->at; at < name->end; at++)
        hash = hash_combine(hash, (uint8_t)*at);
    return hash;
}

static bool names_equal(const void *key, const void *item)
{
    return compare_names(*(const struct span *)key, *(const struct span *)item) == 0;
}

static struct keyed_array variable_array(const struct table_parser *parser)
{
    return (struct keyed_array){parser->variables, sizeof *parser->variables,
                                parser->variable_count, hash_name, names_equal};
}

static struct variable *find_variable(const struct table_parser *parser, struct span name)
{
    const size_t at = hash_index_find(&parser->variable_index, variable_array(parser), &name);
    return at == NOT_FOUND ? NULL : &parser->variables[at];
}

static enum status parse_item(const struct table_parser *parser, struct span word,
                              struct item *item, struct error *err)
{
    *item = (struct item){.variable = find_variable(parser, word)};
    if (item->variable)
        return STATUS_OK;
    struct span rest = word;
    int64_t state;
    if (!span_take_integer(&rest, &state) || span_length(rest) > 0)
        return fail_on_line(err, &parser->lines, "\"%.*s\" is neither a state nor a variable",
                            QUOTED(word));
    if (state < 0 || state >= parser->states)
        return fail_on_line(err, &parser->lines, "there is no state %.*s, since n_states is %u",
                            QUOTED(word), parser->states);
    item->state = (uint8_t)state;
    return STATUS_OK;
}

static void add_value(struct variable *variable, uint8_t state)
{
    if (!state_set_has(&variable->set, state))
        variable->values[variable->count++] = state;
    state_set_add(&variable->set, state);
}

static enum status parse_variable(struct table_parser *parser, struct span line, struct error *err)
{
    struct variable variable = {.name = take_word(&line)};
    for (struct span word; span_length(word = take_word(&line)) > 0;) {
        struct item item;
        TRY(parse_item(parser, word, &item, err));
        for (unsigned i = 0; i < (item.variable ? item.variable->count : 1); i++)
            add_value(&variable, item.variable ? item.variable->values[i] : item.state);
    }
    if (variable.count == 0)
        return fail_on_line(err, &parser->lines, "write a variable like var a={0,1,2}");
    struct variable *earlier = find_variable(parser, variable.name);
    if (earlier) {
        *earlier = variable;
        return STATUS_OK;
    }
    TRY(ARRAY_RESERVE(parser->budget, parser->variables, parser->variable_capacity,
                      parser->variable_count + 1, err));
    parser->variables[parser->variable_count] = variable;
    TRY(hash_index_add(&parser->variable_index, variable_array(parser), parser->budget, err));
    parser->variable_count++;
    return STATUS_OK;
}

/* The centre, the neighbours and the result. */
static unsigned item_count(const struct table_parser *parser)
{
    return parser->neighbourhood->count + 2;
}

static struct state_set set_of(struct item item)
{
    if (item.variable)
        return item.variable->set;
    struct state_set set = {0};
    state_set_add(&set, item.state);
    return set;
}

static enum status add_images(struct table_parser *parser, const struct item *items,
                              struct error *err)
{
    const unsigned count = parser->neighbourhood->count;
    struct transition image = {.centre = set_of(items[0]), .result = items[count + 1].state};
    for (unsigned turn = 0; turn < count; turn += count / parser->symmetry->turns) {
        for (int mirrored = 0; mirrored <= parser->symmetry->reflects; mirrored++) {
            for (unsigned i = 0; i < count; i++)
                image.neighbours[i] =
                    set_of(items[1 + (turn + (mirrored ? count - i : i)) % count]);
            TRY(transitions_add(parser->transitions, &image, err));
        }
    }
    return STATUS_OK;
}

/* The variable that must be replaced by each of its values next, or NULL. That is the bound one
 * whose name sorts last, since Golly lets that change slowest. */
static const struct variable *next_to_bind(const struct item *items, unsigned count)
{
    const struct variable *last = NULL;
    for (unsigned i = 0; i < count; i++)
        for (unsigned j = 0; items[i].variable && j < i; j++)
            if (items[j].variable == items[i].variable &&
                (!last || compare_names(items[i].variable->name, last->name) > 0))
                last = items[i].variable;
    return last;
}

/* `bindings` is the product of the sizes of the variables that have been replaced. */
static enum status add_bindings(struct table_parser *parser, const struct item *items,
                                uint64_t bindings, struct error *err)
{
    const unsigned count = item_count(parser);
    const struct variable *variable = next_to_bind(items, count);
    if (!variable && items[count - 1].variable)
        return fail_on_line(err, &parser->lines, "the result \"%.*s\" is not among the inputs",
                            QUOTED(items[count - 1].variable->name));
    if (!variable)
        return add_images(parser, items, err);
    if (bindings * variable->count > MAX_BINDINGS)
        return fail_at(err, STATUS_LIMIT, ((struct location){parser->lines.number, 0}),
                       "the repeated variables have more than %d combinations", MAX_BINDINGS);
    for (unsigned value = 0; value < variable->count; value++) {
        struct item bound[MAX_ITEMS] = {0};
        for (unsigned i = 0; i < count; i++)
            bound[i] = items[i].variable == variable ? (struct item){NULL, variable->values[value]}
                                                     : items[i];
        TRY(add_bindings(parser, bound, bindings * variable->count, err));
    }
    return STATUS_OK;
}

static enum status parse_transition(struct table_parser *parser, struct span line,
                                    struct error *err)
{
    const bool single_digits = parser->states <= MAX_DIGIT_STATES && !span_has_any(line, ",") &&
                               parser->variable_count == 0;
    struct item items[MAX_ITEMS] = {0};
    for (unsigned i = 0; i < item_count(parser); i++) {
        struct span word = take_word(&line);
        if (span_length(word) == 0)
            return fail_on_line(err, &parser->lines,
                                "a transition needs %u items: the centre, %u neighbours and the "
                                "result",
                                item_count(parser), parser->neighbourhood->count);
        if (single_digits && is_digit(*word.at))
            line.at = word.end = word.at + 1;
        TRY(parse_item(parser, word, &items[i], err));
        if (items[i].variable && items[i].variable->count == 1)
            items[i] = (struct item){NULL, items[i].variable->values[0]};
    }
    return add_bindings(parser, items, 1, err);
}

static enum status parse_table(struct table_parser *parser, struct error *err)
{
    const struct rule_lines start = parser->lines;
    TRY(parse_settings(parser, err));
    parser->lines = start;
    struct table_settings settings = {.states = parser->states,
                                      .neighbour_count = parser->neighbourhood->count,
                                      .permutes = parser->symmetry == &permute};
    memcpy(settings.neighbours, parser->neighbourhood->ring, sizeof settings.neighbours);
    TRY(transitions_new(&parser->transitions, &settings, parser->budget, err));
    const struct item empty_space[MAX_ITEMS] = {0};
    TRY(add_images(parser, empty_space, err));
    for (struct span line; rule_lines_next_statement(&parser->lines, &line);) {
        struct span rest = line;
        if (span_equals(take_word(&rest), "var"))
            TRY(parse_variable(parser, rest, err));
        else if (!is_setting(line))
            TRY(parse_transition(parser, line, err));
    }
    return STATUS_OK;
}

enum status table_section_parse(struct decision_tree **out, struct rule_lines lines,
                                struct budget *budget, struct error *err)
{
    *out = NULL;
    struct table_parser parser = {.lines = lines, .budget = budget};
    enum status status = parse_table(&parser, err);
    if (status == STATUS_OK)
        status = transitions_to_tree(out, parser.transitions, err);
    transitions_free(parser.transitions);
    hash_index_release(&parser.variable_index);
    budget_free(parser.variables);
    return status;
}
