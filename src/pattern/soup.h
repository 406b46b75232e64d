/* Random starts. The cells for a seed are the same on every machine and in every release. */
#ifndef LIFE_PATTERN_SOUP_H
#define LIFE_PATTERN_SOUP_H

#include "pattern/soup_symmetry.h"

/* One of Catagolue's symmetries, or a random rectangle. All zeros is Catagolue's usual soup. */
struct soup_kind {
    size_t symmetry;
    struct size random; /* 0x0 for Catagolue's */
    double density;     /* of a random rectangle */
};

static inline bool soup_is_random(const struct soup_kind *kind)
{
    return kind->random.width > 0;
}

struct size soup_size(const struct soup_kind *kind, const char *seed);

/* Fills rect_centred(soup_size(kind, seed)). On failure *out is NULL. */
MUST_CHECK enum status soup_new(struct cells **out, const struct soup_kind *kind, const char *seed,
                                struct budget *budget, struct error *err);

/* Fills rect_centred(size), with sides up to MAX_GRID_SIDE. `density` is from 0 to 1. */
MUST_CHECK enum status soup_random(struct cells **out, struct size size, double density,
                                   const char *seed, struct budget *budget, struct error *err);

#endif
