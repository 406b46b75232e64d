/* Finds the period and displacement of a pattern, or of a part of one. */
#ifndef LIFE_ANALYSIS_IDENTIFY_PERIOD_H
#define LIFE_ANALYSIS_IDENTIFY_PERIOD_H

#include "analysis/motion.h"
#include "engine/engine.h"

/* Finds the least period of all of `start`, or period 0 if there is none up to `max_period`. The
 * pattern may move along an unbounded axis or around a torus. `start` is not changed. */
MUST_CHECK enum status period_find(struct motion *found, const struct pattern *start,
                                   int64_t max_period, const struct engine_options *options,
                                   struct error *err);

/* The same, but it gives up once the population has halved or doubled, or the longer side has
 * passed `max_side`. It then lowers *max_period to the longest period that it has ruled out. */
MUST_CHECK enum status period_find_while_steady(struct motion *found, const struct pattern *start,
                                                int64_t *max_period, int64_t max_side,
                                                const struct engine_options *options,
                                                struct error *err);

/* As period_find, for the cells in a window that moves with `drift`. The period found is a multiple
 * of that of `drift`. Cells outside may still disturb the window later, so this proves only one
 * repetition. */
MUST_CHECK enum status period_find_in_window(struct motion *found, const struct pattern *start,
                                             struct rect window, struct motion drift,
                                             int64_t max_period,
                                             const struct engine_options *options,
                                             struct error *err);

#endif
