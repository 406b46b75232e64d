/* The inner loops of the dense engine. A vector's neighbours are whole vectors, so stepping needs
 * no shifts: it is the adder network and little else. */
#include "engine/kernel/kernel.h"
#include "engine/kernel/network.h"

/* What the compiler makes a loop of its own for. */
struct variant {
    enum network network;
    ptrdiff_t height; /* rows at a time: two share part of their column sums */
};

#define FOR_EACH_ROW(i)                                                                            \
    UNROLLED                                                                                       \
    for (ptrdiff_t i = 0; (i) < variant.height; (i)++)

/* The sums around the cells of one column. */
struct column {
    struct sum sums[2];
};

static ALWAYS_INLINE struct column column_at(struct variant variant, const uint64_t *cells,
                                             ptrdiff_t onward)
{
    const vec first = load(cells), second = load(cells + onward);
    struct column column = {0};
    FOR_EACH_ROW (i)
        column.sums[i] = add3(first, second, load(i == 0 ? cells - onward : cells + 2 * onward));
    return column;
}

/* A place along a row, with the sums that are known there. */
struct cursor {
    uint64_t *cells;
    size_t columns_left;
    struct column behind, own;
};

static ALWAYS_INLINE void step_in_groups(struct variant variant, const struct circuit *circuit,
                                         struct cursor *at, ptrdiff_t onward, size_t group)
{
    for (; at->columns_left >= group; at->columns_left -= group) {
        UNROLLED
        for (size_t k = 0; k < group; k++, at->cells += LANES) {
            const struct column ahead = column_at(variant, at->cells + LANES, onward);
            FOR_EACH_ROW (i) {
                const struct area area = {at->behind.sums[i], at->own.sums[i], ahead.sums[i],
                                          load(at->cells + i * onward), k % 2};
                store(at->cells + (i - 1) * onward, fate(variant.network, circuit, area));
            }
            at->behind = at->own;
            at->own = ahead;
        }
    }
}

/* For rules that cannot tell up from down. */
static ALWAYS_INLINE void step_along(struct variant variant, const struct circuit *circuit,
                                     uint64_t *row, ptrdiff_t onward, size_t columns)
{
    struct cursor at = {row, columns, column_at(variant, row - LANES, onward),
                        column_at(variant, row, onward)};
    /* Within a group, sums change roles without changing registers. */
    if (variant.network == NETWORK_LIFE)
        step_in_groups(variant, circuit, &at, onward, 4);
    step_in_groups(variant, circuit, &at, onward, 2);
    step_in_groups(variant, circuit, &at, onward, 1);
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
            if (i >= 2)
                fates[i - 2] = fate(NETWORK_GENERAL, circuit,
                                    (struct area){sums[i - 2], sums[i - 1], sums[i],
                                                  load(row + (i - 2) * LANES), i % 2});
        }
        behind = column_triple(row + (size_t)(GENERAL_SPAN - 1) * LANES, shape.stride);
        make_exceptions(circuit, BY_COLUMNS, &decoded, fates);
        UNROLLED
        for (size_t i = 0; i < GENERAL_SPAN; i++)
            store(row - onward + i * LANES, fates[i]);
    }
}

#define LANE_NUMBER(i) (i)

/* All ones in the words of the panels that are the nth from the left. */
static ALWAYS_INLINE vec nth_panels(const struct row_shape *shape, size_t n)
{
    return (vec)(((vec){EACH_LANE(LANE_NUMBER)} & (shape->abreast - 1)) == n);
}

/* The lanes that hold cells, in a column where the rightmost panels have `lanes` of them. */
static ALWAYS_INLINE vec inside(const struct row_shape *shape, unsigned lanes)
{
    return ~nth_panels(shape, shape->abreast - 1) | low_bits(lanes);
}

/* A load that is some words off brings each panel the word of another. */
static ALWAYS_INLINE void fill_sides(uint64_t *row, const struct row_shape *shape)
{
    const size_t far = shape->abreast - 1;
    const vec leftmost = nth_panels(shape, 0), rightmost = nth_panels(shape, far);
    const uint64_t wraps = shape->wraps;
    uint64_t *last = row + shape->last_column * LANES, *end = row + shape->columns * LANES;
    vec left = load(end - LANES) << 1 | (load(last + far) >> shape->last_lane & (leftmost & wraps));
    vec right = load(row) >> 1;
    if (far > 0) {
        left |= load(end - LANES - 1) >> 63 & ~leftmost;
        right |= load(row + 1) << 63 & ~rightmost;
    }
    const vec wrapped = (load(row - far) & (rightmost & wraps)) << shape->last_lane;
    store(row - LANES, left);
    store(end, right);
    store(last + LANES, (load(last + LANES) & inside(shape, shape->last_lane)) | wrapped);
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

/* The columns after that of the rightmost cell have one lane fewer. */
static ALWAYS_INLINE vec inside_column(const struct row_shape *shape, size_t column)
{
    return column <= shape->last_column ? inside(shape, shape->last_lane + 1)
                                        : inside(shape, shape->last_lane);
}

static ALWAYS_INLINE vec bit_counts(vec v)
{
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        v[i] = (lane)__builtin_popcountll(v[i]);
    return v;
}

enum { DIGITS = 4, ROWS_PER_CARRY = 1 << DIGITS };

/* Adds some rows of a column to a binary counter for each cell of a vector. Returns the carry. */
static ALWAYS_INLINE vec add_rows(vec digits[DIGITS], const uint64_t *cells, size_t stride,
                                  int64_t rows, vec lanes)
{
    vec carries[ROWS_PER_CARRY];
    UNROLLED
    for (size_t i = 0; i < ROWS_PER_CARRY; i++)
        carries[i] = (int64_t)i < rows ? load(cells + i * stride) & lanes : (vec){0};
    UNROLLED
    for (size_t digit = 0; digit < DIGITS; digit++) {
        UNROLLED
        for (size_t i = 0; i < COUNT_OF(carries) >> (digit + 1); i++) {
            const struct sum sum = add3(carries[2 * i], carries[2 * i + 1], digits[digit]);
            digits[digit] = sum.ones;
            carries[i] = sum.twos;
        }
    }
    return carries[0];
}

/* Counting bits goes word by word, and costs more than a generation. So adders do most of it. */
static void count(const uint64_t *first, const struct row_shape *shape, int64_t rows,
                  uint64_t *populations)
{
    vec total = {0}, digits[DIGITS] = {0};
    for (int64_t y = 0; y < rows; y += ROWS_PER_CARRY) {
        const uint64_t *cells = first + (size_t)y * shape->stride;
        for (size_t column = 0; column < shape->columns; column++, cells += LANES) {
            const vec lanes = inside_column(shape, column);
            total += bit_counts(add_rows(digits, cells, shape->stride, rows - y, lanes)) << DIGITS;
        }
    }
    UNROLLED
    for (size_t digit = 0; digit < DIGITS; digit++)
        total += bit_counts(digits[digit]) << digit;
    store(populations, total);
}

static void find_lanes(const uint64_t *first, const struct row_shape *shape, struct rect part,
                       uint64_t *lanes)
{
    vec found = {0};
    for (size_t column = (size_t)part.left; column < (size_t)part.right; column++) {
        vec any = {0};
        for (size_t y = (size_t)part.top; y < (size_t)part.bottom; y++)
            any |= load(first + y * shape->stride + column * LANES);
        found |= any & inside_column(shape, column);
    }
    store(lanes, found);
}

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

const struct row_kernel EXPORTED(rows_) = {LANES, step, fill_sides, count, find_lanes, transpose};
