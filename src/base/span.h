/* A piece of a line, parsed from the left. A blank is a space or a tab. span_take_word and
 * span_take_integer skip blanks first, and consume nothing unless they succeed. */
#ifndef LIFE_BASE_SPAN_H
#define LIFE_BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct span {
    const char *at, *end;
};

static inline size_t span_length(struct span span)
{
    return (size_t)(span.end - span.at);
}

static inline bool is_blank(int byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool is_line_break(int byte)
{
    return byte == '\n' || byte == '\r';
}

static inline bool is_digit(int byte)
{
    return byte >= '0' && byte <= '9';
}

/* The whole of a C string. */
struct span span_of(const char *text);

void span_skip_blanks(struct span *span);
struct span span_trimmed(struct span span);
bool span_is_blank(struct span span);

/* How many leading bytes are blanks or in `set`. */
size_t span_count_leading(struct span span, const char *set);
bool span_has_only(struct span span, const char *set);
bool span_has_any(struct span span, const char *set);

/* Consumes and returns everything before the first byte that is in `set`, or all that is left. It
 * does not skip blanks. */
struct span span_take_until(struct span *span, const char *set);

/* These three ignore letter case. span_equals returns false if `word` is NULL. */
bool span_equals(struct span span, const char *word);
bool span_starts_with(struct span span, const char *word);
bool span_take_word(struct span *span, const char *word);

/* Consumes a decimal integer with an optional sign. One that is too large becomes +-INT64_MAX. */
bool span_take_integer(struct span *span, int64_t *value);

#endif
