/* The inner loops of the dense engine. A vector's neighbours are whole vectors, so stepping needs
 * no shifts: it is the adder network and little else. */
#include "engine/kernel/kernel.h"
#include "engine/kernel/lookup.h"
#include "engine/kernel/plane_rows.h"

/* Compile-time parameters. Inlining makes a specialised loop for each combination. */
struct row_variant {
    enum network network;
    ptrdiff_t height; /* rows at a time: two share part of their column sums */
};

#define FOR_EACH_ROW(i)                                                                            \
    UNROLLED                                                                                       \
    for (ptrdiff_t i = 0; (i) < variant.height; (i)++)

/* For each row being stepped, the sum of a cell and the cells above and below it. */
struct column_sums {
    struct sum sums[2];
};

static ALWAYS_INLINE struct column_sums column_at(struct row_variant variant, const uint64_t *cells,
                                                  ptrdiff_t row_step)
{
    const vec first = load(cells), second = load(cells + row_step);
    struct column_sums column = {0};
    FOR_EACH_ROW (i)
        column.sums[i] =
            add3(first, second, load(i == 0 ? cells - row_step : cells + 2 * row_step));
    return column;
}

/* A position along a row, with the sums of the previous and the current column. */
struct row_cursor {
    uint64_t *cells;
    size_t columns_left;
    struct column_sums behind, own;
};

static ALWAYS_INLINE void step_in_groups(struct row_variant variant, const struct circuit *circuit,
                                         struct row_cursor *at, ptrdiff_t row_step, size_t group)
{
    for (; at->columns_left >= group; at->columns_left -= group) {
        UNROLLED
        for (size_t k = 0; k < group; k++, at->cells += LANES) {
            const struct column_sums ahead = column_at(variant, at->cells + LANES, row_step);
            FOR_EACH_ROW (i) {
                const struct line_sums area = {at->behind.sums[i], at->own.sums[i], ahead.sums[i],
                                               load(at->cells + i * row_step), k % 2};
                store(at->cells + (i - 1) * row_step, next_state(variant.network, circuit, area));
            }
            at->behind = at->own;
            at->own = ahead;
        }
    }
}

/* Totalistic rules are symmetric, so the sign of `row_step` does not affect the result. */
static ALWAYS_INLINE void step_totalistic_row(struct row_variant variant,
                                              const struct circuit *circuit, uint64_t *row,
                                              ptrdiff_t row_step, size_t columns)
{
    struct row_cursor at = {row, columns, column_at(variant, row - LANES, row_step),
                            column_at(variant, row, row_step)};
    /* Each column turns `ahead` into `own` and `own` into `behind`. Unrolling a group of columns
     * lets the compiler do that without moves between registers. */
    if (variant.network == NETWORK_LIFE)
        step_in_groups(variant, circuit, &at, row_step, 4);
    step_in_groups(variant, circuit, &at, row_step, 2);
    step_in_groups(variant, circuit, &at, row_step, 1);
}

static ALWAYS_INLINE struct triple column_triple(const uint64_t *cells, size_t stride)
{
    return (struct triple){load(cells - stride), load(cells), load(cells + stride)};
}

/* This function and the next keep the previous column in a variable, because storing its result has
 * overwritten one of its cells. */
static void step_partial_row(const struct circuit *circuit, uint64_t *restrict row,
                             ptrdiff_t row_step, struct row_shape shape)
{
    struct triple behind = column_triple(row - LANES, shape.stride);
    for (const uint64_t *end = row + shape.columns * LANES; row < end; row += LANES) {
        const struct triple area[] = {behind, column_triple(row, shape.stride),
                                      column_triple(row + LANES, shape.stride)};
        store(row - row_step, partial_next_state(circuit, area));
        behind = area[1];
    }
}

static void step_general_row(const struct circuit *circuit, uint64_t *restrict row,
                             ptrdiff_t row_step, struct row_shape shape)
{
    struct triple behind = column_triple(row - LANES, shape.stride);
    for (const uint64_t *end = row + shape.columns * LANES; row < end;
         row += (size_t)GENERAL_VECTORS * LANES) {
        struct decoded_triples decoded;
        struct sum sums[GENERAL_TRIPLES];
        vec next_states[GENERAL_VECTORS];
        UNROLLED
        for (size_t i = 0; i < GENERAL_TRIPLES; i++) {
            const struct triple triple =
                i == 0 ? behind : column_triple(row + (i - 1) * LANES, shape.stride);
            decode(&decoded.has_value[i], GENERAL_TRIPLES, triple);
            sums[i] = add3(triple.first, triple.middle, triple.last);
            if (i >= 2)
                next_states[i - 2] =
                    next_state(NETWORK_GENERAL, circuit,
                               (struct line_sums){sums[i - 2], sums[i - 1], sums[i],
                                                  load(row + (i - 2) * LANES), i % 2});
        }
        behind = column_triple(row + (size_t)(GENERAL_VECTORS - 1) * LANES, shape.stride);
        apply_exceptions(circuit, BY_COLUMNS, &decoded, next_states);
        UNROLLED
        for (size_t i = 0; i < GENERAL_VECTORS; i++)
            store(row - row_step + i * LANES, next_states[i]);
    }
}

