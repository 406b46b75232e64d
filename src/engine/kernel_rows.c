/* The inner loops of the dense engine. A vector's neighbours are whole vectors, so stepping needs
 * no shifts: it is the adder network and little else. */
#include "engine/kernel.h"
#include "engine/network.h"

enum { FETCH_AHEAD = 48 }; /* words */

/* What the compiler makes a loop of its own for. */
struct variant {
    enum network network;
    size_t height; /* rows at a time: two share part of their column sums */
};

#define FOR_EACH_ROW(i)                                                                            \
    UNROLLED                                                                                       \
    for (size_t i = 0; (i) < variant.height; (i)++)

/* The sum around row i, 0 or 1. Both start from the same two cells, which is done once. */
static ALWAYS_INLINE struct sum column_sum(const uint64_t *cells, size_t i, size_t stride)
{
    return add3(load(cells), load(cells + stride),
                load(i == 0 ? cells - stride : cells + 2 * stride));
}

/* The order of the steps keeps two rows within sixteen registers, or nearly. */
static ALWAYS_INLINE void step_along(struct variant variant, const struct circuit *circuit,
                                     const uint64_t *restrict from, uint64_t *restrict to,
                                     struct row_shape shape)
{
    const size_t stride = shape.stride, two = 2 * (size_t)LANES;
    struct sum before[2], left[2], right[2];
    FOR_EACH_ROW (i) {
        before[i] = column_sum(from - LANES, i, stride);
        left[i] = column_sum(from, i, stride);
    }
    for (size_t pairs = shape.columns / 2; pairs > 0; pairs--, from += two, to += two) {
        FOR_EACH_ROW (i) {
            right[i] = column_sum(from + LANES, i, stride);
            __builtin_prefetch(to + i * stride + FETCH_AHEAD);
        }
        FOR_EACH_ROW (i) {
            const size_t first = i * stride, second = first + LANES;
            store(to + first,
                  fate(variant.network, circuit, left[i], right[i], before[i], load(from + first)));
            const struct sum after = column_sum(from + two, i, stride);
            store(to + second,
                  fate(variant.network, circuit, left[i], right[i], after, load(from + second)));
            before[i] = right[i];
            left[i] = after;
        }
    }
    if (shape.columns % 2 == 0)
        return;
    FOR_EACH_ROW (i)
        store(to + i * stride,
              fate(variant.network, circuit, left[i], column_sum(from + LANES, i, stride),
                   before[i], load(from + i * stride)));
}

static ALWAYS_INLINE struct triple column_triple(const uint64_t *cells, size_t stride)
{
    return (struct triple){load(cells - stride), load(cells), load(cells + stride)};
}

static void step_partial_row(const struct circuit *circuit, const uint64_t *restrict from,
                             uint64_t *restrict to, struct row_shape shape)
{
    for (size_t at = 0; at < shape.columns * LANES; at += LANES) {
        const struct triple area[] = {column_triple(from + at - LANES, shape.stride),
                                      column_triple(from + at, shape.stride),
                                      column_triple(from + at + LANES, shape.stride)};
        store(to + at, partial_fate(circuit, area));
    }
}

static void make_exceptions_in_row(const struct circuit *circuit, const uint64_t *from,
                                   uint64_t *to, struct row_shape shape)
{
    for (size_t at = 0; at < shape.columns * LANES; at += (size_t)GENERAL_SPAN * LANES) {
        struct decoded decoded;
        vec fates[GENERAL_SPAN];
        UNROLLED
        for (size_t i = 0; i < GENERAL_SPAN + 2; i++)
            decode(&decoded, i, column_triple(from + at - LANES + i * LANES, shape.stride));
        UNROLLED
        for (size_t i = 0; i < GENERAL_SPAN; i++)
            fates[i] = load(to + at + i * LANES);
        make_exceptions(circuit, BY_COLUMNS, &decoded, fates);
        UNROLLED
        for (size_t i = 0; i < GENERAL_SPAN; i++)
            store(to + at + i * LANES, fates[i]);
    }
}

static ALWAYS_INLINE void fill_sides(uint64_t *row, const struct row_shape *shape)
{
    const uint64_t wraps = shape->wraps, inside = (UINT64_C(1) << shape->last_lane) - 1;
    uint64_t *last = row + shape->last_column * LANES, *end = row + shape->columns * LANES;
    const vec first = load(row), before_end = load(end - LANES);
    store(row - LANES, (before_end + before_end) | (load(last) >> shape->last_lane & wraps));
    store(end, first >> 1);
    store(last + LANES, (load(last + LANES) & inside) | (first & wraps) << shape->last_lane);
}

