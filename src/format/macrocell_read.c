#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "format/embedded_rule.h"
#include "format/macrocell.h"
#include "pattern/tree/tree.h"

/* A node as the file gives it. The program's quadtree takes nothing smaller than a 64x64 block, so
 * smaller nodes stay in this form until a block is built from them. */
struct file_node {
    union {
        uint64_t leaf;                /* if is_leaf */
        uint32_t children[QUADRANTS]; /* below BLOCK_LEVEL: their numbers in the file, or states */
        node_id id;                   /* from BLOCK_LEVEL up: in the tree */
    };
    int level;
    bool is_leaf;
    bool used; /* it is the child of a later node */
};

struct macrocell_parser {
    struct format_parser *parser;
    struct tree *tree; /* NULL until the first node, since the rule decides its sort */
    unsigned plane_count;
    struct file_node *nodes; /* by number; 0 is the empty node of every level */
    size_t count, capacity;
    size_t unused; /* nodes that are not `used`; a complete file has only one, the root */
};

static void copy_to_block(const struct macrocell_parser *mc, const struct file_node *node,
                          struct point corner, struct state_block *block)
{
    if (node->is_leaf) {
        for (uint64_t rows = node->leaf; rows; rows >>= MACROCELL_LEAF_SIDE)
            block->planes[0].rows[corner.y++] |= (rows & UINT8_MAX) << corner.x;
        return;
    }
    for (int q = 0; q < QUADRANTS; q++) {
        const struct point at = macrocell_quadrant(corner, node->level, q);
        if (node->level > 1)
            copy_to_block(mc, &mc->nodes[node->children[q]], at, block);
        for (unsigned i = 0; node->level == 1 && i < block->plane_count; i++)
            block->planes[i].rows[at.y] |= (uint64_t)(node->children[q] >> i & 1) << at.x;
    }
}

/* Adds to the tree a block that has `node` in its top left corner. The node must still be given by
 * its children or as a leaf. */
static enum status add_block(struct macrocell_parser *mc, const struct file_node *node, node_id *id,
                             struct error *err)
{
    struct state_block block;
    block.plane_count = mc->plane_count;
    memset(block.planes, 0, mc->plane_count * sizeof *block.planes);
    copy_to_block(mc, node, (struct point){0, 0}, &block);
    return tree_add_states(mc->tree, &block, id, err);
}

static enum status parse_leaf(const struct macrocell_parser *mc, struct span line,
                              struct file_node *node, struct error *err)
{
    *node = (struct file_node){.level = MACROCELL_LEAF_LEVEL, .is_leaf = true};
    for (int x = 0, y = 0; line.at < line.end; line.at++) {
        const bool is_cell = *line.at == '.' || *line.at == '*';
        if (y == MACROCELL_LEAF_SIDE || (is_cell ? x == MACROCELL_LEAF_SIDE : *line.at != '$'))
            return fail_at(err, STATUS_BAD_INPUT, scanner_location_of(mc->parser->scanner, line.at),
                           "a macrocell leaf is at most 8 rows of 8 '.' or '*', each ended by '$'");
        if (*line.at == '*')
            node->leaf |= UINT64_C(1) << (y * MACROCELL_LEAF_SIDE + x);
        x = is_cell ? x + 1 : 0;
        y += !is_cell;
    }
    return STATUS_OK;
}

static enum status check_child(struct macrocell_parser *mc, int level, int64_t child,
                               struct location location, struct error *err)
{
    /* Only multistate files have nodes of level 1. Their children are cell states. */
    if (level == 1)
        return parser_note_state(mc->parser, child, location, err);
    if (child == 0)
        return STATUS_OK;
    if ((uint64_t)child >= mc->count)
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "node %zu refers to node %" PRId64 ", which does not come before it",
                       mc->count, child);
    struct file_node *node = &mc->nodes[child];
    if (node->level != level - 1)
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "a node of level %d needs parts of level %d, but node %" PRId64
                       " has level %d",
                       level, level - 1, child, node->level);
    mc->unused -= !node->used;
    node->used = true;
    return STATUS_OK;
}

static enum status parse_node(struct macrocell_parser *mc, struct span line, struct file_node *node,
                              struct error *err)
{
    static const char expected[] = "a macrocell node is a level from 1 up, and four numbers";
    const struct scanner *scanner = mc->parser->scanner;
    int64_t level, child;
    if (!span_take_integer(&line, &level) || level < 1)
        return fail_at(err, STATUS_BAD_INPUT, scanner->location, "%s", expected);
    if (level > MAX_TREE_LEVEL)
        return fail_at(err, STATUS_LIMIT, scanner->location, "the tree is more than %d levels deep",
                       MAX_TREE_LEVEL);
    *node = (struct file_node){.level = (int)level};
    for (int q = 0; q < QUADRANTS; q++) {
        span_skip_blanks(&line);
        const struct location location = scanner_location_of(scanner, line.at);
        if (!span_take_integer(&line, &child) || child < 0)
            return fail_at(err, STATUS_BAD_INPUT, location, "%s", expected);
        TRY(check_child(mc, node->level, child, location, err));
        node->children[q] = (uint32_t)child;
    }
    if (line.at < line.end)
        return fail_at(err, STATUS_BAD_INPUT, scanner_location_of(scanner, line.at), "%s",
                       expected);
    return STATUS_OK;
}

