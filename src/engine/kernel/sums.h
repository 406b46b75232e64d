/* What a kernel needs to run a Larger than Life rule (see range/plan.c). */
#ifndef LIFE_ENGINE_KERNEL_SUMS_H
#define LIFE_ENGINE_KERNEL_SUMS_H

#include "rule/long_range.h"

/* A kernel reads and writes whole vectors, so a row of bytes needs this many after its end. */
enum { SUM_ROW_SLACK = 32 };

/* The directions in which prefix sums are kept. */
enum sum_direction { SUM_EAST, SUM_SOUTH_WEST, SUM_SOUTH, SUM_SOUTH_EAST, SUM_DIRECTIONS };

static inline struct point sum_step(enum sum_direction direction)
{
    return direction == SUM_EAST ? (struct point){1, 0}
                                 : (struct point){(int)direction - SUM_SOUTH, 1};
}

/* A straight line of cells of one weight. Its sum is the prefix sum at its last cell, less that at
 * the cell before its first. `x` counts from the left of the neighbourhood, `up` from its bottom.
 */
struct sum_run {
    struct run_end {
        int16_t x, up;
    } last, before;
    int16_t weight;
    uint8_t direction;
};

/* Together, these are the difference between a cell's sum and that of the cell above it. */
struct sum_runs {
    struct sum_run *at;
    size_t count, capacity; /* the count is even */
};

struct sum_plan {
    const struct long_range *rule;
    unsigned states;
    bool is_wide; /* sums need 32 bits, not 16 */
    bool uses[SUM_DIRECTIONS];
    struct sum_runs runs[2];                /* the second is for triangles that are upside down */
    struct sum_set births[2], survivals[2]; /* from an even and an odd generation */
};

/* One rectangle to advance by a generation. */
struct sum_task {
    size_t width, height;
    /* The rectangle with the rule's reach on all sides: its states, and their state_weights. If
     * the two pointers are equal, only state 1 counts. */
    const uint8_t *states, *values;
    size_t stride;
    uint8_t *next;
    size_t next_stride;
    unsigned parity;        /* of the generation */
    unsigned corner_parity; /* of x + y at the rectangle's top left cell */
    void *scratch;          /* sum_scratch_rows rows of sum_scratch_stride sums, aligned */
};

/* Prefix sums are kept for the rows of the neighbourhood, and for two more above it. */
static inline size_t sum_ring_rows(const struct sum_plan *plan)
{
    return 2 * (size_t)plan->rule->reach.y + 3;
}

/* A row of zeros, two rows of sums, and a ring of prefix sums for each direction in use. */
static inline size_t sum_scratch_rows(const struct sum_plan *plan)
{
    size_t rows = 3;
    for (enum sum_direction direction = 0; direction < SUM_DIRECTIONS; direction++)
        rows += plan->uses[direction] ? sum_ring_rows(plan) : 0;
    return rows;
}

/* A row starts with SUM_ROW_SLACK sums of padding, and ends with at least as many. */
static inline size_t sum_scratch_stride(const struct sum_plan *plan, size_t width)
{
    return ((width + 2 * (size_t)plan->rule->reach.x) / SUM_ROW_SLACK + 3) * SUM_ROW_SLACK;
}

typedef void sum_kernel(const struct sum_plan *plan, const struct sum_task *task);

#endif
