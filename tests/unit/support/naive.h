/* The reference: one byte per cell, one cell at a time, with its own reading of edges and B0. */
#ifndef LIFE_TESTS_NAIVE_H
#define LIFE_TESTS_NAIVE_H

#include "support.h"

struct naive {
    struct rule rule;
    struct grid grid;
    int64_t generation;
    struct rect area;
    uint8_t *cells; /* true states, not those that differ from the background */
    bool background;
    /* As of the last naive_advance. */
    uint128 population, middle_population;
    struct rect bounds, middle;
};

/* Copies the pattern, with room for `generations` of growth. */
struct naive naive_from(const struct pattern *pattern, int64_t generations);
void naive_advance(struct naive *naive, int64_t generation);

/* The next state under a rule of range 1 that is not of FAMILY_TWO_STATE. `area` is the 3x3 cells
 * in reading order. */
uint8_t naive_next_state(const struct rule *rule, const uint8_t area[9]);

/* The state at any position, also beyond the edges of the grid. */
uint8_t naive_state_at(const struct naive *naive, struct point at);

/* The next state of a cell under a rule of FAMILY_LONG_RANGE. */
uint8_t naive_long_range_next(const struct naive *naive, struct point at);

/* Compares population, bounds and blocks, all and in one window, with the reference. */
bool naive_agrees(const struct naive *naive, struct cells *cells);
void naive_free(struct naive *naive);

#endif
