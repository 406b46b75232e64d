/* Compares a name as it was typed with a known one, to find it or to suggest it. */
#ifndef LIFE_BASE_SPELLING_H
#define LIFE_BASE_SPELLING_H

#include <stddef.h>
#include <stdint.h>

#define SPELLING_UNRELATED SIZE_MAX

/* 0 if the two differ only in letter case, blanks, hyphens, underscores and apostrophes. It grows
 * with the difference, and is SPELLING_UNRELATED if `name` is not worth suggesting. */
size_t spelling_distance(const char *typed, const char *name);

#endif
