/* The inner loops of the dense engine. A column's neighbours are whole columns, so stepping needs
 * no shifts: it is the adder network and little else. */
#include "engine/kernel.h"
#include "engine/network.h"

/* Up to this many rows, a column ends before the processor has begun to fetch ahead in it. */
enum { SHORT_COLUMN = 48 };

/* What the compiler makes a loop of its own for. */
struct variant {
    enum network network;
    size_t width; /* columns at a time: two share part of their row sums */
    bool fetch_next;
};

#define FOR_EACH_COLUMN(i)                                                                         \
    UNROLLED                                                                                       \
    for (size_t i = 0; (i) < variant.width; (i)++)

/* The sum around column i, 0 or 1. Both start from the same two cells, which is done once. */
static ALWAYS_INLINE struct sum row_sum(const uint64_t *cells, size_t i, size_t stride)
{
    return add3(load(cells), load(cells + stride),
                load(i == 0 ? cells - stride : cells + 2 * stride));
}

/* The order of the steps keeps two columns within sixteen registers. */
static ALWAYS_INLINE void step_down(struct variant variant, const struct circuit *circuit,
                                    const uint64_t *restrict from, uint64_t *restrict to,
                                    struct strip strip)
{
    const size_t stride = strip.stride, two_rows = 2 * (size_t)LANES;
    struct sum above[2], upper[2], lower[2];
    FOR_EACH_COLUMN (i) {
        above[i] = row_sum(from - LANES, i, stride);
        upper[i] = row_sum(from, i, stride);
    }
    for (size_t pairs = strip.rows / 2; pairs > 0; pairs--, from += two_rows, to += two_rows) {
        FOR_EACH_COLUMN (i) {
            lower[i] = row_sum(from + LANES, i, stride);
            if (variant.fetch_next) {
                __builtin_prefetch(from + (i + 3) * stride);
                __builtin_prefetch(to + (i + 2) * stride);
            }
        }
        FOR_EACH_COLUMN (i) {
            const size_t first = i * stride, second = first + LANES;
            store(to + first,
                  fate(variant.network, circuit, upper[i], lower[i], above[i], load(from + first)));
            const struct sum below = row_sum(from + two_rows, i, stride);
            store(to + second,
                  fate(variant.network, circuit, upper[i], lower[i], below, load(from + second)));
            above[i] = lower[i];
            upper[i] = below;
        }
    }
    if (strip.rows % 2 == 0)
        return;
    FOR_EACH_COLUMN (i)
        store(to + i * stride,
              fate(variant.network, circuit, upper[i], row_sum(from + LANES, i, stride), above[i],
                   load(from + i * stride)));
}

static void step_general_column(const struct circuit *circuit, const uint64_t *from, uint64_t *to,
                                struct strip strip)
{
    for (size_t first = 0; first < strip.rows; first += GENERAL_ROWS) {
        vec inputs[GENERAL_INPUTS], fates[GENERAL_ROWS];
        UNROLLED
        for (size_t row = 0; row < GENERAL_ROWS + 2; row++) {
            const uint64_t *cells = from - LANES + min_size(first + row, strip.rows + 1) * LANES;
            inputs[3 * row] = load(cells - strip.stride);
            inputs[3 * row + 1] = load(cells);
            inputs[3 * row + 2] = load(cells + strip.stride);
        }
        general_fates(circuit, inputs, fates);
        UNROLLED
        for (size_t row = 0; row < GENERAL_ROWS; row++)
            if (first + row < strip.rows)
                store(to + (first + row) * LANES, fates[row]);
    }
}

/* Steps the columns from `first` on, as far as the variant's width goes into them. */
static ALWAYS_INLINE void step_across(struct variant variant, const struct circuit *circuit,
                                      const uint64_t *from, uint64_t *to, struct strip strip,
                                      size_t first)
{
    for (size_t column = first; column + variant.width <= strip.columns; column += variant.width) {
        const size_t at = column * strip.stride;
        FOR_EACH_COLUMN (i)
            __builtin_prefetch(to + at + i * strip.stride + strip.ahead, 0, 2);
        if (variant.network == NETWORK_GENERAL)
            step_general_column(circuit, from + at, to + at, strip);
        else
            step_down(variant, circuit, from + at, to + at, strip);
    }
}

static void step(const struct circuits *circuits, unsigned parity, const uint64_t *restrict from,
                 uint64_t *restrict to, struct strip strip)
{
    const struct circuit *circuit = &circuits->from_parity[parity];
    if (circuits->network == NETWORK_GENERAL) {
        step_across((struct variant){NETWORK_GENERAL, 1, false}, circuit, from, to, strip, 0);
    } else if (circuits->network == NETWORK_TOTALISTIC) {
        step_across((struct variant){NETWORK_TOTALISTIC, 1, false}, circuit, from, to, strip, 0);
    } else {
        if (strip.rows <= SHORT_COLUMN)
            step_across((struct variant){NETWORK_LIFE, 2, true}, circuit, from, to, strip, 0);
        else
            step_across((struct variant){NETWORK_LIFE, 2, false}, circuit, from, to, strip, 0);
        step_across((struct variant){NETWORK_LIFE, 1, false}, circuit, from, to, strip,
                    strip.columns / 2 * 2);
    }
}

static void join_ends(uint64_t *words, struct strip strip)
{
    uint64_t *last_column = words + (strip.columns - 1) * strip.stride;
    for (size_t at = 0; at < strip.rows * LANES; at += LANES) {
        const vec first = load(words + at), last = load(last_column + at);
        store(words - strip.stride + at, last << 1 | previous_lanes(last, last) >> 63);
        store(last_column + strip.stride + at, first >> 1 | next_lanes(first, first) << 63);
    }
}

static uint64_t count(const uint64_t *column, size_t rows, uint64_t *mask)
{
    uint64_t population = 0;
    vec any = {0};
    for (const uint64_t *row = column; row < column + rows * LANES; row += LANES) {
        any |= load(row);
        UNROLLED
        for (size_t i = 0; i < LANES; i++)
            population += (uint64_t)__builtin_popcountll(row[i] & mask[i]);
    }
    store(mask, load(mask) & any);
    return population;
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

const struct column_kernel EXPORTED(columns_) = {LANES, step, join_ends, count, transpose};
