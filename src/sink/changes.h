/* Counts births and deaths by comparing each generation with a snapshot of the one before. */
#ifndef LIFE_SINK_CHANGES_H
#define LIFE_SINK_CHANGES_H

#include "pattern/cells.h"

struct block_snapshot {
    struct snapshot_block *blocks; /* in the order of cells_visit */
    size_t count, capacity;
    uint64_t population;
};

/* The owner sets `budget`, and zeroes the rest. */
struct change_counter {
    struct budget *budget;
    uint128 births, deaths;
    struct block_snapshot before, now;
};

/* Adds the births and deaths between the cells of the previous call and these. */
MUST_CHECK enum status changes_count(struct change_counter *changes, struct cells *cells,
                                     struct error *err);

/* Frees the snapshots and zeroes the counts. The counter can be used again. */
void changes_release(struct change_counter *changes);

#endif
