/* The inner loops of the tile and hash engines. Both put 32x32 cells together from four quarters,
 * advance them in registers, and keep the middle: the cells outside the square are unknown, so each
 * generation makes one more cell along every side wrong. */
#define LANE_BITS 32
#define WIDEST_VECTOR 32

#include "engine/kernel/kernel.h"
#include "engine/kernel/lookup.h"

/* A part is one vector of a group of rows (see struct square_vectors). A chunk is the tiles that
 * are stepped before any of them is counted. PREFETCH_DISTANCE is in tiles. */
enum { GROUPS = 4, PARTS = 8 / LANES, CHUNK = 16, PREFETCH_DISTANCE = 8 };

#define FOR_EACH_PART(p)                                                                           \
    UNROLLED                                                                                       \
    for (size_t p = 0; (p) < PARTS; (p)++)
#define FOR_EACH_INTERLEAVED(k)                                                                    \
    UNROLLED                                                                                       \
    for (size_t k = 0; (k) < variant.interleaved; (k)++)
#define FOR_EACH_GROUP(g)                                                                          \
    UNROLLED                                                                                       \
    for (size_t g = 0; (g) < GROUPS; (g)++)

/* A struct bit_square in registers. Group g is the eight rows with y % 4 == g. Each group takes
 * PARTS vectors, which is just one with AVX2. */
struct square_vectors {
    vec rows[GROUPS][PARTS];
};

/* Loads vector p of a group whose upper and lower four rows come from different places. */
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

/* The rows above a part of the first group, and those below that part of the last. */
struct outer_rows {
    vec above, below;
};

static ALWAYS_INLINE struct outer_rows outer_rows_of(const vec first[PARTS], const vec last[PARTS],
                                                     size_t p)
{
#if defined __AVX2__ && !defined __AVX512VL__ && LANES == 8
    /* Crossing the halves of a vector is slow, so it is done once for both. The lanes that come out
     * wrong are outside the square. */
    const __m256i crossed = _mm256_permute2x128_si256((__m256i)first[p], (__m256i)last[p], 0x21);
    return (struct outer_rows){(vec)_mm256_alignr_epi8((__m256i)last[p], crossed, 3 * sizeof(lane)),
                               (vec)_mm256_alignr_epi8(crossed, (__m256i)first[p], sizeof(lane))};
#else
    return (struct outer_rows){previous_lanes(last[(p + PARTS - 1) % PARTS], last[p]),
                               next_lanes(first[p], first[(p + 1) % PARTS])};
#endif
}

static ALWAYS_INLINE void step_sums(enum network network, const struct circuit *circuit,
                                    struct square_vectors *square)
{
    vec ones[GROUPS][PARTS], twos[GROUPS][PARTS];
    FOR_EACH_GROUP (g) {
        FOR_EACH_PART (p) {
            const vec cells = square->rows[g][p];
            const struct sum sum = add3(cells + cells, cells >> 1, cells);
            ones[g][p] = sum.ones;
            twos[g][p] = sum.twos;
        }
    }
    FOR_EACH_PART (p) {
        const struct outer_rows outer_ones = outer_rows_of(ones[0], ones[3], p);
        const struct outer_rows outer_twos = outer_rows_of(twos[0], twos[3], p);
        const struct sum all[] = {{outer_ones.above, outer_twos.above},
                                  {ones[0][p], twos[0][p]},
                                  {ones[1][p], twos[1][p]},
                                  {ones[2][p], twos[2][p]},
                                  {ones[3][p], twos[3][p]},
                                  {outer_ones.below, outer_twos.below}};
        FOR_EACH_GROUP (g) {
            vec *cells = &square->rows[g][p];
            *cells = next_state(network, circuit,
                                (struct line_sums){all[g], all[g + 1], all[g + 2], *cells, g % 2});
        }
    }
}

/* Vector p of group i - 1. i = 0 gives the rows above group 0, and i = 5 those below group 3. */
static ALWAYS_INLINE vec rows_at(const struct square_vectors *square, size_t p, size_t i)
{
    const struct outer_rows outer = outer_rows_of(square->rows[0], square->rows[3], p);
    return i == 0 ? outer.above : i > GROUPS ? outer.below : square->rows[i - 1][p];
}

/* The same cells with their west and east neighbours. */
static ALWAYS_INLINE struct triple row_triple(const struct square_vectors *square, size_t p,
                                              size_t i)
{
    const vec cells = rows_at(square, p, i);
    return (struct triple){cells + cells, cells, cells >> 1};
}

