/* Random starts. The cells for a seed are the same on every machine and in every release. */
#ifndef LIFE_PATTERN_SOUP_H
#define LIFE_PATTERN_SOUP_H

#include "pattern/cells.h"

/* Fills rect_centred(size), with sides up to GRID_MAX_SIDE. `density` is from 0 to 1. */
MUST_CHECK enum status soup_random(struct cells **out, struct size size, double density,
                                   const char *seed, struct budget *budget, struct error *err);

#endif
