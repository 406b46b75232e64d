/* Writes each distinct node once, children before parents, in the order NW, NE, SW, SE, under the
 * smallest root that holds the pattern. So the same cells always give the same bytes. */
#include <inttypes.h>

#include "format/embedded_rule.h"
#include "format/macrocell.h"
#include "format/writer.h"
#include "pattern/tree/memo.h"

enum { MAX_LEAF_LINE = MACROCELL_LEAF_SIDE * (MACROCELL_LEAF_SIDE + 1) + 1 };

struct macrocell_writer {
    struct output *out;
    const struct tree *tree;
    bool has_states; /* whether to write the form for rules with states */
    uint32_t line_count;
    /* The line number of each node that has been written, counting only the lines of nodes: */
    uint32_t *node_lines;    /* blocks and larger nodes, by their id in the tree */
    struct memo leaf_lines;  /* leaves, by their cells; or nodes of level 1, by their states */
    struct memo small_lines; /* the levels between, by their children's line numbers */
};

static void write_leaf_line(struct macrocell_writer *writer, uint64_t leaf)
{
    uint8_t *at = output_reserve(writer->out, MAX_LEAF_LINE);
    for (; leaf; leaf >>= MACROCELL_LEAF_SIDE) {
        for (uint64_t row = leaf & UINT8_MAX; row; row >>= 1)
            *at++ = row & 1 ? '*' : '.';
        *at++ = '$';
    }
    *at++ = '\n';
    writer->out->used = (size_t)(at - writer->out->buffer);
    writer->line_count++;
}

static void write_node_line(struct macrocell_writer *writer, int level, struct quad lines)
{
    output_printf(writer->out, "%d %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", level,
                  lines.at[NW], lines.at[NE], lines.at[SW], lines.at[SE]);
    writer->line_count++;
}

/* Returns whether the node is empty or already written, and if so sets its line number. */
static bool find_line(const struct memo *memo, struct quad key, uint32_t *line)
{
    *line = 0;
    if ((key.at[NW] | key.at[NE] | key.at[SW] | key.at[SE]) == 0)
        return true;
    const uint32_t *known = memo_get(memo, key);
    if (known)
        *line = *known;
    return known;
}

static enum status write_leaf(struct macrocell_writer *writer, const struct block *block,
                              struct point corner, uint32_t *line, struct error *err)
{
    uint64_t leaf = 0;
    for (int y = 0; y < MACROCELL_LEAF_SIDE; y++)
        leaf |= (block->rows[corner.y + y] >> corner.x & UINT8_MAX) << y * MACROCELL_LEAF_SIDE;
    const struct quad key = {{(uint32_t)leaf, (uint32_t)(leaf >> 32)}};
    if (find_line(&writer->leaf_lines, key, line))
        return STATUS_OK;
    write_leaf_line(writer, leaf);
    *line = writer->line_count;
    return memo_put(&writer->leaf_lines, key, line, err);
}

/* Writes a node below or of BLOCK_LEVEL, unless it is empty or has been written. */
static enum status write_small_node(struct macrocell_writer *writer, int level, struct quad parts,
                                    uint32_t *line, struct error *err)
{
    struct memo *written = level == 1 ? &writer->leaf_lines : &writer->small_lines;
    if (find_line(written, parts, line))
        return STATUS_OK;
    write_node_line(writer, level, parts);
    *line = writer->line_count;
    return memo_put(written, parts, line, err);
}

static enum status write_node_in_block(struct macrocell_writer *writer, const struct block *block,
                                       struct point corner, int level, uint32_t *line,
                                       struct error *err)
{
    if (level == MACROCELL_LEAF_LEVEL)
        return write_leaf(writer, block, corner, line, err);
    struct quad lines;
    for (int q = 0; q < QUADRANTS; q++)
        TRY(write_node_in_block(writer, block, macrocell_quadrant(corner, level, q), level - 1,
                                &lines.at[q], err));
    return write_small_node(writer, level, lines, line, err);
}

