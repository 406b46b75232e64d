/* Counts births and deaths by comparing each generation with a snapshot of the one before. */
#ifndef LIFE_SINK_CHANGES_H
#define LIFE_SINK_CHANGES_H

#include "pattern/block_list.h"

/* The owner sets the budgets of the two lists, and zeroes the rest. */
struct change_counter {
    uint128 births, deaths;
    struct block_list before, now;
    uint64_t population; /* of `now` */
};

/* Adds the births and deaths between the cells of the previous call and these. */
MUST_CHECK enum status changes_count(struct change_counter *changes, struct cells *cells,
                                     struct error *err);

/* Frees the snapshots and zeroes the counts. The counter can be used again. */
void changes_release(struct change_counter *changes);

#endif
