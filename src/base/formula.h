/* Protection against CSV injection. Text that a spreadsheet would run as a formula is written with
 * a harmless prefix, called the guard. */
#ifndef LIFE_BASE_FORMULA_H
#define LIFE_BASE_FORMULA_H

#include <stdbool.h>
#include <string.h>

/* This prefix is chosen because ./NAME still names the same file. */
#define FORMULA_GUARD "./"

enum { FORMULA_GUARD_LENGTH = sizeof FORMULA_GUARD - 1 };

static inline bool looks_like_formula(const char *text)
{
    return strspn(text, "=+-@\t\r") > 0;
}

/* The number of guards at the start of `text` if a formula follows them, and otherwise 0. */
static inline size_t formula_guards(const char *text)
{
    size_t count = 0;
    for (; strncmp(text, FORMULA_GUARD, FORMULA_GUARD_LENGTH) == 0; text += FORMULA_GUARD_LENGTH)
        count++;
    return looks_like_formula(text) ? count : 0;
}

/* Removes one guard. A soup report gives the seed of one soup for each object, in its `sample`
 * column, and this turns that text back into the seed. It is unambiguous because a seed that
 * already looks guarded is written with one more guard, in every format. */
static inline const char *formula_unguarded(const char *text)
{
    return formula_guards(text) > 0 ? text + FORMULA_GUARD_LENGTH : text;
}

#endif
