/* Advances a rectangle under a Larger than Life rule, a row at a time. Each new row of cells is
 * added to the prefix sums, the plan's runs bring the sums of the row above up to date, and those
 * decide the next states. A square neighbourhood has a shorter way: see step_square. Sums have
 * SUM_BITS bits and may wrap around: only their final values must fit. */
#include "engine/kernel/kernel.h"
#include "engine/kernel/vector.h"

#if SUM_BITS == 16
typedef uint16_t sum;
#define STEP EXPORTED(sums16_)
#else
typedef uint32_t sum;
#define STEP EXPORTED(sums32_)
#endif

#define SUMS (VECTOR_BYTES * 8 / SUM_BITS)

typedef sum sum_vec __attribute__((vector_size(VECTOR_BYTES)));
typedef sum_vec unaligned_sums __attribute__((aligned(sizeof(sum)), may_alias));
typedef uint8_t full_bytes __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
typedef uint8_t cell_vec __attribute__((vector_size(SUMS), aligned(1), may_alias));

#define EACH_OF_2(f, n, i) f(n, i), f(n, (i) + 1)
#define EACH_OF_4(f, n, i) EACH_OF_2(f, n, i), EACH_OF_2(f, n, (i) + 2)
#define EACH_OF_8(f, n, i) EACH_OF_4(f, n, i), EACH_OF_4(f, n, (i) + 4)
#define EACH_OF_16(f, n, i) EACH_OF_8(f, n, i), EACH_OF_8(f, n, (i) + 8)
#define EACH_OF_32(f, n, i) EACH_OF_16(f, n, i), EACH_OF_16(f, n, (i) + 16)
#if SUMS == 2
#define EACH_SUM(f, n) EACH_OF_2(f, n, 0)
#elif SUMS == 4
#define EACH_SUM(f, n) EACH_OF_4(f, n, 0)
#elif SUMS == 8
#define EACH_SUM(f, n) EACH_OF_8(f, n, 0)
#elif SUMS == 16
#define EACH_SUM(f, n) EACH_OF_16(f, n, 0)
#else
#define EACH_SUM(f, n) EACH_OF_32(f, n, 0)
#endif

/* Sum i of the result is sum source(n, i) of `sums`. */
#ifdef __clang__
#define PICK(sums, source, n) __builtin_shufflevector(sums, sums, EACH_SUM(source, n))
#else
#define PICK(sums, source, n) __builtin_shuffle(sums, (sum_vec){EACH_SUM(source, n)})
#endif
#define END_OF_GROUP(n, i) ((i) | ((n)-1))
#define TWO_LANES_BEFORE(i) ((LANES - 2 + (i)) & (2 * LANES - 1))
#define FOUR_LANES_BEFORE(i) ((LANES - 4 + (i)) & (2 * LANES - 1))
#define LAST_LANE(i) (LANES - 1)
#define PARITY(n, i) (((i) + (n)) % 2)

/* Shifts within each lane towards later addresses. */
#define LATER(lanes, bits)                                                                         \
    (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? (lanes) << (bits) : (lanes) >> (bits))

/* Cells are fetched this many rows early, so that the wait for memory overlaps the arithmetic. */
enum { PREFETCH_ROWS = 4, PREFETCH_STEP = 64 };

#define BYTES_AT(pointer) (*(full_bytes *)(pointer))
#define AT(pointer) (*(unaligned_sums *)(pointer))

/* Where the parts of the task's scratch are. Each pointer is to column 0 of a row. */
struct scratch {
    sum *zeros, *sums[2], *rings[SUM_DIRECTIONS];
    uint8_t *cells; /* a ring of the window's rows */
    uint8_t *bytes; /* one row: the weights of states, or the sums of a square's columns */
    size_t stride, ring_rows, window_width;
    bool has_gaps;             /* the inputs do not cover the whole window */
    size_t rows_added, newest; /* the newest row's place in the rings */
};

static ALWAYS_INLINE sum_vec load_cells(const uint8_t *cells)
{
    return __builtin_convertvector(*(const cell_vec *)cells, sum_vec);
}

/* Adds to each sum all those before it, and `carry`, which it then raises by their total. It works
 * within 64-bit lanes first, since shifts cost less than shuffles of narrow items. */
static ALWAYS_INLINE sum_vec prefix_sums(sum_vec sums, sum_vec *carry)
{
    if (SUM_BITS == 16)
        sums += (sum_vec)LATER((vec)sums, 16);
    sums += (sum_vec)LATER((vec)sums, 32);
    sum_vec totals = PICK(sums, END_OF_GROUP, 64 / SUM_BITS);
    sums += *carry - totals;
    totals += (sum_vec)SHUFFLE((vec){0}, (vec)totals, ONE_BEFORE);
    if (LANES > 2)
        totals += (sum_vec)SHUFFLE((vec){0}, (vec)totals, TWO_LANES_BEFORE);
    if (LANES > 4)
        totals += (sum_vec)SHUFFLE((vec){0}, (vec)totals, FOUR_LANES_BEFORE);
    *carry += (sum_vec)SHUFFLE((vec)totals, (vec)totals, LAST_LANE);
    return sums + totals;
}