static ALWAYS_INLINE void step_partial(const struct circuit *circuit, struct square_vectors *square)
{
    const struct square_vectors old = *square;
    FOR_EACH_PART (p) {
        FOR_EACH_GROUP (g) {
            const struct triple area[] = {row_triple(&old, p, g), row_triple(&old, p, g + 1),
                                          row_triple(&old, p, g + 2)};
            square->rows[g][p] = partial_next_state(circuit, area);
        }
    }
}

static ALWAYS_INLINE void step_general(const struct circuit *circuit, struct square_vectors *square)
{
    struct decoded_triples decoded[PARTS];
    FOR_EACH_PART (p) {
        UNROLLED
        for (size_t i = 0; i < GROUPS + 2; i++)
            decode(&decoded[p].has_value[i], GENERAL_TRIPLES, row_triple(square, p, i));
    }
    step_sums(NETWORK_GENERAL, circuit, square);
    FOR_EACH_PART (p) {
        vec next_states[GENERAL_VECTORS];
        FOR_EACH_GROUP (g)
            next_states[g] = square->rows[g][p];
        apply_exceptions(circuit, BY_ROWS, &decoded[p], next_states);
        FOR_EACH_GROUP (g)
            square->rows[g][p] = next_states[g];
    }
}

#if SHUFFLE_BYTES > VECTOR_BYTES

/* A shuffle is two vectors wide, so groups 0 and 1 go side by side with groups 2 and 3. */
static ALWAYS_INLINE void step_lookup(const struct circuit *circuit, struct square_vectors *square)
{
    const struct square_vectors old = *square;
    struct lookup_window window = {0};
    UNROLLED
    for (size_t i = 0; i < GROUPS / 2 + 2; i++) {
        const __m512i rows =
            _mm512_inserti64x4(_mm512_castsi256_si512((__m256i)rows_at(&old, 0, i)),
                               (__m256i)rows_at(&old, 0, i + 2), 1);
        const __m512i next =
            (__m512i)look_up_rows(&circuit->tables[BY_ROWS], &window, (word_vec)rows);
        if (i >= 2) {
            square->rows[i - 2][0] = (vec)_mm512_castsi512_si256(next);
            square->rows[i][0] = (vec)_mm512_extracti64x4_epi64(next, 1);
        }
    }
}

#else

static ALWAYS_INLINE void step_lookup(const struct circuit *circuit, struct square_vectors *square)
{
    const struct lookup_table *table = &circuit->tables[BY_ROWS];
    const struct square_vectors old = *square;
    for (size_t p = 0; p < PARTS; p++) {
        struct lookup_window window = {0};
        UNROLLED
        for (size_t i = 0; i < GROUPS + 2; i++) {
#ifdef SHUFFLE16
            const vec next = (vec)look_up_rows(table, &window, (word_vec)rows_at(&old, p, i));
#else
            const vec next = look_up(table, &window, row_triple(&old, p, i));
#endif
            if (i >= 2)
                square->rows[i - 2][p] = next;
        }
    }
}

#endif

/* The remaining networks are too large to gain from inlining. Callers ask for NETWORK_GENERAL to
 * get any of them. */
static void step_non_totalistic(const struct circuits *circuits, unsigned parity,
                                struct square_vectors *square)
{
    if (circuits->network == NETWORK_PARTIAL)
        step_partial(&circuits->from_parity[parity], square);
    else if (circuits->network == NETWORK_LOOKUP)
        step_lookup(&circuits->from_parity[parity], square);
    else
        step_general(&circuits->from_parity[parity], square);
}

static ALWAYS_INLINE void step(enum network network, const struct circuits *circuits,
                               unsigned parity, unsigned generations, struct square_vectors *square)
{
    for (unsigned i = parity; i < parity + generations; i++) {
        if (network == NETWORK_GENERAL)
            step_non_totalistic(circuits, i % 2, square);
        else
            step_sums(network, &circuits->from_parity[i % 2], square);
    }
}

/* A tile is offset by half a side from each link, so its square takes a 16x16 corner of each. */
enum { TILE_OFFSET = TILE_SIDE / 2, FIRST_LANE = TILE_HALO / GROUPS };

