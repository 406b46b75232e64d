/* Squares are written once each, parts before wholes, in the order NW, NE, SW, SE under the
 * smallest root: so the bytes depend on the cells alone. */
#include <inttypes.h>

#include "format/macrocell.h"
#include "format/writer.h"
#include "pattern/tree/memo.h"

enum { LONGEST_LEAF_LINE = MACROCELL_LEAF_SIDE * (MACROCELL_LEAF_SIDE + 1) + 1 };

struct saver {
    struct output *out;
    const struct tree *tree;
    uint32_t line_count;
    /* The line numbers of what has been written: */
    uint32_t *node_lines;    /* blocks and larger squares, by id */
    struct memo leaf_lines;  /* by their cells */
    struct memo small_lines; /* the squares between, by the lines of their parts */
};

static void write_leaf_line(struct saver *saver, uint64_t leaf)
{
    uint8_t *at = output_reserve(saver->out, LONGEST_LEAF_LINE);
    for (; leaf; leaf >>= MACROCELL_LEAF_SIDE) {
        for (uint64_t row = leaf & UINT8_MAX; row; row >>= 1)
            *at++ = row & 1 ? '*' : '.';
        *at++ = '$';
    }
    *at++ = '\n';
    saver->out->used = (size_t)(at - saver->out->buffer);
    saver->line_count++;
}

static void write_node_line(struct saver *saver, int level, struct quad lines)
{
    output_printf(saver->out, "%d %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", level,
                  lines.at[NW], lines.at[NE], lines.at[SW], lines.at[SE]);
    saver->line_count++;
}

/* Whether the square is empty or already written, and then on which line. */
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

static enum status write_leaf(struct saver *saver, const struct block *block, struct point corner,
                              uint32_t *line, struct error *err)
{
    uint64_t leaf = 0;
    for (int y = 0; y < MACROCELL_LEAF_SIDE; y++)
        leaf |= (block->rows[corner.y + y] >> corner.x & UINT8_MAX) << y * MACROCELL_LEAF_SIDE;
    const struct quad key = {{(uint32_t)leaf, (uint32_t)(leaf >> 32)}};
    if (find_line(&saver->leaf_lines, key, line))
        return STATUS_OK;
    write_leaf_line(saver, leaf);
    *line = saver->line_count;
    return memo_put(&saver->leaf_lines, key, line, err);
}

static enum status write_part_of_block(struct saver *saver, const struct block *block,
                                       struct point corner, int level, uint32_t *line,
                                       struct error *err)
{
    if (level == MACROCELL_LEAF_LEVEL)
        return write_leaf(saver, block, corner, line, err);
    struct quad lines;
    for (int q = 0; q < QUADRANTS; q++)
        TRY(write_part_of_block(saver, block, macrocell_quadrant(corner, level, q), level - 1,
                                &lines.at[q], err));
    if (find_line(&saver->small_lines, lines, line))
        return STATUS_OK;
    write_node_line(saver, level, lines);
    *line = saver->line_count;
    return memo_put(&saver->small_lines, lines, line, err);
}

static enum status write_node(struct saver *saver, node_id node, int level, struct error *err)
{
    if (node == EMPTY_NODE || saver->node_lines[node] != 0)
        return STATUS_OK;
    if (level == BLOCK_LEVEL) {
        struct block block;
        tree_read_block(saver->tree, node, &block);
        return write_part_of_block(saver, &block, (struct point){0, 0}, level,
                                   &saver->node_lines[node], err);
    }
    const struct quad parts = tree_split(saver->tree, node);
    struct quad lines;
    for (int q = 0; q < QUADRANTS; q++) {
        TRY(write_node(saver, parts.at[q], level - 1, err));
        lines.at[q] = saver->node_lines[parts.at[q]];
    }
    write_node_line(saver, level, lines);
    saver->node_lines[node] = saver->line_count;
    return output_check(saver->out, err);
}

static void write_head(struct output *out, const struct pattern *pattern)
{
    char rule[NOTATION_SIZE];
    output_printf(out, MACROCELL_SIGNATURE " (life)\n#R %s\n",
                  notation_text(pattern->rule, &pattern->grid, rule));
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
    struct saver saver = {.out = out, .tree = tree, .leaf_lines = lines, .small_lines = lines};
    saver.node_lines =
        budget_alloc(options->budget, tree_id_limit(tree), sizeof *saver.node_lines, err);
    if (!saver.node_lines)
        return STATUS_LIMIT;
    if (rule_alternates(pattern->rule))
        writing_warn(options, "Golly cannot open a macrocell file whose rule has a flashing "
                              "background; it needs a .rle file");
    write_head(out, pattern);
    const enum status status = write_node(&saver, root.node, root.level, err);
    memo_clear(&saver.leaf_lines);
    memo_clear(&saver.small_lines);
    budget_free(saver.node_lines);
    return status == STATUS_OK ? output_check(out, err) : status;
}

enum status macrocell_write(struct output *out, const struct pattern *pattern,
                            const struct write_options *options, struct error *err)
{
    struct tree *tree;
    TRY(tree_from_cells(&tree, pattern->cells, options->budget, err));
    const enum status status = write_tree(out, pattern, tree, options, err);
    cells_free(tree_cells(tree));
    return status;
}