static void step_lookup_row(const struct circuit *circuit, uint64_t *restrict row,
                            ptrdiff_t row_step, struct row_shape shape)
{
    const struct lookup_table *table = &circuit->tables[BY_COLUMNS];
    struct lookup_window window = {0};
    look_up(table, &window, column_triple(row - LANES, shape.stride));
    look_up(table, &window, column_triple(row, shape.stride));
    for (const uint64_t *end = row + shape.columns * LANES; row < end; row += LANES)
        store(row - row_step, look_up(table, &window, column_triple(row + LANES, shape.stride)));
}

#define LANE_NUMBER(i) (i)

/* A mask of the words whose subgrids are the nth from the left. */
static ALWAYS_INLINE vec nth_subgrids(const struct row_shape *shape, size_t n)
{
    return (vec)(((vec){EACH_LANE(LANE_NUMBER)} & (shape->across - 1)) == n);
}

/* A mask of the bits that hold cells, in a column where the rightmost subgrids use only `bits`. */
static ALWAYS_INLINE vec cell_mask(const struct row_shape *shape, unsigned bits)
{
    return ~nth_subgrids(shape, shape->across - 1) | low_bits(bits);
}

/* Fills the halo at both ends of a row. A load that is offset by some words gives each subgrid the
 * word of a subgrid beside it. */
static ALWAYS_INLINE void fill_sides(uint64_t *row, const struct row_shape *shape)
{
    const size_t to_rightmost = shape->across - 1;
    const vec leftmost = nth_subgrids(shape, 0), rightmost = nth_subgrids(shape, to_rightmost);
    const uint64_t wraps = shape->wraps;
    uint64_t *last = row + shape->last_column * LANES, *end = row + shape->columns * LANES;
    vec left = load(end - LANES) << 1 |
               (load(last + to_rightmost) >> shape->last_bit & (leftmost & wraps));
    vec right = load(row) >> 1;
    if (to_rightmost > 0) {
        left |= load(end - LANES - 1) >> 63 & ~leftmost;
        right |= load(row + 1) << 63 & ~rightmost;
    }
    const vec wrapped = (load(row - to_rightmost) & (rightmost & wraps)) << shape->last_bit;
    store(row - LANES, left);
    store(end, right);
    store(last + LANES, (load(last + LANES) & cell_mask(shape, shape->last_bit)) | wrapped);
}

/* Steps the rows from `first` on, variant.height at a time. Any remainder is left to the caller. */
static ALWAYS_INLINE void step_rows(struct row_variant variant, const struct circuit *circuit,
                                    uint64_t *first, ptrdiff_t row_step, struct row_shape shape,
                                    ptrdiff_t rows)
{
    for (ptrdiff_t done = 0; done + variant.height <= rows; done += variant.height) {
        uint64_t *row = first + done * row_step;
        if (variant.network == NETWORK_PARTIAL)
            step_partial_row(circuit, row, row_step, shape);
        else if (variant.network == NETWORK_GENERAL)
            step_general_row(circuit, row, row_step, shape);
        else if (variant.network == NETWORK_LOOKUP)
            step_lookup_row(circuit, row, row_step, shape);
        else
            step_totalistic_row(variant, circuit, row, row_step, shape.columns);
        FOR_EACH_ROW (i)
            fill_sides(row + (i - 1) * row_step, &shape);
    }
}

