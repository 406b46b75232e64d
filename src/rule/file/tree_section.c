/* Parses @TREE, which is a decision tree already. */
#include <inttypes.h>

#include "base/array.h"
#include "rule/file/sections.h"

struct listed_node {
    int64_t level;
    uint32_t node;
    uint32_t amid_zeros; /* a copy in which the path of state 0 ends in state 0 */
};

struct tree_parser {
    struct rule_lines lines;
    int64_t states, neighbours, declared_nodes; /* 0 until they are set */
    struct decision_tree_builder builder;
    struct listed_node *nodes;
    size_t count, capacity;
};

static enum status parse_setting(struct tree_parser *parser, struct span line, struct error *err)
{
    int64_t *value = span_take_word(&line, "num_states")      ? &parser->states
                     : span_take_word(&line, "num_neighbors") ? &parser->neighbours
                     : span_take_word(&line, "num_nodes")     ? &parser->declared_nodes
                                                              : NULL;
    if (!value || parser->count > 0 || !span_take_word(&line, "=") ||
        !span_take_integer(&line, value) || !span_is_blank(line))
        return fail_on_line(err, &parser->lines,
                            "a tree has num_states=, num_neighbors= and num_nodes=, each with a "
                            "number, and then only nodes");
    if (value == &parser->states && (*value < 2 || *value > MAX_STATES))
        return fail_on_line(err, &parser->lines, "num_states must be 2 to %d", MAX_STATES);
    if (value == &parser->neighbours && *value != 4 && *value != 8)
        return fail_on_line(err, &parser->lines, "num_neighbors must be 4 or 8");
    parser->builder.states = (unsigned)parser->states;
    parser->builder.has_corners = parser->neighbours == 8;
    return STATUS_OK;
}

static enum status check_entry(const struct tree_parser *parser, int64_t level, int64_t entry,
                               struct error *err)
{
    if (level == 1 && (entry < 0 || entry >= parser->states))
        return fail_on_line(err, &parser->lines, "the rule has no state %" PRId64, entry);
    if (level > 1 &&
        (entry < 0 || (uint64_t)entry >= parser->count || parser->nodes[entry].level != level - 1))
        return fail_on_line(err, &parser->lines,
                            "%" PRId64 " is not an earlier node of level %" PRId64, entry,
                            level - 1);
    return STATUS_OK;
}

static enum status parse_node(struct tree_parser *parser, int64_t level, struct span line,
                              struct error *err)
{
    if (parser->states == 0 || parser->neighbours == 0 || parser->declared_nodes == 0)
        return fail_on_line(err, &parser->lines,
                            "num_states=, num_neighbors= and num_nodes= must come first");
    if (level < 1 || level > parser->neighbours + 1)
        return fail_on_line(err, &parser->lines, "a node's level must be 1 to %" PRId64,
                            parser->neighbours + 1);
    uint32_t entries[MAX_STATES], first_amid_zeros = 0;
    int64_t count = 0;
    for (int64_t entry; count < parser->states && span_take_integer(&line, &entry); count++) {
        TRY(check_entry(parser, level, entry, err));
        entries[count] = level == 1 ? (uint32_t)entry : parser->nodes[entry].node;
        if (count == 0 && level > 1)
            first_amid_zeros = parser->nodes[entry].amid_zeros;
    }
    if (count < parser->states || !span_is_blank(line))
        return fail_on_line(err, &parser->lines, "a node is a level and %" PRId64 " numbers",
                            parser->states);
    TRY(ARRAY_RESERVE(parser->builder.budget, parser->nodes, parser->capacity, parser->count + 1,
                      err));
    struct listed_node *node = &parser->nodes[parser->count++];
    node->level = level;
    TRY(decision_tree_intern(&parser->builder, entries, &node->node, err));
    entries[0] = first_amid_zeros;
    return decision_tree_intern(&parser->builder, entries, &node->amid_zeros, err);
}

static enum status parse_tree(struct tree_parser *parser, uint32_t *root, struct error *err)
{
    for (struct span line; rule_lines_next_statement(&parser->lines, &line);) {
        int64_t level;
        TRY(span_take_integer(&line, &level) ? parse_node(parser, level, line, err)
                                             : parse_setting(parser, line, err));
    }
    if (parser->count == 0)
        return fail_on_line(err, &parser->lines, "the tree has no nodes");
    if ((int64_t)parser->count != parser->declared_nodes)
        return fail_on_line(err, &parser->lines, "the tree has %zu nodes, but num_nodes=%" PRId64,
                            parser->count, parser->declared_nodes);
    const struct listed_node *last = &parser->nodes[parser->count - 1];
    if (last->level != parser->neighbours + 1)
        return fail_on_line(err, &parser->lines, "the last node must have level %" PRId64,
                            parser->neighbours + 1);
    *root = last->amid_zeros;
    return STATUS_OK;
}

enum status tree_section_parse(struct decision_tree **out, struct rule_lines lines,
                               struct budget *budget, struct error *err)
{
    struct tree_parser parser = {.lines = lines, .builder = {.budget = budget}};
    uint32_t root = 0;
    const enum status status = parse_tree(&parser, &root, err);
    budget_free(parser.nodes);
    return decision_tree_finish(out, &parser.builder, root, status);
}
