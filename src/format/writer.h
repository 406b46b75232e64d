/* What the writers of all formats share. */
#ifndef LIFE_FORMAT_WRITER_H
#define LIFE_FORMAT_WRITER_H

#include "base/span.h"
#include "format/format.h"

/* 64 cells of a row. `x` is a multiple of 64, and bit 0 is the cell at `x`. */
struct row_word {
    int64_t x;
    uint64_t bits;
};

/* Receives the non-zero words of a row, from left to right. There is at least one. */
typedef void row_writer(void *context, int64_t y, const struct row_word *words, size_t count);

/* Calls `writer` for each row that has live cells inside `window`, from the top. Stops early if
 * `out` fails. */
MUST_CHECK enum status write_rows(const struct output *out, struct cells *cells, struct rect window,
                                  row_writer *writer, void *context, struct budget *budget,
                                  struct error *err);

/* Calls `write` with the pattern cropped to the view, if the options have one. */
MUST_CHECK enum status write_cropped(struct output *out, const struct pattern *pattern,
                                     const struct write_options *options, pattern_write_fn *write,
                                     struct error *err);

void writer_warn(const struct write_options *options, const char *text);

MUST_CHECK enum status fail_too_populous(uint128 population, const char *format, struct error *err);

/* Writes lines such as "#N name" and "#C text". */
void write_hash_comments(struct output *out, const struct comments *comments);

/* How the lines above the cells are spelled in a format that has only one kind of comment. */
struct preamble_style {
    const char *signature; /* the first line with its line break, or "" */
    const char *(*comment_prefix)(char kind, struct span text);
    const char *rule_prefix; /* its first byte is the format's comment character */
};

/* Writes the signature, the comments, the rule unless it is Life on the plane, and
 * ODD_GENERATION_COMMENT if it is needed. Names and authors become comments with a label. */
MUST_CHECK enum status write_labelled_preamble(struct output *out, const struct pattern *pattern,
                                               const struct preamble_style *style,
                                               struct error *err);

/* Whether that preamble names the rule. */
bool needs_rule_line(const struct pattern *pattern);

#endif
