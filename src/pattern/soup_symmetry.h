/* Catagolue's symmetries: the ways in which it lays out 256 bits as a soup. */
#ifndef LIFE_PATTERN_SOUP_SYMMETRY_H
#define LIFE_PATTERN_SOUP_SYMMETRY_H

#include "pattern/cells.h"

enum { SOUP_BITS = 256 };

/* A symmetry is an index into the list of names, of which the first is C1. NULL after the last. */
const char *soup_symmetry_name(size_t symmetry);

/* The size of the rectangle that the soup may fill. The seed matters only for its first two
 * letters. */
struct size soup_symmetry_size(size_t symmetry, const char *seed);

/* Lays out the bits, from the high bit of the first byte on, in that rectangle, centred on the
 * origin. On failure *out is NULL. */
MUST_CHECK enum status soup_symmetry_cells(struct cells **out, size_t symmetry, const char *seed,
                                           const uint8_t bits[SOUP_BITS / 8], struct budget *budget,
                                           struct error *err);

#endif
