/* The digest is the least, over the eight orientations, of a polynomial modulo a prime, with a term
 * state * A^x * B^y for each cell (x, y). Moving a square multiplies its polynomial by a factor, so
 * that of a node follows from those of its quadrants. No cell is ever turned: mirroring inverts a
 * base, and transposing swaps the two.
 *
 * Regular patterns do not collide, because (PRIME - 1) / 2 is prime too and both bases are
 * primitive roots: no two offsets in the plane have the same power. shape_digest.c is quicker but
 * lacks that property, which it can afford since its matches are confirmed. */
#include "pattern/canonical_digest.h"

#include "pattern/planes.h"
#include "pattern/tree/tree_private.h"

enum { PRIME_DEFICIT = 1469, EXPONENT_BITS = 64 };
#define PRIME (UINT64_C(0) - PRIME_DEFICIT)

/* Flipping the lowest bit gives the inverse. */
enum base { BASE_A, INVERSE_A, BASE_B, INVERSE_B, BASES };

static const uint64_t base_values[BASES] = {
    UINT64_C(0x243f6a8885a308d3),
    UINT64_C(0x7e0d478bfa501748),
    UINT64_C(0xb7e151628aed2a6a),
    UINT64_C(0x28b834e9d58501c2),
};

/* The bases of x and y in each orientation. */
static const struct {
    enum base x, y;
} bases_of[] = {
    {BASE_A, BASE_B}, {INVERSE_A, BASE_B}, {BASE_A, INVERSE_B}, {INVERSE_A, INVERSE_B},
    {BASE_B, BASE_A}, {INVERSE_B, BASE_A}, {BASE_B, INVERSE_A}, {INVERSE_B, INVERSE_A},
};

/* The polynomial of some cells in each orientation. */
struct sums {
    uint64_t of[COUNT_OF(bases_of)];
};

struct hasher {
    uint64_t powers[BLOCK_SIDE][BASES];     /* base^index */
    uint64_t squares[EXPONENT_BITS][BASES]; /* base^(2^index) */
    struct point origin;
    struct sums total; /* relative to the origin */
    unsigned weight;   /* what state 1 stands for in the cells that are being added */
    struct budget *budget;
};

/* Folding the high bits down avoids a 128-bit division. */
static uint64_t reduced(uint128 value)
{
    while (value >> 64)
        value = (value >> 64) * PRIME_DEFICIT + (uint64_t)value;
    return (uint64_t)value % PRIME;
}

static uint64_t product(uint64_t a, uint64_t b)
{
    return reduced((uint128)a * b);
}

static uint64_t times_power(const struct hasher *hasher, uint64_t value, enum base base,
                            int128 exponent)
{
    if (exponent < 0)
        return times_power(hasher, value, base ^ 1, -exponent);
    for (uint64_t bits = (uint64_t)exponent; bits != 0; bits &= bits - 1)
        value = product(value, hasher->squares[__builtin_ctzll(bits)][base]);
    return value;
}

static void add_moved(const struct hasher *hasher, struct sums *sums, const struct sums *part,
                      int128 dx, int128 dy)
{
    for (size_t i = 0; i < COUNT_OF(bases_of); i++) {
        const uint64_t value = times_power(hasher, part->of[i], bases_of[i].x, dx);
        sums->of[i] = reduced((uint128)sums->of[i] + times_power(hasher, value, bases_of[i].y, dy));
    }
}

/* Adds `state` at (x, y) for each bit x of `row`. */
static void add_row(const struct hasher *hasher, struct sums *sums, unsigned y, uint64_t row,
                    unsigned state)
{
    if (row == 0 || state == 0)
        return;
    uint128 terms[BASES] = {0};
    for (; row != 0; row &= row - 1)
        for (enum base base = 0; base < BASES; base++)
            terms[base] += hasher->powers[__builtin_ctzll(row)][base];
    uint64_t across[BASES];
    for (enum base base = 0; base < BASES; base++)
        across[base] = reduced(terms[base] * state * hasher->weight);
    for (size_t i = 0; i < COUNT_OF(bases_of); i++)
        sums->of[i] = reduced(sums->of[i] +
                              (uint128)across[bases_of[i].x] * hasher->powers[y][bases_of[i].y]);
}

static void add_square(struct hasher *hasher, struct point corner, const struct sums *sums)
{
    add_moved(hasher, &hasher->total, sums, (int128)corner.x - hasher->origin.x,
              (int128)corner.y - hasher->origin.y);
}

