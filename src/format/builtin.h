/* The built-in patterns: the files of data/, compiled in. */
#ifndef LIFE_FORMAT_BUILTIN_H
#define LIFE_FORMAT_BUILTIN_H

#include "base/error.h"

struct builtin_entry {
    const char *name;  /* the file's, without .rle */
    const char *title; /* its #N line */
    const char *rle;
};

/* Ends with an entry whose name is NULL. */
extern const struct builtin_entry builtin_entries[];

/* Finds a name or a title, whatever its letter case, blanks, hyphens and underscores. Any other is
 * STATUS_BAD_INPUT, with a message that suggests the nearest. */
MUST_CHECK enum status builtin_find(const struct builtin_entry **out, const char *name,
                                    struct error *err);

#endif