static void step(const struct circuits *circuits, unsigned parity, uint64_t *restrict first,
                 ptrdiff_t row_step, const struct row_shape *shape, ptrdiff_t rows)
{
    const struct circuit *circuit = &circuits->from_parity[parity];
    if (circuits->network == NETWORK_LIFE) {
        step_rows((struct row_variant){NETWORK_LIFE, 2}, circuit, first, row_step, *shape, rows);
        step_rows((struct row_variant){NETWORK_LIFE, 1}, circuit, first + (rows - 1) * row_step,
                  row_step, *shape, rows % 2);
    } else if (circuits->network == NETWORK_PARTIAL) {
        step_rows((struct row_variant){NETWORK_PARTIAL, 1}, circuit, first, row_step, *shape, rows);
    } else if (circuits->network == NETWORK_LOOKUP) {
        step_rows((struct row_variant){NETWORK_LOOKUP, 1}, circuit, first, row_step, *shape, rows);
    } else if (circuit->exception_count == 0) {
        step_rows((struct row_variant){NETWORK_TOTALISTIC, 1}, circuit, first, row_step, *shape,
                  rows);
    } else {
        step_rows((struct row_variant){NETWORK_GENERAL, 1}, circuit, first, row_step, *shape, rows);
    }
}

static void step_planes(const struct plane_rule *rule, uint64_t *first, ptrdiff_t row_step,
                        const struct row_shape *shape, ptrdiff_t rows, uint64_t *scratch)
{
    step_in_batches(rule, step, (struct plane_rows){first, row_step, rows, shape}, scratch);
}

/* A mask of a column's cells. The columns after that of the rightmost cell use one bit fewer. */
static ALWAYS_INLINE vec column_mask(const struct row_shape *shape, size_t column)
{
    return column <= shape->last_column ? cell_mask(shape, shape->last_bit + 1)
                                        : cell_mask(shape, shape->last_bit);
}

static ALWAYS_INLINE vec bit_counts(vec v)
{
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        v[i] = (lane)__builtin_popcountll(v[i]);
    return v;
}

enum { COUNTER_BITS = 4, ROWS_PER_CARRY = 1 << COUNTER_BITS };

/* Adds some rows of a column to a binary counter for each cell of a vector. Returns the carry. */
static ALWAYS_INLINE vec add_rows(vec digits[COUNTER_BITS], const uint64_t *cells,
                                  struct row_shape shape, int64_t rows, vec bits)
{
    vec carries[ROWS_PER_CARRY];
    UNROLLED
    for (size_t i = 0; i < ROWS_PER_CARRY; i++)
        carries[i] =
            (int64_t)i < rows ? occupied(cells + i * shape.stride, shape) & bits : (vec){0};
    UNROLLED
    for (size_t digit = 0; digit < COUNTER_BITS; digit++) {
        UNROLLED
        for (size_t i = 0; i < COUNT_OF(carries) >> (digit + 1); i++) {
            const struct sum sum = add3(carries[2 * i], carries[2 * i + 1], digits[digit]);
            digits[digit] = sum.ones;
            carries[i] = sum.twos;
        }
    }
    return carries[0];
}

/* A popcount of every word would cost more than a generation. So carry-save adders first reduce
 * each 16 vectors to one (the Harley-Seal method). */
static ALWAYS_INLINE vec count_rows(const uint64_t *first, struct row_shape shape, int64_t rows)
{
    vec total = {0}, digits[COUNTER_BITS] = {0};
    for (int64_t y = 0; y < rows; y += ROWS_PER_CARRY) {
        const uint64_t *cells = first + (size_t)y * shape.stride;
        for (size_t column = 0; column < shape.columns; column++, cells += LANES) {
            const vec bits = column_mask(&shape, column);
            total += bit_counts(add_rows(digits, cells, shape, rows - y, bits)) << COUNTER_BITS;
        }
    }
    UNROLLED
    for (size_t digit = 0; digit < COUNTER_BITS; digit++)
        total += bit_counts(digits[digit]) << digit;
    return total;
}

static void count(const uint64_t *first, const struct row_shape *shape, int64_t rows,
                  uint64_t *populations)
{
    store(populations, shape->planes == 1 ? count_rows(first, with_planes(shape, 1), rows)
                                          : count_rows(first, *shape, rows));
}

static void find_live_bits(const uint64_t *first, const struct row_shape *shape, struct rect part,
                           uint64_t *bits)
{
    vec found = {0};
    for (size_t column = (size_t)part.left; column < (size_t)part.right; column++) {
        vec any = {0};
        const uint64_t *cells = first + column * LANES;
        for (size_t at = (size_t)part.top * shape->stride; at < (size_t)part.bottom * shape->stride;
             at += shape->plane_stride)
            any |= load(cells + at);
        found |= any & column_mask(shape, column);
    }
    store(bits, found);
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

const struct row_kernel EXPORTED(rows_) = {LANES,      LOOKUP_COST, step,           step_planes,
                                           fill_sides, count,       find_live_bits, transpose};
