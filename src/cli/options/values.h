/* The values that options take. Each failure is STATUS_USAGE, and says what was expected. */
#ifndef LIFE_CLI_OPTIONS_VALUES_H
#define LIFE_CLI_OPTIONS_VALUES_H

#include "base/error.h"
#include "base/geometry.h"

/* 1000, 1e9, 1.5e3 or 2^40. */
MUST_CHECK enum status parse_count(int64_t *out, const char *text, int64_t min, int64_t max,
                                   struct error *err);

/* WxH, each from 1 to `max`. */
MUST_CHECK enum status parse_size(struct size *out, const char *text, int64_t max,
                                  struct error *err);

/* X,Y, each from -2^62 to 2^62. */
MUST_CHECK enum status parse_point(struct point *out, const char *text, struct error *err);

/* X,Y,W,H: not empty, and inside WHOLE_PLANE. */
MUST_CHECK enum status parse_rect(struct rect *out, const char *text, struct error *err);

/* A decimal number such as 0.375. */
MUST_CHECK enum status parse_real(double *out, const char *text, double min, double max,
                                  struct error *err);

/* P,Q,...: each from 0 to 1. `out` has room for half as many as `text` has bytes, and one more. */
MUST_CHECK enum status parse_shares(double *out, size_t *count, const char *text,
                                    struct error *err);

/* A..B: two counts, the second at least the first. */
MUST_CHECK enum status parse_range(int64_t *first, int64_t *last, const char *text,
                                   struct error *err);

/* 512M, 1.5G, 64MiB: units are powers of 1024. */
MUST_CHECK enum status parse_bytes(size_t *out, const char *text, struct error *err);

/* Returns the name of the choice at `index`, or NULL after the last. */
typedef const char *choice_name_fn(size_t index);

MUST_CHECK enum status parse_choice(size_t *out, const char *text, choice_name_fn *name_at,
                                    struct error *err);

enum { CHOICES_TEXT_SIZE = 256 };

/* Writes "a, b, c" into `text` and returns it. */
const char *choices_text(choice_name_fn *name_at, char text[CHOICES_TEXT_SIZE]);

#endif
