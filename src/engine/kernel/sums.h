/* What a kernel needs to run a Larger than Life rule (see range/plan.c). */
#ifndef LIFE_ENGINE_KERNEL_SUMS_H
#define LIFE_ENGINE_KERNEL_SUMS_H

#include "rule/long_range.h"

/* A kernel reads and writes whole vectors, so a row of bytes needs this many after its end. */
enum { SUM_ROW_SLACK = 64 };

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
    /* The neighbourhood is a full square of weight 1, sums are not wide, and no run is needed. */
    bool is_square;
    bool uses[SUM_DIRECTIONS];
    struct sum_runs runs[2];                /* the second is for triangles that are upside down */
    struct sum_set births[2], survivals[2]; /* from an even and an odd generation */
};

/* Cells to copy into the rectangle `part` of a task's window. */
struct sum_input {
    const uint8_t *cells;
    size_t stride;
    struct rect part;
};

/* Each axis of a window is cut at most six times, by the edges of sectors and of a torus. */
enum { MAX_SUM_INPUTS = 7 * 7 };

/* One rectangle to advance by a generation. Its window is that rectangle with the rule's reach on
 * all sides, and has its corner at 0,0. The window is dead where no input covers it. */
struct sum_task {
    size_t width, height;
    struct sum_input inputs[MAX_SUM_INPUTS];
    size_t input_count;
    uint8_t *next;
    size_t next_stride;
    unsigned parity;        /* of the generation */
    unsigned corner_parity; /* of x + y at the rectangle's top left cell */
    void *scratch;          /* sum_scratch_size bytes, aligned to a cache line */
};

/* A ring keeps the rows of the neighbourhood, and two more above it. */
static inline size_t sum_ring_rows(const struct sum_plan *plan)
{
    return 2 * (size_t)plan->rule->reach.y + 3;
}

/* A row starts with SUM_ROW_SLACK items of padding, and ends with at least as many. */
static inline size_t sum_scratch_stride(const struct sum_plan *plan, size_t width)
{
    return ((width + 2 * (size_t)plan->rule->reach.x) / SUM_ROW_SLACK + 3) * SUM_ROW_SLACK;
}

/* For struct scratch in running_sums.h. */
static inline size_t sum_scratch_size(const struct sum_plan *plan, size_t width)
{
    size_t sum_rows = 3;
    for (enum sum_direction direction = 0; direction < SUM_DIRECTIONS; direction++)
        sum_rows += plan->uses[direction] ? sum_ring_rows(plan) : 0;
    const size_t sum_size = plan->is_wide ? sizeof(uint32_t) : sizeof(uint16_t);
    return (sum_rows * sum_size + 1 + sum_ring_rows(plan)) * sum_scratch_stride(plan, width);
}

typedef void sum_kernel(const struct sum_plan *plan, const struct sum_task *task);

#endif
