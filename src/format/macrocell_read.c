#include <inttypes.h>

#include "format/macrocell.h"
#include "pattern/tree/tree.h"

/* One line of the file. The tree holds nothing smaller than a block, so smaller squares wait here
 * until a block needs them. */
struct square {
    union {
        uint64_t leaf;             /* up to MACROCELL_LEAF_LEVEL */
        uint32_t parts[QUADRANTS]; /* below BLOCK_LEVEL: line numbers */
        node_id node;
    };
    int level;
    bool used;
};

struct loader {
    struct reading *reading;
    struct tree *tree;
    struct square *squares; /* by line number; 0 is the empty square of every level */
    size_t count, capacity;
    size_t unused;
};

static void paint(const struct loader *loader, const struct square *square, struct point corner,
                  struct block *block)
{
    if (square->level <= MACROCELL_LEAF_LEVEL) {
        for (uint64_t rows = square->leaf; rows; rows >>= MACROCELL_LEAF_SIDE)
            block->rows[corner.y++] |= (rows & UINT8_MAX) << corner.x;
        return;
    }
    for (int q = 0; q < QUADRANTS; q++)
        paint(loader, &loader->squares[square->parts[q]],
              macrocell_quadrant(corner, square->level, q), block);
}

/* The node of a block that has the square, given by its parts or leaf, in its corner. */
static enum status add_block(struct loader *loader, const struct square *square, node_id *node,
                             struct error *err)
{
    struct block block = {0};
    paint(loader, square, (struct point){0, 0}, &block);
    return tree_add_block(loader->tree, &block, node, err);
}

static enum status parse_leaf(const struct loader *loader, struct span line, struct square *square,
                              struct error *err)
{
    *square = (struct square){.level = MACROCELL_LEAF_LEVEL};
    for (int x = 0, y = 0; line.at < line.end; line.at++) {
        const bool is_cell = *line.at == '.' || *line.at == '*';
        if (y == MACROCELL_LEAF_SIDE || (is_cell ? x == MACROCELL_LEAF_SIDE : *line.at != '$'))
            return fail_at(err, STATUS_BAD_INPUT,
                           scanner_location_of(loader->reading->scanner, line.at),
                           "a macrocell leaf is at most 8 rows of 8 '.' or '*', each ended by '$'");
        if (*line.at == '*')
            square->leaf |= UINT64_C(1) << (y * MACROCELL_LEAF_SIDE + x);
        x = is_cell ? x + 1 : 0;
        y += !is_cell;
    }
    return STATUS_OK;
}

static enum status check_part(struct loader *loader, int level, int64_t part,
                              struct location location, struct error *err)
{
    if (level == 1 && !reading_allows_state(loader->reading, part)) {
        reading_describe_bad_state(loader->reading, part, location, err);
        return STATUS_BAD_INPUT;
    }
    if (level == 1 || part == 0)
        return STATUS_OK;
    if ((uint64_t)part >= loader->count)
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "node %zu refers to node %" PRId64 ", which does not come before it",
                       loader->count, part);
    struct square *square = &loader->squares[part];
    if (square->level != level - 1)
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "a node of level %d needs parts of level %d, but node %" PRId64
                       " has level %d",
                       level, level - 1, part, square->level);
    loader->unused -= !square->used;
    square->used = true;
    return STATUS_OK;
}

static enum status parse_node(struct loader *loader, struct span line, struct square *square,
                              struct error *err)
{
    static const char expected[] = "a macrocell node is a level from 1 up, and four numbers";
    const struct scanner *scanner = loader->reading->scanner;
    int64_t level, part;
    if (!span_take_integer(&line, &level) || level < 1)
        return fail_at(err, STATUS_BAD_INPUT, scanner->location, "%s", expected);
    if (level > TREE_MAX_LEVEL)
        return fail_at(err, STATUS_LIMIT, scanner->location, "the tree is more than %d levels deep",
                       TREE_MAX_LEVEL);
    *square = (struct square){.level = (int)level};
    for (int q = 0; q < QUADRANTS; q++) {
        span_skip_blanks(&line);
        const struct location location = scanner_location_of(scanner, line.at);
        if (!span_take_integer(&line, &part) || part < 0)
            return fail_at(err, STATUS_BAD_INPUT, location, "%s", expected);
        TRY(check_part(loader, square->level, part, location, err));
        square->parts[q] = (uint32_t)part;
    }
    if (line.at < line.end)
        return fail_at(err, STATUS_BAD_INPUT, scanner_location_of(scanner, line.at), "%s",
                       expected);
    return STATUS_OK;
}

