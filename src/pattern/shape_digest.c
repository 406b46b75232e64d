/* The digest is a polynomial modulo a prime, with a term 2^x * Y^y * P^p for each bit p of the
 * state of each cell (x, y). Moving a square multiplies its digest by a factor, so the digest of a
 * node follows from those of its quadrants. The base for x is 2, so that a row of bits is its own
 * polynomial. */
#include "pattern/shape_digest.h"

#include "pattern/planes.h"
#include "pattern/tree/tree_private.h"

/* The prime is small enough for the sum of a block's rows times their factors to fit 128 bits. */
enum { PRIME_BITS = 57, PRIME_DEFICIT = 13 };
#define PRIME ((UINT64_C(1) << PRIME_BITS) - PRIME_DEFICIT)
#define Y_BASE (GOLDEN_RATIO_64 % PRIME)
#define PLANE_BASE (HASH_MULTIPLIER % PRIME)

struct shape_digest {
    struct point origin;
    uint64_t row_factors[BLOCK_SIDE];                        /* Y^y */
    uint64_t x_factors[PLANE_LEVEL], y_factors[PLANE_LEVEL]; /* for a move by 2^index */
    uint64_t sum;
    struct tree *tree;
};

/* Folding the high bits down avoids a 128-bit division. */
static uint64_t reduced(uint128 value)
{
    const uint64_t low = (UINT64_C(1) << PRIME_BITS) - 1;
    value = (value >> PRIME_BITS) * PRIME_DEFICIT + (value & low);
    return ((uint64_t)(value >> PRIME_BITS) * PRIME_DEFICIT + ((uint64_t)value & low)) % PRIME;
}

static uint64_t product(uint64_t a, uint64_t b)
{
    return reduced((uint128)a * b);
}

/* Moves along one axis. By Fermat's little theorem, exponents count modulo PRIME - 1. Adding the
 * side of a block to all of them keeps those of blocks positive, and so short. */
static uint64_t moved(uint64_t value, const uint64_t *factors, int64_t position, int64_t origin)
{
    const int64_t order = (int64_t)PRIME - 1;
    const int64_t offset = floor_mod(position % order - origin % order + BLOCK_SIDE, order);
    for (uint64_t bits = (uint64_t)offset; bits != 0; bits &= bits - 1)
        value = product(value, factors[__builtin_ctzll(bits)]);
    return value;
}

static void add_square(struct shape_digest *digest, struct point corner, uint64_t value)
{
    value = moved(value, digest->x_factors, corner.x, digest->origin.x);
    value = moved(value, digest->y_factors, corner.y, digest->origin.y);
    digest->sum = (digest->sum + value) % PRIME;
}

static enum status add_block(void *context, struct point corner, const struct state_block *block,
                             struct error *err)
{
    (void)err;
    struct shape_digest *digest = context;
    uint64_t value = 0;
    for (unsigned plane = block->plane_count; plane-- > 0;) {
        uint128 sum = (uint128)value * PLANE_BASE;
        for (int y = 0; y < BLOCK_SIDE; y++)
            sum += (uint128)block->planes[plane].rows[y] * digest->row_factors[y];
        value = reduced(sum);
    }
    add_square(digest, corner, value);
    return STATUS_OK;
}

static uint64_t leaf_digest(const struct shape_digest *digest, const struct leaf *leaf)
{
    uint128 sum = 0;
    for (unsigned y = 0; y < LEAF_SIDE; y++)
        sum += (uint128)leaf_row(leaf, y) * digest->row_factors[y];
    return reduced(sum);
}

static uint64_t state_leaf_digest(const struct shape_digest *digest, const struct leaf *leaf)
{
    uint8_t states[STATE_LEAF_SIDE][STATE_LEAF_SIDE];
    leaf_to_states(leaf, states[0], STATE_LEAF_SIDE);
    uint64_t value = 0;
    for (unsigned plane = digest->tree->plane_count; plane-- > 0;) {
        uint128 sum = (uint128)value * PLANE_BASE;
        for (int y = 0; y < STATE_LEAF_SIDE; y++) {
            uint64_t row = 0;
            for (int x = 0; x < STATE_LEAF_SIDE; x++)
                row |= (uint64_t)(states[y][x] >> plane & 1) << x;
            sum += (uint128)row * digest->row_factors[y];
        }
        value = reduced(sum);
    }
    return value;
}

/* Relative to the corner of the node. */
static enum status node_digest(struct shape_digest *digest, node_id node, int level, uint64_t *out,
                               struct error *err)
{
    struct tree *tree = digest->tree;
    const uint128 *known =
        node == EMPTY_NODE ? &(uint128){0} : known_measure(tree, node, MEASURE_DIGEST);
    if (known) {
        *out = (uint64_t)*known;
        return STATUS_OK;
    }
    if (node & LEAF_FLAG) {
        const struct leaf *leaf = leaf_at(&tree->nodes, node);
        *out = tree_has_states(tree) ? state_leaf_digest(digest, leaf) : leaf_digest(digest, leaf);
    } else {
        uint64_t parts[QUADRANTS];
        for (int q = 0; q < QUADRANTS; q++)
            TRY(node_digest(digest, tree_split(tree, node).at[q], level - 1, &parts[q], err));
        const uint128 east = digest->x_factors[level - 1], south = digest->y_factors[level - 1];
        *out =
            reduced(parts[NW] + east * parts[NE] + south * reduced(parts[SW] + east * parts[SE]));
    }
    return keep_measure(tree, node, MEASURE_DIGEST, *out, err);
}

static enum status add_tree(struct shape_digest *digest, struct error *err)
{
    const struct root root = digest->tree->root;
    uint64_t value;
    const enum status status = node_digest(digest, root.node, root.level, &value, err);
    limit_measures(digest->tree);
    if (status == STATUS_OK)
        add_square(digest, root_corner(root), value);
    return status;
}

/* The planes may be quadtrees, with too many blocks to visit. */
static enum status planes_digest(const struct planes *planes, struct point origin, uint64_t *out,
                                 struct error *err)
{
    *out = 0;
    for (unsigned plane = planes->count; plane-- > 0;) {
        uint64_t value;
        TRY(cells_shape_digest(planes->at[plane], origin, &value, err));
        *out = reduced((uint128)*out * PLANE_BASE + value);
    }
    return STATUS_OK;
}

enum status cells_shape_digest(struct cells *cells, struct point origin, uint64_t *out,
                               struct error *err)
{
    if (cells_planes(cells))
        return planes_digest(cells_planes(cells), origin, out, err);
    struct shape_digest digest = {origin, {1}, {2}, {Y_BASE}, .tree = tree_of(cells)};
    for (int y = 1; y < BLOCK_SIDE; y++)
        digest.row_factors[y] = product(digest.row_factors[y - 1], Y_BASE);
    for (int i = 1; i < PLANE_LEVEL; i++) {
        digest.x_factors[i] = product(digest.x_factors[i - 1], digest.x_factors[i - 1]);
        digest.y_factors[i] = product(digest.y_factors[i - 1], digest.y_factors[i - 1]);
    }
    TRY(digest.tree ? add_tree(&digest, err)
                    : cells_visit_states(cells, WHOLE_PLANE, add_block, &digest, err));
    *out = digest.sum;
    return STATUS_OK;
}