/* Steps the rows from `first` on, as far as the variant's height goes into them. */
static ALWAYS_INLINE void step_down(struct variant variant, const struct circuit *circuit,
                                    const uint64_t *from, uint64_t *to, struct row_shape shape,
                                    size_t first, size_t end)
{
    for (size_t row = first; row + variant.height <= end; row += variant.height) {
        const size_t at = row * shape.stride;
        if (variant.network == NETWORK_PARTIAL)
            step_partial_row(circuit, from + at, to + at, shape);
        else
            step_along(variant, circuit, from + at, to + at, shape);
        if (variant.network == NETWORK_GENERAL && circuit->exception_count > 0)
            make_exceptions_in_row(circuit, from + at, to + at, shape);
        FOR_EACH_ROW (i)
            fill_sides(to + at + i * shape.stride, &shape);
    }
}

static void step(const struct circuits *circuits, unsigned parity, const uint64_t *restrict from,
                 uint64_t *restrict to, const struct row_shape *shape, size_t rows)
{
    const struct circuit *circuit = &circuits->from_parity[parity];
    if (circuits->network == NETWORK_PARTIAL) {
        step_down((struct variant){NETWORK_PARTIAL, 1}, circuit, from, to, *shape, 0, rows);
    } else if (circuits->network != NETWORK_LIFE) { /* a totalistic rule has no exceptions */
        step_down((struct variant){NETWORK_GENERAL, 1}, circuit, from, to, *shape, 0, rows);
    } else {
        step_down((struct variant){NETWORK_LIFE, 2}, circuit, from, to, *shape, 0, rows);
        step_down((struct variant){NETWORK_LIFE, 1}, circuit, from, to, *shape, rows / 2 * 2, rows);
    }
}

static void count(const uint64_t *row, const struct row_shape *shape, struct row_count *counts)
{
    /* The columns after that of the rightmost cell have one lane fewer. */
    const size_t ends[] = {shape->last_column + 1, shape->columns};
    uint64_t populations[LANES] = {0};
    vec any = {0};
    for (size_t part = 0, column = 0; part < COUNT_OF(ends); part++) {
        const uint64_t inside = low_bits(shape->last_lane + 1) >> part;
        for (; column < ends[part]; column++, row += LANES) {
            any |= load(row) & inside;
            UNROLLED
            for (size_t i = 0; i < LANES; i++)
                populations[i] += (uint64_t)__builtin_popcountll(row[i] & inside);
        }
    }
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        counts[i] = (struct row_count){populations[i], any[i]};
}

#define LANE_NUMBER(i) (i)
#define ACROSS_1(i) (((i) ^ 1) % LANES)
#define ACROSS_2(i) (((i) ^ 2) % LANES)
#define ACROSS_4(i) (((i) ^ 4) % LANES)

/* One round of a transposition, between rows that lie `distance` apart in one vector. */
static ALWAYS_INLINE vec swap_within(vec rows, unsigned distance, uint64_t low_halves)
{
    const vec is_upper = (vec)(((vec){EACH_LANE(LANE_NUMBER)} & distance) == 0);
    const vec partner = distance == 1   ? SHUFFLE(rows, rows, ACROSS_1)
                        : distance == 2 ? SHUFFLE(rows, rows, ACROSS_2)
                                        : SHUFFLE(rows, rows, ACROSS_4);
    const vec taken_up = is_upper & ~low_halves, taken_down = ~is_upper & low_halves;
    return (rows & ~(taken_up | taken_down)) | (partner << distance & taken_up) |
           (partner >> distance & taken_down);
}

/* Swaps the two off-diagonal quarters of the matrix, then of each quarter, and so on. */
static void transpose(const uint64_t *from, uint64_t *to)
{
    vec rows[BLOCK_SIDE / LANES];
    UNROLLED
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        rows[i] = load(from + i * LANES);
    UNROLLED
    for (int level = BLOCK_LEVEL - 1; level >= 0; level--) {
        const unsigned distance = 1U << level, apart = distance / LANES;
        const uint64_t low_halves = UINT64_MAX / ((UINT64_C(1) << distance) + 1);
        UNROLLED
        for (unsigned i = 0; i < COUNT_OF(rows); i++) {
            if (apart == 0) {
                rows[i] = swap_within(rows[i], distance, low_halves);
            } else if ((i & apart) == 0) {
                const vec swapped = (rows[i] >> distance ^ rows[i + apart]) & low_halves;
                rows[i] ^= swapped << distance;
                rows[i + apart] ^= swapped;
            }
        }
    }
    UNROLLED
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        store(to + i * LANES, rows[i]);
}

const struct row_kernel EXPORTED(rows_) = {LANES, step, fill_sides, count, transpose};
