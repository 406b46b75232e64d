/* Pattern files: bytes to pattern and back. */
#ifndef LIFE_FORMAT_FORMAT_H
#define LIFE_FORMAT_FORMAT_H

#include "base/input.h"
#include "base/output.h"
#include "pattern/pattern.h"

/* Where the background flashes, the same cells have two futures. A format with no generation
 * tells them apart by a comment line of this text, directly behind the marker. */
#define ODD_GENERATION_NOTE "Parity: odd generation"

struct read_options {
    struct budget *budget;
    const struct rule *rule; /* if not NULL, replaces the file's, which may be an unknown name */
    /* May be NULL. */
    void (*warn)(void *context, struct location location, const char *message);
    void *warn_context;
};

/* Reads the patterns of one input in turn. */
struct pattern_reader;

/* `in` must outlive the reader. On failure *out is NULL. */
MUST_CHECK enum status pattern_reader_new(struct pattern_reader **out, struct input *in,
                                          const struct read_options *options, struct error *err);
void pattern_reader_free(struct pattern_reader *reader);

/* Reads the next pattern, telling its format by content, and waits for no byte past its end.
 * On failure there is nothing to release. */
MUST_CHECK enum status pattern_reader_next(struct pattern_reader *reader, struct pattern *pattern,
                                           struct error *err);

/* Skips any prose after a pattern, and tells whether another one follows. After a malformed RLE
 * it first skips the rest of that; after any other failure, nothing follows. */
MUST_CHECK enum status pattern_reader_has_more(struct pattern_reader *reader, bool *more,
                                               struct error *err);

/* pattern_reader_next and pattern_reader_has_more, for a caller that wants no second pattern. If
 * there is none, the comments after the first are its own. */
MUST_CHECK enum status pattern_reader_only(struct pattern_reader *reader, struct pattern *pattern,
                                           bool *more, struct error *err);

struct write_options {
    struct budget *budget;
    struct rect view; /* unless it is empty, only this window is written */
    /* Told if Golly will not read the file rightly. May be NULL. */
    void (*warn)(void *context, const char *text);
    void *warn_context;
};

/* A format that patterns can be written in. */
struct format {
    const char *name;
    const char *extension; /* without the dot, or NULL */
    const char *separator; /* goes between two patterns in one stream */
    /* Refuses a pattern that is too large before it writes a byte. Does not flush. */
    enum status (*write)(struct output *out, const struct pattern *pattern,
                         const struct write_options *options, struct error *err);
};

/* NULL after the last. */
const struct format *format_at(size_t index);

#endif
