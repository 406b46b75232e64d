/* The inner loops of the dense engine. A vector's neighbours are whole vectors, so stepping needs
 * no shifts: it is the adder network and little else. */
#include "engine/kernel.h"
#include "engine/network.h"

/* What the compiler makes a loop of its own for. */
struct variant {
    enum network network;
    ptrdiff_t height; /* rows at a time: two share part of their column sums */
};

#define FOR_EACH_ROW(i)                                                                            \
    UNROLLED                                                                                       \
    for (ptrdiff_t i = 0; (i) < variant.height; (i)++)

/* What the sums around two rows have in common: a cell of each. */
struct stack {
    vec first, second;
};

static ALWAYS_INLINE struct stack stack_at(const uint64_t *cells, ptrdiff_t onward)
{
    return (struct stack){load(cells), load(cells + onward)};
}

/* The sum around row i, 0 or 1. */
static ALWAYS_INLINE struct sum column_sum(struct stack stack, const uint64_t *cells, ptrdiff_t i,
                                           ptrdiff_t onward)
{
    return add3(stack.first, stack.second, load(i == 0 ? cells - onward : cells + 2 * onward));
}

static ALWAYS_INLINE void column_sums(struct variant variant, const uint64_t *cells,
                                      ptrdiff_t onward, struct sum sums[2])
{
    const struct stack stack = stack_at(cells, onward);
    FOR_EACH_ROW (i)
        sums[i] = column_sum(stack, cells, i, onward);
}

/* For rules that cannot tell up from down. The order of the steps keeps two rows within sixteen
 * registers, or nearly. */
static ALWAYS_INLINE void step_along(struct variant variant, const struct circuit *circuit,
                                     uint64_t *row, ptrdiff_t onward, size_t columns)
{
    const size_t two = 2 * (size_t)LANES;
    struct sum before[2], left[2], right[2];
    column_sums(variant, row - LANES, onward, before);
    column_sums(variant, row, onward, left);
    for (size_t pairs = columns / 2; pairs > 0; pairs--, row += two) {
        column_sums(variant, row + LANES, onward, right);
        const struct stack stack = stack_at(row + two, onward);
        FOR_EACH_ROW (i) {
            uint64_t *first = row + i * onward, *second = first + LANES;
            store(first - onward,
                  fate(variant.network, circuit, left[i], right[i], before[i], load(first)));
            const struct sum after = column_sum(stack, row + two, i, onward);
            store(second - onward,
                  fate(variant.network, circuit, left[i], right[i], after, load(second)));
            before[i] = right[i];
            left[i] = after;
        }
    }
    if (columns % 2 == 0)
        return;
    column_sums(variant, row + LANES, onward, right);
    FOR_EACH_ROW (i) {
        uint64_t *last = row + i * onward;
        store(last - onward,
              fate(variant.network, circuit, left[i], right[i], before[i], load(last)));
    }
}

static ALWAYS_INLINE struct triple column_triple(const uint64_t *cells, size_t stride)
{
    return (struct triple){load(cells - stride), load(cells), load(cells + stride)};
}

/* This and the next keep the column behind them, because one of its cells is written over. */
static void step_partial_row(const struct circuit *circuit, uint64_t *restrict row,
                             ptrdiff_t onward, struct row_shape shape)
{
    struct triple behind = column_triple(row - LANES, shape.stride);
    for (const uint64_t *end = row + shape.columns * LANES; row < end; row += LANES) {
        const struct triple area[] = {behind, column_triple(row, shape.stride),
                                      column_triple(row + LANES, shape.stride)};
        store(row - onward, partial_fate(circuit, area));
        behind = area[1];
    }
}

static void step_general_row(const struct circuit *circuit, uint64_t *restrict row,
                             ptrdiff_t onward, struct row_shape shape)
{
    struct triple behind = column_triple(row - LANES, shape.stride);
    for (const uint64_t *end = row + shape.columns * LANES; row < end;
         row += (size_t)GENERAL_SPAN * LANES) {
        struct decoded decoded;
        struct sum sums[GENERAL_SPAN + 2];
        vec fates[GENERAL_SPAN];
        UNROLLED
        for (size_t i = 0; i < GENERAL_SPAN + 2; i++) {
            const struct triple triple =
                i == 0 ? behind : column_triple(row + (i - 1) * LANES, shape.stride);
            decode(&decoded, i, triple);
            sums[i] = add3(triple.first, triple.middle, triple.last);
            if (i >= 2) /* the middle sum is shared with the next fate or the last */
                fates[i - 2] = fate(NETWORK_GENERAL, circuit, sums[i - 1], sums[i - i % 2 * 2],
                                    sums[i - 2 + i % 2 * 2], load(row + (i - 2) * LANES));
        }
        behind = column_triple(row + (size_t)(GENERAL_SPAN - 1) * LANES, shape.stride);
        make_exceptions(circuit, BY_COLUMNS, &decoded, fates);
        UNROLLED
        for (size_t i = 0; i < GENERAL_SPAN; i++)
            store(row - onward + i * LANES, fates[i]);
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
static ALWAYS_INLINE void step_through(struct variant variant, const struct circuit *circuit,
                                       uint64_t *first, ptrdiff_t onward, struct row_shape shape,
                                       ptrdiff_t rows)
{
    for (ptrdiff_t done = 0; done + variant.height <= rows; done += variant.height) {
        uint64_t *row = first + done * onward;
        if (variant.network == NETWORK_PARTIAL)
            step_partial_row(circuit, row, onward, shape);
        else if (variant.network == NETWORK_GENERAL)
            step_general_row(circuit, row, onward, shape);
        else
            step_along(variant, circuit, row, onward, shape.columns);
        FOR_EACH_ROW (i)
            fill_sides(row + (i - 1) * onward, &shape);
    }
}

static void step(const struct circuits *circuits, unsigned parity, uint64_t *restrict first,
                 ptrdiff_t onward, const struct row_shape *shape, ptrdiff_t rows)
{
    const struct circuit *circuit = &circuits->from_parity[parity];
    if (circuits->network == NETWORK_LIFE) {
        step_through((struct variant){NETWORK_LIFE, 2}, circuit, first, onward, *shape, rows);
        step_through((struct variant){NETWORK_LIFE, 1}, circuit, first + (rows - 1) * onward,
                     onward, *shape, rows % 2);
    } else if (circuits->network == NETWORK_PARTIAL) {
        step_through((struct variant){NETWORK_PARTIAL, 1}, circuit, first, onward, *shape, rows);
    } else if (circuit->exception_count == 0) {
        step_through((struct variant){NETWORK_TOTALISTIC, 1}, circuit, first, onward, *shape, rows);
    } else {
        step_through((struct variant){NETWORK_GENERAL, 1}, circuit, first, onward, *shape, rows);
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
