#include "engine/run.h"

#include "base/clock.h"

bool run_should_pause(struct run *run)
{
    if (!watch_lets_go_on(&run->watch, run->pattern->generation))
        run->stopped = true;
    return run->stopped || seconds_now() >= run->deadline;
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
