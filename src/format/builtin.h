/* The built-in patterns: the files of data/, compiled in. */
#ifndef LIFE_FORMAT_BUILTIN_H
#define LIFE_FORMAT_BUILTIN_H

#include "base/error.h"

struct library_entry {
    const char *name;  /* the file's, without .rle */
    const char *title; /* its #N line */
    const char *rle;
};

/* Ends with an entry whose name is NULL. */
extern const struct library_entry library_entries[];

/* Finds a name or a title, whatever its letter case, blanks, hyphens and underscores. Any other is
 * STATUS_BAD_INPUT, with a message that suggests the nearest. */
MUST_CHECK enum status library_find(const struct library_entry **out, const char *name,
                                    struct error *err);

#endif
