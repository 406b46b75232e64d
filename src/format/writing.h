/* What the writers of all formats share. */
#ifndef LIFE_FORMAT_WRITING_H
#define LIFE_FORMAT_WRITING_H

#include "format/format.h"
#include "format/span.h"

/* 64 cells of a row, from a multiple of 64. */
struct word {
    int64_t x;
    uint64_t bits;
};

/* The words are not empty and go from left to right. There is at least one. */
typedef void row_writer(void *context, int64_t y, const struct word *words, size_t count);

/* Shows the rows that have live cells inside `window`, from the top, until `out` fails. */
MUST_CHECK enum status write_rows(const struct output *out, struct cells *cells, struct rect window,
                                  row_writer *writer, void *context, struct budget *budget,
                                  struct error *err);

/* Steps through the comments; `*offset` starts at 0. False after the last. */
bool next_comment(const struct comments *comments, size_t *offset, char *kind, struct span *text);

/* As "#C text" lines. */
void write_hash_comments(struct output *out, const struct comments *comments);

#endif
