/* The built-in patterns: the RLE files of data/, and the objects of data/names.tsv. */
#ifndef LIFE_FORMAT_BUILTIN_H
#define LIFE_FORMAT_BUILTIN_H

#include "base/error.h"
#include "pattern/builtin_table.h"

struct builtin_entry {
    const char *name;  /* one word, such as a file's name without .rle */
    const char *title; /* its #N line */
    const char *text;  /* the pattern, as RLE or an apgcode */
};

/* `index` must be below builtin_count. */
struct builtin_entry builtin_at(size_t index);

/* Finds a pattern by name or title, ignoring letter case, blanks, hyphens, underscores and
 * apostrophes. If there is none, it fails with a message that suggests any near one. */
MUST_CHECK enum status builtin_find(struct builtin_entry *out, const char *name, struct error *err);

#endif
