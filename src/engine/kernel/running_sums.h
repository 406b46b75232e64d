/* Advances a rectangle under a Larger than Life rule, a row at a time. Each new row of cells is
 * added to the prefix sums, the plan's runs bring the sums of the row above up to date, and those
 * decide the next states. Sums have SUM_BITS bits and may wrap around: only their final values
 * must fit. */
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

/* Lane i of the result is lane source(n, i) of `sums`, or 0 from SUMS up. */
#ifdef __clang__
#define PICK(sums, source, n) __builtin_shufflevector(sums, (sum_vec){0}, EACH_SUM(source, n))
#else
#define PICK(sums, source, n) __builtin_shuffle(sums, (sum_vec){0}, (sum_vec){EACH_SUM(source, n)})
#endif
#define EARLIER_BY(n, i) ((i) < (n) ? SUMS + (i) : (i) - (n))
#define ALWAYS(n, i) (n)
#define PARITY(n, i) (((i) + (n)) % 2)

#define AT(pointer) (*(unaligned_sums *)(pointer))

/* Where the parts of the task's scratch are. Each pointer is to column 0 of a row. */
struct scratch {
    sum *zeros, *sums[2], *rings[SUM_DIRECTIONS];
    size_t stride, ring_rows;
    size_t rows_added, newest; /* the newest row's place in the rings */
};

static ALWAYS_INLINE sum_vec load_cells(const uint8_t *cells)
{
    return __builtin_convertvector(*(const cell_vec *)cells, sum_vec);
}

static ALWAYS_INLINE sum_vec prefix_sums(sum_vec sums)
{
    sums += PICK(sums, EARLIER_BY, 1);
    if (SUMS > 2)
        sums += PICK(sums, EARLIER_BY, 2);
    if (SUMS > 4)
        sums += PICK(sums, EARLIER_BY, 4);
    if (SUMS > 8)
        sums += PICK(sums, EARLIER_BY, 8);
    if (SUMS > 16)
        sums += PICK(sums, EARLIER_BY, 16);
    return sums;
}

/* The prefix sums `up` rows above the newest. Above the first row they are all 0. */
static ALWAYS_INLINE sum *prefix_row(const struct scratch *scratch, size_t direction, size_t up)
{
    if (up >= scratch->rows_added)
        return scratch->zeros;
    const size_t place = scratch->newest - up + (up > scratch->newest ? scratch->ring_rows : 0);
    return scratch->rings[direction] + place * scratch->stride;
}

static ALWAYS_INLINE sum_vec load_values(const uint8_t *values, bool only_ones)
{
    return only_ones ? (sum_vec)(load_cells(values) == 1) & 1 : load_cells(values);
}

static ALWAYS_INLINE void add_row(struct scratch *scratch, const uint8_t *values, size_t width,
                                  bool only_ones)
{
    scratch->rows_added++;
    scratch->newest = scratch->newest + 1 < scratch->ring_rows ? scratch->newest + 1 : 0;
    for (enum sum_direction direction = 0; direction < SUM_DIRECTIONS; direction++) {
        if (!scratch->rings[direction])
            continue;
        sum *row = prefix_row(scratch, direction, 0);
        if (direction == SUM_EAST) {
            sum_vec carry = {0};
            for (size_t x = 0; x < width; x += SUMS) {
                const sum_vec sums = prefix_sums(load_values(values + x, only_ones));
                AT(row + x) = sums + carry;
                carry += PICK(sums, ALWAYS, SUMS - 1);
            }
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

/* Most rules are simple: two states, square cells, and at most one interval in each set. */
static ALWAYS_INLINE void decide_row(const struct sum_plan *plan, const struct sum_task *task,
                                     const struct scratch *scratch, size_t y, bool is_simple)
{
    const struct point reach = plan->rule->reach;
    const uint8_t *states = task->states + (y + (size_t)reach.y) * task->stride + reach.x;
    uint8_t *next = task->next + y * task->next_stride;
    const struct sum_set births = plan->births[task->parity],
                         survivals = plan->survivals[task->parity];
    const struct sum_test birth = test_for(births, 0), survival = test_for(survivals, 0);
    const size_t intervals = is_simple ? 1 : max_size(births.count, survivals.count);
    const sum *upright = scratch->sums[0], *inverted = scratch->sums[plan->rule->triangular];
    const sum_vec is_inverted =
        (sum_vec)((sum_vec){EACH_SUM(PARITY, 0)} != (sum)((task->corner_parity + y) % 2));
    const sum last_state = (sum)(plan->states - 1);
    for (size_t x = 0, width = task->width; x < width; x += SUMS) {
        const sum_vec state = load_cells(states + x);
        const sum_vec is_dead = is_simple ? state - 1 : (sum_vec)(state == 0);
        sum_vec sums = AT(upright + x);
        if (!is_simple)
            sums ^= (sums ^ AT(inverted + x)) & is_inverted;
        sum_vec lives = passes(sums, is_dead, birth, survival);
        for (size_t i = 1; i < intervals; i++)
            lives |= passes(sums, is_dead, test_for(births, i), test_for(survivals, i));
        sum_vec result = lives & 1;
        if (!is_simple) {
            lives &= (sum_vec)(state <= 1);
            result =
                (lives & 1) | ((state + 1) & ~(lives | is_dead | (sum_vec)(state == last_state)));
        }
        *(cell_vec *)(next + x) = __builtin_convertvector(result, cell_vec);
    }
}

static struct scratch prepare_scratch(const struct sum_plan *plan, const struct sum_task *task)
{
    const size_t stride = sum_scratch_stride(plan, task->width);
    memset(task->scratch, 0, 3 * stride * sizeof(sum));
    sum *row = (sum *)task->scratch + SUM_ROW_SLACK;
    struct scratch scratch = {.zeros = row,
                              .sums = {row + stride, row + 2 * stride},
                              .stride = stride,
                              .ring_rows = sum_ring_rows(plan)};
    row += 3 * stride;
    for (enum sum_direction direction = 0; direction < SUM_DIRECTIONS; direction++) {
        if (plan->uses[direction]) {
            scratch.rings[direction] = row;
            row += scratch.ring_rows * stride;
        }
    }
    return scratch;
}

sum_kernel STEP;

void STEP(const struct sum_plan *plan, const struct sum_task *task)
{
    const struct long_range *rule = plan->rule;
    struct scratch scratch = prepare_scratch(plan, task);
    const size_t extra_rows = 2 * (size_t)rule->reach.y;
    const size_t full_width = task->width + 2 * (size_t)rule->reach.x;
    const bool is_simple = plan->states == 2 && !rule->triangular &&
                           plan->births[task->parity].count <= 1 &&
                           plan->survivals[task->parity].count <= 1;
    for (size_t y = 0; y < task->height + extra_rows; y++) {
        if (plan->states > 2 && task->values == task->states)
            add_row(&scratch, task->values + y * task->stride, full_width, true);
        else
            add_row(&scratch, task->values + y * task->stride, full_width, false);
        for (size_t i = 0; i <= rule->triangular; i++)
            add_runs(&scratch, &plan->runs[i], scratch.sums[i], task->width);
        if (y >= extra_rows && is_simple)
            decide_row(plan, task, &scratch, y - extra_rows, true);
        else if (y >= extra_rows)
            decide_row(plan, task, &scratch, y - extra_rows, false);
    }
}
