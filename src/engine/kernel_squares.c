/* The inner loops of the tile and hash engines. Both put 32x32 cells together from four quarters,
 * advance them in registers, and keep the middle: each generation spoils one more cell along every
 * side, so whatever enters there does not matter. */
#define LANE_BITS 32
#define WIDEST_VECTOR 32

#include "engine/kernel.h"
#include "engine/network.h"

enum { GROUPS = 4, PARTS = 8 / LANES };

#define FOR_EACH_PART(p)                                                                           \
    UNROLLED                                                                                       \
    for (size_t p = 0; (p) < PARTS; (p)++)
#define FOR_EACH_GROUP(g)                                                                          \
    UNROLLED                                                                                       \
    for (size_t g = 0; (g) < GROUPS; (g)++)

/* A struct square in registers. With AVX2 a group of eight rows is a single vector. */
struct window {
    vec rows[GROUPS][PARTS];
};

/* Part p of a group whose upper and lower four rows come from two places. */
static ALWAYS_INLINE vec load_part(const uint32_t *upper, const uint32_t *lower, size_t p)
{
#if defined __AVX__ && LANES == 8
    (void)p;
    return (vec)_mm256_loadu2_m128i((const __m128i *)lower, (const __m128i *)upper);
#else
    uint32_t rows[8];
    memcpy(rows, upper, sizeof rows / 2);
    memcpy(rows + 4, lower, sizeof rows / 2);
    return load(rows + p * LANES);
#endif
}

static ALWAYS_INLINE void step_sums(enum network network, const struct circuit *circuit,
                                    struct window *window)
{
    struct sum sums[GROUPS][PARTS];
    FOR_EACH_GROUP (g) {
        FOR_EACH_PART (p) {
            const vec cells = window->rows[g][p];
            sums[g][p] = add3(cells + cells, cells >> 1, cells);
        }
    }
    FOR_EACH_PART (p) {
        const struct sum first = sums[0][p], last = sums[3][p];
        const struct sum before = sums[3][(p + PARTS - 1) % PARTS],
                         after = sums[0][(p + 1) % PARTS];
        const struct sum above = {previous_lanes(before.ones, last.ones),
                                  previous_lanes(before.twos, last.twos)};
        const struct sum below = {next_lanes(first.ones, after.ones),
                                  next_lanes(first.twos, after.twos)};
        const struct sum outer[GROUPS] = {above, sums[2][p], sums[1][p], below};
        FOR_EACH_GROUP (g) {
            const size_t pair = g / 2 * 2;
            window->rows[g][p] = fate(network, circuit, sums[pair][p], sums[pair + 1][p], outer[g],
                                      window->rows[g][p]);
        }
    }
}

static ALWAYS_INLINE void step_general(const struct circuit *circuit, struct window *window)
{
    const struct window old = *window;
    FOR_EACH_PART (p) {
        const vec above = previous_lanes(old.rows[3][(p + PARTS - 1) % PARTS], old.rows[3][p]);
        const vec below = next_lanes(old.rows[0][p], old.rows[0][(p + 1) % PARTS]);
        vec inputs[GENERAL_INPUTS], fates[GENERAL_ROWS];
        UNROLLED
        for (size_t row = 0; row < GROUPS + 2; row++) {
            const vec cells = row == 0 ? above : row > GROUPS ? below : old.rows[row - 1][p];
            inputs[3 * row] = cells << 1;
            inputs[3 * row + 1] = cells;
            inputs[3 * row + 2] = cells >> 1;
        }
        general_fates(circuit, inputs, fates);
        FOR_EACH_GROUP (g)
            window->rows[g][p] = fates[g];
    }
}

static ALWAYS_INLINE void step(enum network network, const struct circuits *circuits,
                               unsigned parity, unsigned generations, struct window *window)
{
    for (unsigned i = parity; i < parity + generations; i++) {
        if (network == NETWORK_GENERAL)
            step_general(&circuits->from_parity[i % 2], window);
        else
            step_sums(network, &circuits->from_parity[i % 2], window);
    }
}

/* A tile lies half a side from each of its links, so it sees a 16x16 corner of each. */
enum { TILE_OFFSET = TILE_SIDE / 2, FIRST_LANE = TILE_HALO / GROUPS };

static ALWAYS_INLINE struct window gather_tiles(const struct square *squares,
                                                struct tile_links links)
{
    const struct square *nw = &squares[links.to[0]], *ne = &squares[links.to[1]];
    const struct square *sw = &squares[links.to[2]], *se = &squares[links.to[3]];
    const size_t upper = TILE_OFFSET / GROUPS;
    struct window window;
    FOR_EACH_GROUP (g) {
        FOR_EACH_PART (p) {
            const vec west = load_part(&nw->rows[g][upper], &sw->rows[g][FIRST_LANE], p);
            const vec east = load_part(&ne->rows[g][upper], &se->rows[g][FIRST_LANE], p);
            window.rows[g][p] = west >> TILE_OFFSET | east << TILE_OFFSET;
        }
    }
    return window;
}

