/* Patterns to and from strings, for the tests of the file formats. */
#ifndef LIFE_TESTS_FORMAT_SUPPORT_H
#define LIFE_TESTS_FORMAT_SUPPORT_H

#include "support.h"

#include "format/format.h"

/* Hands out a string in pieces of random sizes, as a pipe may. */
struct trickle {
    struct input in;
    const char *text;
    size_t length, offset, largest_piece;
    uint64_t seed;
    const char *endless; /* repeated for ever after the text, or NULL */
    bool asked_for_more; /* the reader tried to read past the text */
    int warnings;
};

/* The input of the reader that reader_of made last. */
extern struct trickle trickle;

struct pattern_reader *reader_of(const char *text, size_t largest_piece, const struct rule *rule);

/* Reads one pattern, and frees the reader. */
enum status read_one(struct pattern_reader *reader, struct pattern *pattern);
enum status read_text(const char *text, size_t largest_piece, struct pattern *pattern);

/* How many warnings the last write gave. */
extern int write_warnings;

/* The caller frees *text, which holds what was written even after a failure. */
enum status write_view(const char *format, const struct pattern *pattern, struct rect view,
                       char **text);
char *written(const char *format, const struct pattern *pattern);

#endif