/* Replaces the square's parts by what its level calls for. */
static enum status assemble(struct loader *loader, struct square *square, struct error *err)
{
    const struct square given = *square;
    if (given.level == BLOCK_LEVEL)
        return add_block(loader, &given, &square->node, err);
    if (given.level > BLOCK_LEVEL) {
        struct quad quad;
        for (int q = 0; q < QUADRANTS; q++)
            quad.at[q] = loader->squares[given.parts[q]].node;
        return tree_join(loader->tree, quad, &square->node, err);
    }
    if (given.level <= MACROCELL_LEAF_LEVEL) {
        square->leaf = 0;
        for (int q = 0; q < QUADRANTS; q++) {
            const struct point at = macrocell_quadrant((struct point){0, 0}, given.level, q);
            const uint64_t part =
                given.level == 1 ? given.parts[q] % 2 : loader->squares[given.parts[q]].leaf;
            square->leaf |= part << (at.y * MACROCELL_LEAF_SIDE + at.x);
        }
    }
    return STATUS_OK;
}

static enum status append(struct loader *loader, struct square square, struct error *err)
{
    if (loader->count > UINT32_MAX)
        return fail(err, STATUS_LIMIT, "the file has more than 2^32 nodes");
    struct square *squares =
        budget_reserve(loader->reading->options->budget, loader->squares, &loader->capacity,
                       loader->count + 1, sizeof *squares, err);
    if (!squares)
        return STATUS_LIMIT;
    loader->squares = squares;
    squares[loader->count++] = square;
    return STATUS_OK;
}

static enum status read_square(struct loader *loader, struct span line, struct error *err)
{
    struct scanner *scanner = loader->reading->scanner;
    if (span_length(line) == LOOK_LIMIT)
        return fail_at(err, STATUS_LIMIT, scanner->location, "this line is too long for a node");
    struct square square;
    if (is_digit(*line.at)) {
        TRY(parse_node(loader, span_trimmed(line), &square, err));
        TRY(assemble(loader, &square, err));
    } else {
        TRY(parse_leaf(loader, span_trimmed(line), &square, err));
    }
    scanner_advance_to(scanner, line.end);
    scanner_note_progress(scanner);
    loader->unused++;
    return append(loader, square, err);
}

static enum status read_hash_line(struct reading *reading, struct error *err)
{
    const struct location location = reading->scanner->location;
    struct span line;
    TRY(scanner_take_line(reading->scanner, &line, err));
    if (take_marker(&line, 'R'))
        return reading_set_rule(reading, line, location, err);
    if (take_marker(&line, 'G'))
        return reading_set_generation(reading, &line, location, err);
    return reading_add_hash_comment(reading, line, err);
}

/* Up to the end of the input, or the start of the next pattern. */
static enum status read_lines(struct loader *loader, struct error *err)
{
    struct scanner *scanner = loader->reading->scanner;
    for (bool started = false;;) {
        int byte;
        struct span line;
        TRY(scanner_skip_space(scanner, &byte, err));
        TRY(scanner_look(scanner, 0, TO_LINE_END, &line, err));
        const bool is_signature = byte == '[' && span_starts_with(line, MACROCELL_SIGNATURE);
        if (byte == END_OF_INPUT || (is_signature && started))
            return STATUS_OK;
        started |= is_signature;
        if (is_signature)
            TRY(scanner_take_line(scanner, &line, err));
        else if (byte == '#')
            TRY(read_hash_line(loader->reading, err));
        else
            TRY(read_square(loader, line, err));
    }
}

static enum status set_root(struct loader *loader, struct error *err)
{
    const struct square *last = &loader->squares[loader->count - 1];
    if (last->level > BLOCK_LEVEL)
        return tree_set_root(loader->tree, (struct root){last->node, last->level},
                             (struct point){0, MACROCELL_CENTRE_Y}, err);
    /* Too small for a root: hang it from the origin, and then centre it. */
    struct quad quad = {.at[SE] = last->node};
    if (last->level < BLOCK_LEVEL)
        TRY(add_block(loader, last, &quad.at[SE], err));
    struct root root = {.level = BLOCK_LEVEL + 1};
    TRY(tree_join(loader->tree, quad, &root.node, err));
    const int64_t half = (INT64_C(1) << last->level) / 2;
    return tree_set_root(loader->tree, root, (struct point){-half, MACROCELL_CENTRE_Y - half}, err);
}

static enum status load(struct loader *loader, struct error *err)
{
    TRY(append(loader, (struct square){.parts = {0}}, err));
    TRY(read_lines(loader, err));
    if (loader->unused > 1)
        reading_warn(loader->reading, loader->reading->scanner->location,
                     "some nodes are not part of the last one: the file may have been cut short");
    return set_root(loader, err);
}

enum status macrocell_read(struct reading *reading, struct error *err)
{
    struct loader loader = {.reading = reading};
    TRY(tree_new(&loader.tree, reading->options->budget, err));
    reading->pattern->cells = tree_cells(loader.tree);
    reading->pattern->positioned = true;
    const enum status status = load(&loader, err);
    budget_free(loader.squares);
    return status;
}