static ALWAYS_INLINE struct square_vectors gather_tiles(const struct bit_square *squares,
                                                        struct tile_links links)
{
    const struct bit_square *nw = &squares[links.to[0]], *ne = &squares[links.to[1]];
    const struct bit_square *sw = &squares[links.to[2]], *se = &squares[links.to[3]];
    const size_t upper = TILE_OFFSET / GROUPS;
    struct square_vectors square;
    FOR_EACH_GROUP (g) {
        FOR_EACH_PART (p) {
            const vec west = load_part(&nw->rows[g][upper], &sw->rows[g][FIRST_LANE], p);
            const vec east = load_part(&ne->rows[g][upper], &se->rows[g][FIRST_LANE], p);
            square.rows[g][p] = west >> TILE_OFFSET | east << TILE_OFFSET;
        }
    }
    return square;
}

/* Two rows of a group as one word. Pairs are counted from the first row that belongs to the
 * tile. */
static ALWAYS_INLINE uint64_t two_rows(const uint32_t rows[8], size_t pair)
{
    uint64_t word;
    memcpy(&word, &rows[FIRST_LANE + 2 * pair], sizeof word);
    return word;
}

/* The cells of a tile that a step has changed: in all groups ORed together, in the first group, and
 * in the last. */
struct tile_difference {
    alignas(vec) uint32_t any[8], first[8], last[8];
};

static ALWAYS_INLINE void store_tile(struct bit_square *tile, const struct square_vectors *square,
                                     unsigned reach, struct tile_difference *difference)
{
    static const uint32_t inside[8] = {0,          0x0ffffff0, 0x0ffffff0, 0x0ffffff0,
                                       0x0ffffff0, 0x0ffffff0, 0x0ffffff0, 0};
    FOR_EACH_PART (p) {
        vec changed[GROUPS];
        FOR_EACH_GROUP (g) {
            const vec cells = square->rows[g][p] & load(inside + p * LANES);
            changed[g] = cells ^ load(&tile->rows[g][p * LANES]);
            store(&tile->rows[g][p * LANES], cells);
        }
        store(difference->any + p * LANES, changed[0] | changed[1] | changed[2] | changed[3]);
        if (reach == 1) {
            store(difference->first + p * LANES, changed[0]);
            store(difference->last + p * LANES, changed[3]);
        }
    }
}

/* A link depends on its quarter of the tile and `reach` cells more, 1 or TILE_HALO. */
static ALWAYS_INLINE struct tile_changes changes_by_link(const struct tile_difference *difference,
                                                         unsigned reach)
{
    const uint32_t *any = difference->any;
    const uint64_t north =
        two_rows(any, 0) | (reach == 1 ? any[3] | difference->first[4] : two_rows(any, 1));
    const uint64_t south =
        two_rows(any, 2) | (reach == 1 ? any[4] | difference->last[3] : two_rows(any, 1));
    const uint64_t both_rows = UINT64_C(0x100000001);
    const uint64_t west = low_bits(SQUARE_SIDE / 2 + reach) * both_rows;
    const uint64_t east = ~(low_bits(SQUARE_SIDE / 2 - reach) * both_rows);
    return (struct tile_changes){{north & west, north & east, south & west, south & east}};
}

/* Recounts a stepped tile and marks it as asleep. Returns the change in population. */
static ALWAYS_INLINE int count_tile(struct tile_batch batch, uint32_t tile)
{
    int population = 0;
    FOR_EACH_GROUP (g) {
        UNROLLED
        for (size_t pair = 0; pair < TILE_SIDE / GROUPS / 2; pair++)
            population += __builtin_popcountll(two_rows(batch.squares[tile].rows[g], pair));
    }
    const int before = batch.states[tile].population;
    batch.states[tile].population = (uint16_t)population;
    batch.states[tile].awake = false;
    return population - before;
}

/* Compile-time parameters. Inlining makes a specialised loop for each combination. */
struct tile_variant {
    enum network network;
    unsigned reach;     /* cells that a change can spread in one step, at most */
    size_t interleaved; /* tiles stepped together, so that their chains of gates overlap */
};

static ALWAYS_INLINE void prefetch_square(const struct bit_square *square)
{
    __builtin_prefetch(square->rows[0]);
    __builtin_prefetch(square->rows[GROUPS / 2]);
}

/* Prefetches the squares that tile i of the batch needs, and the links of a later tile. */
static ALWAYS_INLINE void prefetch_for(struct tile_batch batch, size_t i)
{
    if (!batch.outgrows_cache || i + PREFETCH_DISTANCE >= batch.count)
        return;
    __builtin_prefetch(&batch.links[batch.tiles[i + PREFETCH_DISTANCE]]);
    prefetch_square(&batch.squares[batch.tiles[i]]);
    UNROLLED
    for (size_t link = 0; link < COUNT_OF(batch.links->to); link++)
        prefetch_square(&batch.squares[batch.links[batch.tiles[i]].to[link]]);
}

