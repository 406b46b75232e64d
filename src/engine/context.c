#include "engine/context.h"

#include "base/clock.h"

enum { BLOCKS_BETWEEN_PAUSES = 256 };

bool run_should_pause(struct run *run)
{
    if (!watch_lets_go_on(&run->watch, run->pattern->generation))
        run->stopped = true;
    return run->stopped || seconds_now() >= run->deadline;
}

struct watched_visit {
    const struct run *run;
    block_visitor *visitor;
    void *context;
    size_t blocks;
};

static enum status visit_block(void *context, struct point corner, const struct block *block,
                               struct error *err)
{
    struct watched_visit *visit = context;
    if (++visit->blocks % BLOCKS_BETWEEN_PAUSES == 0 &&
        !watch_lets_go_on(&visit->run->watch, visit->run->pattern->generation))
        return STATUS_STOPPED;
    return visit->visitor(visit->context, corner, block, err);
}

static enum status visit_watched(struct cells *cells, struct rect window, block_visitor *visitor,
                                 void *context, struct error *err)
{
    struct watched_visit visit = {((struct watched_cells *)cells)->run, visitor, context, 0};
    struct cells *inner = visit.run->pattern->cells;
    return inner->ops->visit(inner, window, visit_block, &visit, err);
}

struct watched_cells run_watched_cells(const struct run *run)
{
    static const struct cells_ops ops = {.visit = visit_watched};
    return (struct watched_cells){{&ops}, run};
}

struct leaf run_foresee(const struct run *run, const uint32_t rows[SQUARE_SIDE],
                        unsigned generations)
{
    struct leaf leaves[4] = {0}, middle;
    for (unsigned y = 0; y < SQUARE_SIDE; y++) {
        struct leaf *west = &leaves[y < LEAF_SIDE ? 0 : 2];
        leaf_add_row(west, y % LEAF_SIDE, (uint16_t)rows[y]);
        leaf_add_row(west + 1, y % LEAF_SIDE, (uint16_t)(rows[y] >> LEAF_SIDE));
    }
    const struct leaf *const quadrants[] = {&leaves[0], &leaves[1], &leaves[2], &leaves[3]};
    run->kernel->squares->step_leaves(&run->circuits, run_parity(run), generations, quadrants,
                                      &middle);
    return middle;
}
