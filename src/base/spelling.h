/* Compares a name as it was typed with a known one, to find it or to suggest it. */
#ifndef LIFE_BASE_SPELLING_H
#define LIFE_BASE_SPELLING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SPELLING_UNRELATED SIZE_MAX

/* Whether the two differ only in letter case, blanks, hyphens, underscores and apostrophes. */
bool spelling_matches(const char *typed, const char *name);

/* 0 if the two match. It grows with the difference, and is SPELLING_UNRELATED if `name` is not
 * worth suggesting. */
size_t spelling_distance(const char *typed, const char *name);

#endif