/* The offset in a ring of the row that is `up` rows above the newest. */
static ALWAYS_INLINE size_t ring_offset(const struct scratch *scratch, size_t up)
{
    return (scratch->newest - up + (up > scratch->newest ? scratch->ring_rows : 0)) *
           scratch->stride;
}

/* Above the first row, prefix sums are all 0. */
static ALWAYS_INLINE sum *prefix_row(const struct scratch *scratch, size_t direction, size_t up)
{
    return up < scratch->rows_added ? scratch->rings[direction] + ring_offset(scratch, up)
                                    : scratch->zeros;
}

static ALWAYS_INLINE const uint8_t *cell_row(const struct scratch *scratch, size_t up)
{
    return up < scratch->rows_added ? scratch->cells + ring_offset(scratch, up)
                                    : (const uint8_t *)scratch->zeros;
}

/* Copies the next row of the window into the ring. */
static ALWAYS_INLINE void fetch_row(struct scratch *scratch, const struct sum_task *task)
{
    const int64_t y = (int64_t)scratch->rows_added++;
    scratch->newest = scratch->newest + 1 < scratch->ring_rows ? scratch->newest + 1 : 0;
    uint8_t *row = scratch->cells + ring_offset(scratch, 0);
    if (scratch->has_gaps)
        memset(row, 0, scratch->window_width);
    for (size_t i = 0; i < task->input_count; i++) {
        const struct sum_input *input = &task->inputs[i];
        if (y < input->part.top || y >= input->part.bottom)
            continue;
        const uint8_t *cells = input->cells + (size_t)(y - input->part.top) * input->stride;
        const size_t width = (size_t)rect_width(input->part);
        memcpy(row + input->part.left, cells, width);
        const size_t ahead =
            y + PREFETCH_ROWS < input->part.bottom ? PREFETCH_ROWS * input->stride : 0;
        for (size_t x = 0; x < width; x += PREFETCH_STEP)
            __builtin_prefetch(cells + ahead + x, 0, 2);
    }
}

static ALWAYS_INLINE sum_vec load_values(const uint8_t *values, bool only_ones)
{
    return only_ones ? (sum_vec)(load_cells(values) == 1) & 1 : load_cells(values);
}

static ALWAYS_INLINE void add_row(const struct scratch *scratch, const uint8_t *values,
                                  bool only_ones)
{
    const size_t width = scratch->window_width;
    for (enum sum_direction direction = 0; direction < SUM_DIRECTIONS; direction++) {
        if (!scratch->rings[direction])
            continue;
        sum *row = prefix_row(scratch, direction, 0);
        if (direction == SUM_EAST) {
            sum_vec carry = {0};
            for (size_t x = 0; x < width; x += SUMS)
                AT(row + x) = prefix_sums(load_values(values + x, only_ones), &carry);
            row[-1] = 0;
        } else {
            /* A line that enters from the side starts from whatever the padding holds. That is
             * harmless, since only differences along a line are used. */
            const sum *above = prefix_row(scratch, direction, 1) - sum_step(direction).x;
            for (size_t x = 0; x < width; x += SUMS)
                AT(row + x) = AT(above + x) + load_values(values + x, only_ones);
        }
    }
}

static ALWAYS_INLINE const sum *prefix_at(const struct scratch *scratch, const struct sum_run *run,
                                          struct run_end end)
{
    return prefix_row(scratch, run->direction, (size_t)end.up) + end.x;
}

/* Two runs at a time, to halve the loads and stores of the sums. */
static void add_runs(const struct scratch *scratch, const struct sum_runs *runs, sum *sums,
                     size_t width)
{
    for (const struct sum_run *a = runs->at; a < runs->at + runs->count; a += 2) {
        const struct sum_run *b = a + 1;
        const sum *a_last = prefix_at(scratch, a, a->last),
                  *a_before = prefix_at(scratch, a, a->before),
                  *b_last = prefix_at(scratch, b, b->last),
                  *b_before = prefix_at(scratch, b, b->before);
        const sum a_weight = (sum)a->weight, b_weight = (sum)b->weight;
        for (size_t x = 0; x < width; x += SUMS)
            AT(sums + x) += (AT(a_last + x) - AT(a_before + x)) * a_weight +
                            (AT(b_last + x) - AT(b_before + x)) * b_weight;
    }
}

/* An interval in the form that one comparison tests. */
struct sum_test {
    sum low, length;
};