static ALWAYS_INLINE void step_chunk(struct tile_variant variant, const struct circuits *circuits,
                                     unsigned parity, unsigned generations, struct tile_batch batch,
                                     struct tile_difference differences[CHUNK])
{
    const size_t count = min_size(CHUNK, batch.count);
    for (size_t i = 0; i < count; i += variant.interleaved) {
        FOR_EACH_INTERLEAVED (k)
            prefetch_for(batch, i + k + PREFETCH_DISTANCE);
        /* A last tile without a partner is paired with itself. Its second difference is unused. */
        const uint32_t tiles[2] = {batch.tiles[i], batch.tiles[min_size(i + 1, count - 1)]};
        struct square_vectors squares[2];
        FOR_EACH_INTERLEAVED (k)
            squares[k] = gather_tiles(batch.squares, batch.links[tiles[k]]);
        for (unsigned generation = parity; generation < parity + generations; generation++)
            FOR_EACH_INTERLEAVED (k)
                step(variant.network, circuits, generation, 1, &squares[k]);
        FOR_EACH_INTERLEAVED (k)
            store_tile(&batch.squares[tiles[k]], &squares[k], variant.reach, &differences[i + k]);
    }
}

/* Tiles are counted only after a whole chunk has been stepped, because reading words from a vector
 * that has just been stored would stall. */
static ALWAYS_INLINE int64_t step_tiles_by(struct tile_variant variant,
                                           const struct circuits *circuits, unsigned parity,
                                           unsigned generations, struct tile_batch batch)
{
    int64_t gain = 0;
    while (batch.count > 0) {
        struct tile_difference differences[CHUNK];
        step_chunk(variant, circuits, parity, generations, batch, differences);
        const size_t done = min_size(CHUNK, batch.count);
        for (size_t i = 0; i < done; i++) {
            *batch.changes++ = changes_by_link(&differences[i], variant.reach);
            gain += count_tile(batch, *batch.tiles++);
        }
        batch.count -= done;
    }
    return gain;
}

static int64_t step_tiles(const struct circuits *circuits, unsigned parity, unsigned generations,
                          const struct tile_batch *batch)
{
    if (circuits->network > NETWORK_TOTALISTIC)
        return step_tiles_by((struct tile_variant){NETWORK_GENERAL, TILE_HALO, 1}, circuits, parity,
                             generations, *batch);
    if (circuits->network == NETWORK_TOTALISTIC)
        return step_tiles_by((struct tile_variant){NETWORK_TOTALISTIC, TILE_HALO, 1}, circuits,
                             parity, generations, *batch);
    if (generations == 1)
        return step_tiles_by((struct tile_variant){NETWORK_LIFE, 1, 1}, circuits, 0, 1, *batch);
    return step_tiles_by((struct tile_variant){NETWORK_LIFE, TILE_HALO, PARTS == 1 ? 2 : 1},
                         circuits, 0, generations, *batch);
}

/* The links to wake in the rows above and below a tile: bit 0 for the west, and 2 for the east. */
struct woken_links {
    uint64_t north, south;
};

static ALWAYS_INLINE struct woken_links links_to_wake(const struct tile_difference *difference)
{
#if defined __AVX2__ && LANES == 8
    /* As changes_by_link, but without waiting for the vector to be stored. */
    const __m256i any = (__m256i)load(difference->any), none = _mm256_setzero_si256();
    const unsigned west = ~(unsigned)_mm256_movemask_ps(
        (__m256)_mm256_cmpeq_epi32(_mm256_slli_epi32(any, TILE_OFFSET), none));
    const unsigned east = ~(unsigned)_mm256_movemask_ps(
        (__m256)_mm256_cmpeq_epi32(_mm256_srli_epi32(any, TILE_OFFSET), none));
    const unsigned north = 0x1e, south = 0x78; /* lanes */
    const bool affects[] = {west & north, east & north, west & south, east & south};
#else
    const struct tile_changes changes = changes_by_link(difference, TILE_HALO);
    const bool *affects = changes.affects_link;
#endif
    return (struct woken_links){affects[0] + 4U * affects[1], affects[2] + 4U * affects[3]};
}

