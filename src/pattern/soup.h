/* Random starts. The cells for a seed are the same on every machine and in every release. */
#ifndef LIFE_PATTERN_SOUP_H
#define LIFE_PATTERN_SOUP_H

#include "pattern/cells.h"

enum { SOUP_SIDE = 16 };

/* Fills rect_centred(size), with sides up to MAX_GRID_SIDE. `density` is from 0 to 1. */
MUST_CHECK enum status soup_random(struct cells **out, struct size size, double density,
                                   const char *seed, struct budget *budget, struct error *err);

/* Catagolue's 16x16 soup for this seed, centred on the origin. On failure *out is NULL. */
MUST_CHECK enum status soup_catagolue(struct cells **out, const char *seed, struct budget *budget,
                                      struct error *err);

#endif