/* Replaces the node's children by the member of the union that its level uses. */
static enum status convert_node(struct macrocell_parser *mc, struct file_node *node,
                                struct error *err)
{
    const struct file_node parsed = *node;
    if (parsed.level == BLOCK_LEVEL)
        return add_block(mc, &parsed, &node->id, err);
    if (parsed.level > BLOCK_LEVEL) {
        struct quad quad;
        for (int q = 0; q < QUADRANTS; q++)
            quad.at[q] = mc->nodes[parsed.children[q]].id;
        return tree_join(mc->tree, quad, &node->id, err);
    }
    return STATUS_OK;
}

static enum status append(struct macrocell_parser *mc, struct file_node node, struct error *err)
{
    if (mc->count > UINT32_MAX)
        return fail(err, STATUS_LIMIT, "the file has more than 2^32 nodes");
    TRY(ARRAY_RESERVE(mc->parser->options->budget, mc->nodes, mc->capacity, mc->count + 1, err));
    mc->nodes[mc->count++] = node;
    return STATUS_OK;
}

static enum status start_tree(struct macrocell_parser *mc, struct error *err)
{
    if (mc->tree)
        return STATUS_OK;
    struct format_parser *parser = mc->parser;
    mc->plane_count = planes_for(parser_states(parser));
    TRY(tree_new_with_planes(&mc->tree, mc->plane_count > 1 ? mc->plane_count : 0,
                             parser->options->budget, err));
    parser->pattern->cells = tree_cells(mc->tree);
    parser->pattern->positioned = true;
    return STATUS_OK;
}

static enum status read_node(struct macrocell_parser *mc, struct span line, struct error *err)
{
    struct scanner *scanner = mc->parser->scanner;
    if (span_length(line) == MAX_LOOKAHEAD)
        return fail_at(err, STATUS_LIMIT, scanner->location, "this line is too long for a node");
    TRY(start_tree(mc, err));
    struct file_node node;
    if (is_digit(*line.at)) {
        TRY(parse_node(mc, span_trimmed(line), &node, err));
        TRY(convert_node(mc, &node, err));
    } else {
        TRY(parse_leaf(mc, span_trimmed(line), &node, err));
    }
    scanner_advance_to(scanner, line.end);
    scanner_note_progress(scanner);
    mc->unused++;
    return append(mc, node, err);
}

static enum status read_hash_line(struct format_parser *parser, struct error *err)
{
    const struct location location = parser->scanner->location;
    struct span line;
    TRY(scanner_peek_line(parser->scanner, 0, TO_LINE_END, &line, err));
    if (span_starts_with(line, EMBEDDED_RULE_MARKER "@RULE"))
        return embedded_rule_read_marked(parser, err);
    TRY(scanner_take_line(parser->scanner, &line, err));
    if (take_marker(&line, 'R'))
        return parser_set_rule(parser, line, location, err);
    if (take_marker(&line, 'G'))
        return parser_set_generation(parser, &line, location, err);
    return parser_add_hash_comment(parser, line, err);
}

static enum status read_lines(struct macrocell_parser *mc, struct error *err)
{
    for (;;) {
        struct span line;
        TRY(parser_next_line(mc->parser, MACROCELL_SIGNATURE, &line, err));
        if (span_length(line) == 0)
            return STATUS_OK;
        TRY(*line.at == '#' ? read_hash_line(mc->parser, err) : read_node(mc, line, err));
    }
}

static enum status set_root(struct macrocell_parser *mc, struct error *err)
{
    const struct file_node *last = &mc->nodes[mc->count - 1];
    if (last->level > BLOCK_LEVEL)
        return tree_set_root(mc->tree, (struct root){last->id, last->level},
                             (struct point){0, MACROCELL_CENTRE_Y}, err);
    /* The tree's root must be larger than a block. So make the last node the south-east quadrant of
     * a new root, which puts its corner at the origin, and then move it to be centred. */
    struct quad quad = {.at[SE] = last->id};
    if (last->level < BLOCK_LEVEL)
        TRY(add_block(mc, last, &quad.at[SE], err));
    struct root root = {.level = BLOCK_LEVEL + 1};
    TRY(tree_join(mc->tree, quad, &root.node, err));
    const int64_t half = (INT64_C(1) << last->level) / 2;
    return tree_set_root(mc->tree, root, (struct point){-half, MACROCELL_CENTRE_Y - half}, err);
}

static enum status read_tree(struct macrocell_parser *mc, struct error *err)
{
    TRY(append(mc, (struct file_node){.is_leaf = true}, err));
    TRY(read_lines(mc, err));
    TRY(start_tree(mc, err));
    const unsigned highest = mc->parser->highest_state;
    if (highest >> mc->plane_count != 0 || !parser_allows_state(mc->parser, highest))
        return fail_at(err, STATUS_BAD_INPUT, mc->parser->rule_location,
                       "the rule must come before the nodes, since it decides their states");
    if (mc->unused > 1)
        parser_warn(mc->parser, mc->parser->scanner->location,
                    "some nodes are not part of the last one: the file may have been cut short");
    return set_root(mc, err);
}

enum status macrocell_read(struct format_parser *parser, struct error *err)
{
    struct macrocell_parser mc = {.parser = parser};
    const enum status status = read_tree(&mc, err);
    budget_free(mc.nodes);
    return status;
}
