#include "base/span.h"

#include <string.h>
#include <strings.h>

struct span span_of(const char *text)
{
    return (struct span){text, text + strlen(text)};
}

void span_skip_blanks(struct span *span)
{
    while (span->at < span->end && is_blank(*span->at))
        span->at++;
}

struct span span_trimmed(struct span span)
{
    span_skip_blanks(&span);
    while (span.at < span.end && is_blank(span.end[-1]))
        span.end--;
    return span;
}

bool span_is_blank(struct span span)
{
    return span_length(span_trimmed(span)) == 0;
}

static bool is_in(char byte, const char *set)
{
    return byte != '\0' && strchr(set, byte);
}

size_t span_count_leading(struct span span, const char *set)
{
    const char *at = span.at;
    while (at < span.end && (is_blank(*at) || is_in(*at, set)))
        at++;
    return (size_t)(at - span.at);
}

bool span_has_only(struct span span, const char *set)
{
    return span_count_leading(span, set) == span_length(span);
}

struct span span_take_until(struct span *span, const char *set)
{
    const char *start = span->at;
    while (span->at < span->end && !is_in(*span->at, set))
        span->at++;
    return (struct span){start, span->at};
}

bool span_has_any(struct span span, const char *set)
{
    span_take_until(&span, set);
    return span.at < span.end;
}

bool span_equals(struct span span, const char *word)
{
    const size_t length = span_length(span);
    return word && strlen(word) == length && strncasecmp(span.at, word, length) == 0;
}

bool span_starts_with(struct span span, const char *word)
{
    return span_take_word(&span, word);
}

bool span_take_word(struct span *span, const char *word)
{
    struct span rest = *span;
    span_skip_blanks(&rest);
    const size_t length = strlen(word);
    if (span_length(rest) < length || strncasecmp(rest.at, word, length) != 0)
        return false;
    span->at = rest.at + length;
    return true;
}

bool span_take_integer(struct span *span, int64_t *value)
{
    struct span rest = *span;
    span_skip_blanks(&rest);
    const bool negative = rest.at < rest.end && *rest.at == '-';
    if (negative || (rest.at < rest.end && *rest.at == '+'))
        rest.at++;
    if (rest.at == rest.end || !is_digit(*rest.at))
        return false;
    int64_t size = 0;
    for (; rest.at < rest.end && is_digit(*rest.at); rest.at++)
        if (__builtin_mul_overflow(size, 10, &size) ||
            __builtin_add_overflow(size, *rest.at - '0', &size))
            size = INT64_MAX;
    *value = negative ? -size : size;
    *span = rest;
    return true;
}