static enum status add_block(void *context, struct point corner, const struct state_block *block,
                             struct error *err)
{
    (void)err;
    struct sums sums = {0};
    for (unsigned plane = 0; plane < block->plane_count; plane++)
        for (unsigned y = 0; y < BLOCK_SIDE; y++)
            add_row(context, &sums, y, block->planes[plane].rows[y], 1U << plane);
    add_square(context, corner, &sums);
    return STATUS_OK;
}

static void add_leaf(const struct hasher *hasher, struct sums *sums, const struct leaf *leaf)
{
    for (unsigned y = 0; y < LEAF_SIDE; y++)
        add_row(hasher, sums, y, leaf_row(leaf, y), 1);
}

static void add_state_leaf(const struct hasher *hasher, struct sums *sums, const struct leaf *leaf)
{
    uint8_t states[STATE_LEAF_SIDE][STATE_LEAF_SIDE];
    leaf_to_states(leaf, states[0], STATE_LEAF_SIDE);
    for (unsigned y = 0; y < STATE_LEAF_SIDE; y++)
        for (unsigned x = 0; x < STATE_LEAF_SIDE; x++)
            add_row(hasher, sums, y, 1U << x, states[y][x]);
}

/* Relative to the corner of the node. */
static enum status node_sums(const struct hasher *hasher, struct tree *tree, struct memo *known,
                             node_id node, int level, struct sums *out, struct error *err)
{
    const struct quad key = {{node}};
    const struct sums *found = node == EMPTY_NODE ? &(struct sums){0} : memo_get(known, key);
    *out = found ? *found : (struct sums){0};
    if (found)
        return STATUS_OK;
    if (node & LEAF_FLAG) {
        (tree_has_states(tree) ? add_state_leaf : add_leaf)(hasher, out,
                                                            leaf_at(&tree->nodes, node));
        return memo_put(known, key, out, err);
    }
    for (int q = 0; q < QUADRANTS; q++) {
        struct sums part;
        TRY(node_sums(hasher, tree, known, tree_split(tree, node).at[q], level - 1, &part, err));
        const struct point offset = quadrant_corner((struct point){0, 0}, level, q);
        add_moved(hasher, out, &part, offset.x, offset.y);
    }
    return memo_put(known, key, out, err);
}

static enum status add_cells(struct hasher *hasher, struct cells *cells, struct error *err)
{
    struct tree *tree = tree_of(cells);
    if (!tree)
        return cells_visit_states(cells, WHOLE_PLANE, add_block, hasher, err);
    struct memo known = {.budget = hasher->budget, .value_size = sizeof(struct sums)};
    struct sums sums;
    const enum status status =
        node_sums(hasher, tree, &known, tree->root.node, tree->root.level, &sums, err);
    memo_clear(&known);
    if (status == STATUS_OK)
        add_square(hasher, root_corner(tree->root), &sums);
    return status;
}

static void fill_tables(struct hasher *hasher)
{
    for (enum base base = 0; base < BASES; base++) {
        hasher->powers[0][base] = 1;
        for (int i = 1; i < BLOCK_SIDE; i++)
            hasher->powers[i][base] = product(hasher->powers[i - 1][base], base_values[base]);
        uint64_t square = base_values[base];
        for (int i = 0; i < EXPONENT_BITS; i++, square = product(square, square))
            hasher->squares[i][base] = square;
    }
}

/* Along a mirrored axis the exponents run from 1 - side to 0. This moves them to start at 0. */
static uint64_t aligned(const struct hasher *hasher, uint64_t value, enum base base, int64_t side)
{
    return base & 1 ? times_power(hasher, value, base, 1 - side) : value;
}

enum status cells_canonical_digest(struct cells *cells, uint64_t *out, struct budget *budget,
                                   struct error *err)
{
    struct rect box;
    TRY(cells_bounds(cells, &box, err));
    struct hasher hasher = {.origin = {box.left, box.top}, .weight = 1, .budget = budget};
    fill_tables(&hasher);
    /* The planes may be quadtrees, with too many blocks to visit. */
    const struct planes *planes = cells_planes(cells);
    if (!planes)
        TRY(add_cells(&hasher, cells, err));
    for (unsigned plane = 0; planes && plane < planes->count; plane++, hasher.weight *= 2)
        TRY(add_cells(&hasher, planes->at[plane], err));
    *out = UINT64_MAX;
    for (size_t i = 0; i < COUNT_OF(bases_of); i++) {
        uint64_t value = aligned(&hasher, hasher.total.of[i], bases_of[i].x, rect_width(box));
        value = aligned(&hasher, value, bases_of[i].y, rect_height(box));
        *out = value < *out ? value : *out;
    }
    return STATUS_OK;
}