static ALWAYS_INLINE struct woken_links step_arena_tile(enum network network,
                                                        const struct circuits *circuits,
                                                        struct bit_square *squares, size_t column,
                                                        size_t row)
{
    static const struct tile_links from_first = {{0, 1, 2 * ARENA_STRIDE, 2 * ARENA_STRIDE + 1}};
    struct square_vectors square =
        gather_tiles(&squares[arena_square(column - 1, row - 1)], from_first);
    for (unsigned generation = 0; generation < TILE_HALO; generation++)
        step(network, circuits, generation, 1, &square);
    struct tile_difference difference;
    store_tile(&squares[arena_square(column, row)], &square, TILE_HALO, &difference);
    return links_to_wake(&difference);
}

/* Which links a change affects is unpredictable, so the loop does not branch on it. */
static ALWAYS_INLINE void step_arena_by(enum network network, const struct circuits *circuits,
                                        struct arena_tiles *arena, uint64_t rows)
{
    uint64_t woken_rows = arena->awake_rows & ~rows;
    rows &= arena->awake_rows;
    arena->used_rows |= rows;
    for (; rows; rows &= rows - 1) {
        const size_t row = (size_t)__builtin_ctzll(rows);
        uint64_t north = 0, south = 0;
        for (uint64_t columns = arena->awake[row]; columns; columns &= columns - 1) {
            const size_t column = (size_t)__builtin_ctzll(columns);
            const struct woken_links links =
                step_arena_tile(network, circuits, arena->squares, column, row);
            north |= links.north << (column - 1);
            south |= links.south << (column - 1);
        }
        arena->used_columns |= arena->awake[row];
        arena->awake[row - 1] |= north;
        arena->awake[row] = 0;
        arena->awake[row + 1] |= south;
        woken_rows |= (uint64_t)((north != 0) + 4 * (south != 0)) << (row - 1);
    }
    arena->awake_rows = woken_rows;
}

static void step_arena(const struct circuits *circuits, struct arena_tiles *arena, uint64_t rows)
{
    if (circuits->network == NETWORK_LIFE)
        step_arena_by(NETWORK_LIFE, circuits, arena, rows);
    else if (circuits->network == NETWORK_TOTALISTIC)
        step_arena_by(NETWORK_TOTALISTIC, circuits, arena, rows);
    else
        step_arena_by(NETWORK_GENERAL, circuits, arena, rows);
}

static ALWAYS_INLINE struct square_vectors gather_leaves(const struct leaf *const leaves[4])
{
    const uint32_t low = 0xffff;
    struct square_vectors square;
    UNROLLED
    for (size_t h = 0; h < 2; h++) {
        FOR_EACH_PART (p) {
            const vec west = load_part(leaves[0]->pairs[h], leaves[2]->pairs[h], p);
            const vec east = load_part(leaves[1]->pairs[h], leaves[3]->pairs[h], p);
            square.rows[2 * h][p] = (west & low) | east << LEAF_SIDE;
            square.rows[2 * h + 1][p] = west >> LEAF_SIDE | (east & ~low);
        }
    }
    return square;
}

static ALWAYS_INLINE void store_leaf(struct leaf *leaf, const struct square_vectors *square)
{
    const uint32_t low = 0xffff, border = LEAF_SIDE / 2;
    UNROLLED
    for (size_t h = 0; h < 2; h++) {
        uint32_t pairs[8];
        FOR_EACH_PART (p) {
            store(pairs + p * LANES, (square->rows[2 * h][p] >> border & low) |
                                         (square->rows[2 * h + 1][p] << border & ~low));
        }
        memcpy(leaf->pairs[h], pairs + border / GROUPS, sizeof leaf->pairs[h]);
    }
}

static void step_leaves(const struct circuits *circuits, unsigned parity, unsigned generations,
                        const struct leaf *const quadrants[4], struct leaf *middle)
{
    struct square_vectors square = gather_leaves(quadrants);
    if (circuits->network == NETWORK_LIFE)
        step(NETWORK_LIFE, circuits, 0, generations, &square);
    else if (circuits->network == NETWORK_TOTALISTIC)
        step(NETWORK_TOTALISTIC, circuits, parity, generations, &square);
    else
        step(NETWORK_GENERAL, circuits, parity, generations, &square);
    store_leaf(middle, &square);
}

const struct square_kernel EXPORTED(squares_) = {step_tiles, step_arena, step_leaves};