/* `states` is a block with a byte for each cell. For a single cell, *line becomes its state. */
static enum status write_node_in_states(struct macrocell_writer *writer, const uint8_t *states,
                                        struct point corner, int level, uint32_t *line,
                                        struct error *err)
{
    if (level == 0) {
        *line = states[corner.y * BLOCK_SIDE + corner.x];
        return STATUS_OK;
    }
    struct quad parts;
    for (int q = 0; q < QUADRANTS; q++)
        TRY(write_node_in_states(writer, states, macrocell_quadrant(corner, level, q), level - 1,
                                 &parts.at[q], err));
    return write_small_node(writer, level, parts, line, err);
}

static NOT_INLINED enum status write_block(struct macrocell_writer *writer, node_id node,
                                           struct error *err)
{
    const struct point corner = {0, 0};
    uint32_t *line = &writer->node_lines[node];
    struct state_block block;
    tree_read_states(writer->tree, node, &block);
    if (!writer->has_states)
        return write_node_in_block(writer, &block.planes[0], corner, BLOCK_LEVEL, line, err);
    uint8_t states[BLOCK_SIDE * BLOCK_SIDE];
    state_block_to_bytes(&block, states, BLOCK_SIDE);
    return write_node_in_states(writer, states, corner, BLOCK_LEVEL, line, err);
}

static enum status write_node(struct macrocell_writer *writer, node_id node, int level,
                              struct error *err)
{
    if (node == EMPTY_NODE || writer->node_lines[node] != 0)
        return STATUS_OK;
    if (level == BLOCK_LEVEL)
        return write_block(writer, node, err);
    const struct quad children = tree_split(writer->tree, node);
    struct quad lines;
    for (int q = 0; q < QUADRANTS; q++) {
        TRY(write_node(writer, children.at[q], level - 1, err));
        lines.at[q] = writer->node_lines[children.at[q]];
    }
    write_node_line(writer, level, lines);
    writer->node_lines[node] = writer->line_count;
    return output_check(writer->out, err);
}

static void write_preamble(struct output *out, const struct pattern *pattern)
{
    char rule[NOTATION_SIZE];
    output_text(out, MACROCELL_SIGNATURE " (life)\n");
    embedded_rule_write(out, pattern->rule, EMBEDDED_RULE_MARKER);
    output_printf(out, "#R %s\n", notation_text(pattern->rule, &pattern->grid, rule));
    if (pattern->generation != 0)
        output_printf(out, "#G %" PRId64 "\n", pattern->generation);
    write_hash_comments(out, &pattern->comments);
}

static enum status write_tree(struct output *out, const struct pattern *pattern, struct tree *tree,
                              const struct write_options *options, struct error *err)
{
    if (!rect_is_empty(options->view))
        TRY(tree_crop(tree, options->view, err));
    struct root root = tree_root(tree);
    TRY(tree_move_root(tree, &root, (struct point){0, -MACROCELL_CENTRE_Y}, err));
    const struct memo lines = {.budget = options->budget, .value_size = sizeof(uint32_t)};
    struct macrocell_writer writer = {.out = out,
                                      .tree = tree,
                                      .has_states = pattern->rule->family != FAMILY_TWO_STATE,
                                      .leaf_lines = lines,
                                      .small_lines = lines};
    writer.node_lines =
        budget_alloc(options->budget, tree_id_limit(tree), sizeof *writer.node_lines, err);
    if (!writer.node_lines)
        return STATUS_LIMIT;
    if (rule_alternates(pattern->rule))
        writer_warn(options, "Golly cannot open a macrocell file whose rule has a flashing "
                             "background; it needs a .rle file");
    if (pattern->rule->family == FAMILY_LONG_RANGE)
        writer_warn(options, "Golly cannot open a macrocell file with a Larger than Life rule; it "
                             "needs a .rle file");
    write_preamble(out, pattern);
    const enum status status = write_node(&writer, root.node, root.level, err);
    memo_clear(&writer.leaf_lines);
    memo_clear(&writer.small_lines);
    budget_free(writer.node_lines);
    return status == STATUS_OK ? output_check(out, err) : status;
}

enum status macrocell_write(struct output *out, const struct pattern *pattern,
                            const struct write_options *options, struct error *err)
{
    struct tree *tree;
    TRY(tree_new_with_planes(&tree, tree_planes_for(pattern->rule), options->budget, err));
    enum status status = tree_add_cells(tree, pattern->cells, err);
    if (status == STATUS_OK)
        status = write_tree(out, pattern, tree, options, err);
    cells_free(tree_cells(tree));
    return status;
}
