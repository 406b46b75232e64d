/* The inner loops of the dense engine. A column's neighbours are whole columns, so stepping needs
 * no shifts: it is the adder network and little else. */
#include "engine/kernel.h"
#include "engine/network.h"

static ALWAYS_INLINE struct sum row_sum(const uint64_t *cells, size_t stride)
{
    return add3(load(cells - stride), load(cells + stride), load(cells));
}

static ALWAYS_INLINE void step_column(enum network network, const struct circuit *circuit,
                                      const uint64_t *from, uint64_t *to, struct strip strip)
{
    struct sum above = row_sum(from - LANES, strip.stride), upper = row_sum(from, strip.stride);
    _Pragma("GCC unroll 2") for (size_t pairs = strip.rows / 2; pairs > 0; pairs--)
    {
        const struct sum lower = row_sum(from + LANES, strip.stride);
        store(to, fate(network, circuit, upper, lower, above, load(from)));
        from += LANES;
        to += LANES;
        const struct sum below = row_sum(from + LANES, strip.stride);
        store(to, fate(network, circuit, upper, lower, below, load(from)));
        from += LANES;
        to += LANES;
        above = lower;
        upper = below;
    }
    if (strip.rows % 2)
        store(to, fate(network, circuit, upper, row_sum(from + LANES, strip.stride), above,
                       load(from)));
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

static void step(const struct circuits *circuits, unsigned parity, const uint64_t *from,
                 uint64_t *to, struct strip strip)
{
    const struct circuit *circuit = &circuits->from_parity[parity];
    for (size_t at = 0; at < strip.columns * strip.stride; at += strip.stride) {
        if (circuits->network == NETWORK_LIFE)
            step_column(NETWORK_LIFE, circuit, from + at, to + at, strip);
        else if (circuits->network == NETWORK_TOTALISTIC)
            step_column(NETWORK_TOTALISTIC, circuit, from + at, to + at, strip);
        else
            step_general_column(circuit, from + at, to + at, strip);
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
    memcpy(rows, from, sizeof rows);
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
    memcpy(to, rows, sizeof rows);
}

const struct column_kernel EXPORTED(columns_) = {LANES, step, join_ends, count, transpose};
