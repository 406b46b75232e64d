/* What the writers of all formats share. */
#ifndef LIFE_FORMAT_WRITER_H
#define LIFE_FORMAT_WRITER_H

#include "base/span.h"
#include "format/format.h"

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

/* Writes `pattern` as if its cells were `cells`. */
typedef enum status cells_writer(struct output *out, const struct pattern *pattern,
                                 struct cells *cells, const struct write_options *options,
                                 struct error *err);

/* Gives `writer` the cells in the view if there is one, and otherwise all. */
MUST_CHECK enum status write_cells_in_view(struct output *out, const struct pattern *pattern,
                                           const struct write_options *options,
                                           cells_writer *writer, struct error *err);

void writing_warn(const struct write_options *options, const char *text);

MUST_CHECK enum status fail_too_populous(uint128 population, const char *format, struct error *err);

/* What a file means if it names no rule. */
bool is_life_on_plane(const struct pattern *pattern);

/* Writes ODD_GENERATION_NOTE if the pattern needs it. */
void write_parity(struct output *out, char marker, const struct pattern *pattern);

/* Steps through the comments; `*offset` starts at 0. False after the last. */
bool next_comment(const struct comments *comments, size_t *offset, char *kind, struct span *text);

/* As "#C text" lines. */
void write_hash_comments(struct output *out, const struct comments *comments);

/* The rest of a line, for formats with one kind of comment: "Name: text", "Author: text" or "text".
 */
void write_labelled_comment(struct output *out, char kind, struct span text);

/* A reader takes the labels for text, so they must fit within the limit on comments too. */
MUST_CHECK enum status check_labelled_comments(const struct comments *comments, struct error *err);

#endif