static ALWAYS_INLINE struct tile_outcome store_tile(struct square *tile,
                                                    const struct window *window)
{
    static const uint32_t inside[8] = {0,          0x0ffffff0, 0x0ffffff0, 0x0ffffff0,
                                       0x0ffffff0, 0x0ffffff0, 0x0ffffff0, 0};
    const uint32_t west = 0x000ffff0, east = 0x0ffff000;
    uint32_t changes[8];
    FOR_EACH_PART (p) {
        vec changed = {0};
        FOR_EACH_GROUP (g) {
            const vec cells = window->rows[g][p] & load(inside + p * LANES);
            changed |= cells ^ load(&tile->rows[g][p * LANES]);
            store(&tile->rows[g][p * LANES], cells);
        }
        store(changes + p * LANES, changed);
    }
    const uint32_t north = changes[1] | changes[2] | changes[3] | changes[4];
    const uint32_t south = changes[3] | changes[4] | changes[5] | changes[6];
    return (struct tile_outcome){
        .changed = (uint8_t)(((north & west) != 0) | ((north & east) != 0) << 1 |
                             ((south & west) != 0) << 2 | ((south & east) != 0) << 3)};
}

static ALWAYS_INLINE uint16_t tile_population(const struct square *tile)
{
    int population = 0;
    FOR_EACH_GROUP (g) {
        UNROLLED
        for (size_t i = FIRST_LANE; i < 8 - FIRST_LANE; i += 2) {
            uint64_t rows;
            memcpy(&rows, &tile->rows[g][i], sizeof rows);
            population += __builtin_popcountll(rows);
        }
    }
    return (uint16_t)population;
}

static ALWAYS_INLINE void step_tiles_by(enum network network, const struct circuits *circuits,
                                        unsigned parity, unsigned generations,
                                        struct tile_batch batch)
{
    for (size_t i = 0; i < batch.count; i++) {
        const uint32_t tile = batch.tiles[i];
        struct window window = gather_tiles(batch.squares, batch.links[tile]);
        step(network, circuits, parity, generations, &window);
        batch.outcomes[i] = store_tile(&batch.squares[tile], &window);
        /* One tile late, when the stores are done and the vector units are busy with the next. */
        if (i > 0)
            batch.outcomes[i - 1].population = tile_population(&batch.squares[batch.tiles[i - 1]]);
    }
    if (batch.count > 0)
        batch.outcomes[batch.count - 1].population =
            tile_population(&batch.squares[batch.tiles[batch.count - 1]]);
}

static void step_tiles(const struct circuits *circuits, unsigned parity, unsigned generations,
                       const struct tile_batch *batch)
{
    if (circuits->network == NETWORK_LIFE)
        step_tiles_by(NETWORK_LIFE, circuits, parity, generations, *batch);
    else if (circuits->network == NETWORK_TOTALISTIC)
        step_tiles_by(NETWORK_TOTALISTIC, circuits, parity, generations, *batch);
    else
        step_tiles_by(NETWORK_GENERAL, circuits, parity, generations, *batch);
}

static ALWAYS_INLINE struct window gather_leaves(const struct leaf *const leaves[4])
{
    const uint32_t low = 0xffff;
    struct window window;
    UNROLLED
    for (size_t h = 0; h < 2; h++) {
        FOR_EACH_PART (p) {
            const vec west = load_part(leaves[0]->pairs[h], leaves[2]->pairs[h], p);
            const vec east = load_part(leaves[1]->pairs[h], leaves[3]->pairs[h], p);
            window.rows[2 * h][p] = (west & low) | east << LEAF_SIDE;
            window.rows[2 * h + 1][p] = west >> LEAF_SIDE | (east & ~low);
        }
    }
    return window;
}

static ALWAYS_INLINE void store_leaf(struct leaf *leaf, const struct window *window)
{
    const uint32_t low = 0xffff, border = LEAF_SIDE / 2;
    UNROLLED
    for (size_t h = 0; h < 2; h++) {
        uint32_t pairs[8];
        FOR_EACH_PART (p) {
            store(pairs + p * LANES, (window->rows[2 * h][p] >> border & low) |
                                         (window->rows[2 * h + 1][p] << border & ~low));
        }
        memcpy(leaf->pairs[h], pairs + border / GROUPS, sizeof leaf->pairs[h]);
    }
}

static void step_leaves(const struct circuits *circuits, unsigned parity, unsigned generations,
                        const struct leaf *const quadrants[4], struct leaf *middle)
{
    struct window window = gather_leaves(quadrants);
    if (circuits->network == NETWORK_LIFE)
        step(NETWORK_LIFE, circuits, parity, generations, &window);
    else if (circuits->network == NETWORK_TOTALISTIC)
        step(NETWORK_TOTALISTIC, circuits, parity, generations, &window);
    else
        step(NETWORK_GENERAL, circuits, parity, generations, &window);
    store_leaf(middle, &window);
}

const struct square_kernel EXPORTED(squares_) = {step_tiles, step_leaves};
