/* A log of a soup's run on the fast path, from which an earlier generation can be had without
 * running the soup again. After each advance it copies the tiles that were stepped, and the cells
 * of the ships that are out of the arena. */
#ifndef LIFE_ANALYSIS_CENSUS_SOUP_HISTORY_H
#define LIFE_ANALYSIS_CENSUS_SOUP_HISTORY_H

#include "analysis/census/lone_ships.h"

struct soup_history;

/* On failure *out is NULL. */
MUST_CHECK enum status soup_history_new(struct soup_history **out, struct budget *budget,
                                        struct error *err);

/* Accepts NULL. */
void soup_history_free(struct soup_history *history);

void soup_history_clear(struct soup_history *history);

/* Call this after every advance of the ships' arena, which must note the tiles that it steps. A log
 * that grows too long is dropped, and stays empty until it is cleared. */
MUST_CHECK enum status soup_history_record(struct soup_history *history,
                                           const struct lone_ships *ships, struct error *err);

/* Of the latest advance in the log; 0 if the log is empty. */
int64_t soup_history_generation(const struct soup_history *history);

/* Forgets the latest advance, and returns the change in the population. */
int64_t soup_history_undo(struct soup_history *history);

/* The whole pattern at the latest advance in the log. On failure *out is NULL. */
MUST_CHECK enum status soup_history_cells(struct cells **out, const struct soup_history *history,
                                          struct error *err);

#endif
