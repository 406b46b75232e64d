/* Counts births and deaths by comparing each generation with a snapshot of the one before. */
#ifndef LIFE_SINK_CHANGES_H
#define LIFE_SINK_CHANGES_H

#include "pattern/cells.h"

struct snapshot {
    struct placed_block *blocks; /* in the order of cells_visit */
    size_t count, capacity;
    uint64_t population;
};

/* Starts zeroed, but for the budget. */
struct turnover {
    struct budget *budget;
    uint128 births, deaths;
    struct snapshot before, now;
};

/* Adds the changes since the cells that it saw last. */
MUST_CHECK enum status turnover_count(struct turnover *turnover, struct cells *cells,
                                      struct error *err);

/* Gives the snapshots' memory back; it may then be used again. */
void turnover_release(struct turnover *turnover);

#endif
