/* The files of data/, as data/embed.awk compiles them in. The tables hold offsets into
 * builtin_strings, because the loader would have to relocate pointers at every start. */
#ifndef LIFE_PATTERN_BUILTIN_TABLE_H
#define LIFE_PATTERN_BUILTIN_TABLE_H

#include <stddef.h>
#include <stdint.h>

extern const char builtin_strings[];

/* The RLE files, and then the named objects that have none. */
extern const struct builtin_row {
    uint32_t name, title, text;
} builtin_rows[];
extern const size_t builtin_count;

/* Sorted by apgcode, as strcmp compares them. */
extern const struct named_object {
    uint32_t apgcode, name;
} named_objects[];
extern const size_t named_object_count;

#endif
