/* Text that a spreadsheet would run as a formula is written to CSV behind a guard. */
#ifndef LIFE_BASE_FORMULA_H
#define LIFE_BASE_FORMULA_H

#include <stdbool.h>
#include <string.h>

/* As a path, ./NAME is still the same file. */
#define FORMULA_GUARD "./"

enum { FORMULA_GUARD_LENGTH = sizeof FORMULA_GUARD - 1 };

static inline bool looks_like_formula(const char *text)
{
    return strspn(text, "=+-@\t\r") > 0;
}

/* How many guards stand before a formula; 0 if none follows them. */
static inline size_t formula_guards(const char *text)
{
    size_t count = 0;
    for (; strncmp(text, FORMULA_GUARD, FORMULA_GUARD_LENGTH) == 0; text += FORMULA_GUARD_LENGTH)
        count++;
    return looks_like_formula(text) ? count : 0;
}

/* The seed that a soup's sample stands for. A seed that itself looks guarded has one more guard in
 * its sample, in every format. */
static inline const char *formula_unguarded(const char *text)
{
    return formula_guards(text) > 0 ? text + FORMULA_GUARD_LENGTH : text;
}

#endif