static ALWAYS_INLINE struct sum_test test_for(struct sum_set set, size_t index)
{
    if (index >= set.count)
        return (struct sum_test){0};
    const struct sum_interval sums = set.at[index];
    return (struct sum_test){(sum)sums.low, (sum)((sum)sums.high - (sum)sums.low + 1)};
}

/* Tests each cell against the birth interval where `is_dead` is set, and else the other. */
static ALWAYS_INLINE sum_vec passes(sum_vec sums, sum_vec is_dead, struct sum_test birth,
                                    struct sum_test survival)
{
    const sum_vec low = (is_dead & (sum)(birth.low ^ survival.low)) ^ survival.low;
    const sum_vec length = (is_dead & (sum)(birth.length ^ survival.length)) ^ survival.length;
    return (sum_vec)(sums - low < length);
}

/* What decides the next states, in a form that stays in registers. */
struct decision {
    struct sum_set births, survivals;
    struct sum_test first_birth, first_survival;
    sum last_state;
};

static ALWAYS_INLINE struct decision decision_for(const struct sum_plan *plan, unsigned parity)
{
    return (struct decision){plan->births[parity], plan->survivals[parity],
                             test_for(plan->births[parity], 0),
                             test_for(plan->survivals[parity], 0), (sum)(plan->states - 1)};
}

/* Most rules are simple: two states, square cells, and at most one interval in each set. */
static ALWAYS_INLINE sum_vec next_states(const struct decision *rule, sum_vec state, sum_vec sums,
                                         bool is_simple)
{
    const sum_vec is_dead = is_simple ? state - 1 : (sum_vec)(state == 0);
    sum_vec lives = passes(sums, is_dead, rule->first_birth, rule->first_survival);
    if (is_simple)
        return lives & 1;
    for (size_t i = 1; i < max_size(rule->births.count, rule->survivals.count); i++)
        lives |= passes(sums, is_dead, test_for(rule->births, i), test_for(rule->survivals, i));
    lives &= (sum_vec)(state <= 1);
    return (lives & 1) | ((state + 1) & ~(lives | is_dead | (sum_vec)(state == rule->last_state)));
}

static ALWAYS_INLINE void add_cells(const struct sum_plan *plan, const struct scratch *scratch)
{
    const uint8_t *cells = cell_row(scratch, 0);
    if (plan->rule->weighs_states) {
        for (size_t x = 0; x < scratch->window_width; x++)
            scratch->bytes[x] = plan->rule->state_weights[cells[x]];
        add_row(scratch, scratch->bytes, false);
    } else if (plan->states > 2) {
        add_row(scratch, cells, true);
    } else {
        add_row(scratch, cells, false);
    }
}

static ALWAYS_INLINE void step_runs(const struct sum_plan *plan, const struct sum_task *task,
                                    struct scratch *scratch, bool is_simple)
{
    const struct long_range *rule = plan->rule;
    const struct decision decision = decision_for(plan, task->parity);
    const size_t width = task->width;
    const sum *upright = scratch->sums[0], *inverted = scratch->sums[rule->triangular];
    for (int64_t y = -2 * rule->reach.y; y < (int64_t)task->height; y++) {
        fetch_row(scratch, task);
        add_cells(plan, scratch);
        for (size_t i = 0; i <= rule->triangular; i++)
            add_runs(scratch, &plan->runs[i], scratch->sums[i], width);
        if (y < 0)
            continue;
        const uint8_t *states = cell_row(scratch, (size_t)rule->reach.y) + rule->reach.x;
        uint8_t *next = task->next + (size_t)y * task->next_stride;
        const sum_vec is_inverted =
            (sum_vec)((sum_vec){EACH_SUM(PARITY, 0)} != (sum)((task->corner_parity + y) % 2));
        for (size_t x = 0; x < width; x += SUMS) {
            sum_vec sums = AT(upright + x);
            if (!is_simple)
                sums ^= (sums ^ AT(inverted + x)) & is_inverted;
            *(cell_vec *)(next + x) = __builtin_convertvector(
                next_states(&decision, load_cells(states + x), sums, is_simple), cell_vec);
        }
    }
}

/* The bytes at even and at odd addresses, as 16-bit sums. */
static ALWAYS_INLINE sum_vec even_bytes(sum_vec pairs)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? pairs & 0xff : pairs >> 8;
}

static ALWAYS_INLINE sum_vec odd_bytes(sum_vec pairs)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? pairs >> 8 : pairs & 0xff;
}

static ALWAYS_INLINE sum_vec paired(sum_vec even, sum_vec odd)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? even | odd << 8 : even << 8 | odd;
}

