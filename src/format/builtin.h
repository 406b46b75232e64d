/* The built-in patterns: the files of data/, compiled in. */
#ifndef LIFE_FORMAT_BUILTIN_H
#define LIFE_FORMAT_BUILTIN_H

#include "base/error.h"

struct builtin_entry {
    const char *name;  /* the file name, without .rle */
    const char *title; /* its #N line */
    const char *rle;
};

/* Ends with an entry whose name is NULL. */
extern const struct builtin_entry builtin_entries[];

/* Finds a pattern by name or title, ignoring letter case, blanks, hyphens, underscores and
 * apostrophes. If there is none, it fails with a message that suggests any near one. */
MUST_CHECK enum status builtin_find(const struct builtin_entry **out, const char *name,
                                    struct error *err);

#endif