/* Moves the square down by a row, for a vector of columns. */
static ALWAYS_INLINE void move_columns(uint8_t *columns, const uint8_t *entering,
                                       const uint8_t *leaving, bool is_simple)
{
    if (is_simple)
        BYTES_AT(columns) += BYTES_AT(entering) - BYTES_AT(leaving);
    else
        BYTES_AT(columns) += (full_bytes)((BYTES_AT(leaving) == 1) - (BYTES_AT(entering) == 1));
}

/* The sum of each column of a square fits in a byte. Prefix sums of those are kept apart for even
 * and odd columns, so that one scan serves twice as many cells, and no byte is moved to widen it.
 */
static ALWAYS_INLINE void step_square(const struct sum_plan *plan, const struct sum_task *task,
                                      struct scratch *scratch, bool is_simple)
{
    const struct decision decision = decision_for(plan, task->parity);
    const size_t range = (size_t)plan->rule->reach.x, width = task->width,
                 window_width = scratch->window_width;
    sum *before_even = scratch->sums[0], *before_odd = scratch->sums[1];
    uint8_t *columns = scratch->bytes;
    for (size_t y = 0; y < task->height + 2 * range; y++) {
        fetch_row(scratch, task);
        const uint8_t *entering = cell_row(scratch, 0), *leaving = cell_row(scratch, 2 * range + 1);
        for (size_t x = 0; x <= window_width; x += VECTOR_BYTES)
            move_columns(columns + x, entering + x, leaving + x, is_simple);
        if (y < 2 * range)
            continue;
        uint8_t *next = task->next + (y - 2 * range) * task->next_stride;
        sum_vec carry = {0};
        for (size_t x = 0; x <= window_width; x += VECTOR_BYTES) {
            const sum_vec pairs = (sum_vec)BYTES_AT(columns + x);
            const sum_vec sums =
                prefix_sums(even_bytes(pairs) + odd_bytes(pairs), &carry) - odd_bytes(pairs);
            AT(before_odd + x / 2) = sums;
            AT(before_even + x / 2) = sums - even_bytes(pairs);
            if (x < width)
                __builtin_prefetch(next + x, 1);
        }
        const uint8_t *states = cell_row(scratch, range) + range;
        for (size_t x = 0; x < width; x += VECTOR_BYTES) {
            const sum_vec pairs = (sum_vec)BYTES_AT(states + x);
            const sum_vec even = AT(before_odd + x / 2 + range) - AT(before_even + x / 2);
            const sum_vec odd = AT(before_even + x / 2 + range + 1) - AT(before_odd + x / 2);
            BYTES_AT(next + x) =
                (full_bytes)paired(next_states(&decision, even_bytes(pairs), even, is_simple),
                                   next_states(&decision, odd_bytes(pairs), odd, is_simple));
        }
    }
}

static ALWAYS_INLINE struct scratch prepare_scratch(const struct sum_plan *plan,
                                                    const struct sum_task *task)
{
    const size_t stride = sum_scratch_stride(plan, task->width);
    memset(task->scratch, 0, (1 + 3 * sizeof(sum)) * stride);
    uint8_t *bytes = (uint8_t *)task->scratch + SUM_ROW_SLACK;
    sum *row = (sum *)task->scratch + stride / sizeof(sum) + SUM_ROW_SLACK;
    struct scratch scratch = {.bytes = bytes,
                              .zeros = row,
                              .sums = {row + stride, row + 2 * stride},
                              .stride = stride,
                              .ring_rows = sum_ring_rows(plan),
                              .window_width = task->width + 2 * (size_t)plan->rule->reach.x};
    row += 3 * stride;
    for (enum sum_direction direction = 0; direction < SUM_DIRECTIONS; direction++) {
        if (plan->uses[direction]) {
            scratch.rings[direction] = row;
            row += scratch.ring_rows * stride;
        }
    }
    scratch.cells = (uint8_t *)(row - SUM_ROW_SLACK) + SUM_ROW_SLACK;
    size_t covered = 0;
    for (size_t i = 0; i < task->input_count; i++)
        covered += (size_t)(rect_width(task->inputs[i].part) * rect_height(task->inputs[i].part));
    scratch.has_gaps =
        covered < scratch.window_width * (task->height + 2 * (size_t)plan->rule->reach.y);
    return scratch;
}

sum_kernel STEP;

void STEP(const struct sum_plan *plan, const struct sum_task *task)
{
    struct scratch scratch = prepare_scratch(plan, task);
    const bool is_simple = plan->states == 2 && !plan->rule->triangular &&
                           plan->births[task->parity].count <= 1 &&
                           plan->survivals[task->parity].count <= 1;
    const bool is_square = SUM_BITS == 16 && plan->is_square;
    if (is_square && is_simple)
        step_square(plan, task, &scratch, true);
    else if (is_square)
        step_square(plan, task, &scratch, false);
    else if (is_simple)
        step_runs(plan, task, &scratch, true);
    else
        step_runs(plan, task, &scratch, false);
}
