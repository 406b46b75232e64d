/* Reading and writing pattern files. The rest of the program needs only this header. */
#ifndef LIFE_FORMAT_FORMAT_H
#define LIFE_FORMAT_FORMAT_H

#include "base/input.h"
#include "base/output.h"
#include "pattern/pattern.h"
#include "rule/rule_file.h"

/* Under a B0 rule whose background alternates, the same cells evolve differently in odd and even
 * generations. Formats that cannot store the generation mark an odd one with this comment, which
 * follows the comment character with no blank between. */
#define ODD_GENERATION_COMMENT "Parity: odd generation"

struct read_options {
    struct budget *budget;
    const struct rule *rule; /* if not NULL, replaces the file's, which may be an unknown name */
    bool rule_is_history;    /* `rule` is the two-state base of a History rule */
    bool marks;              /* the file's History rule keeps its states */
    /* The symbols that are alive in a typed board, or "dark" or "light" for a picture. If it is
     * NULL, the input decides. */
    const char *live;
    /* Called for faults in the input that do not stop it being read. May be NULL. */
    void (*warn)(void *context, struct location location, const char *message);
    /* Finds a rule file that the input names and does not hold. The reader releases the rule. May
     * be NULL. */
    enum status (*find_rule)(void *context, const struct rule_name *name, struct rule *rule,
                             struct error *err);
    void *context; /* of both functions */
};

/* Reads the patterns of one input in turn. */
struct pattern_reader;

/* `in` must outlive the reader. On failure *out is NULL. */
MUST_CHECK enum status pattern_reader_new(struct pattern_reader **out, struct input *in,
                                          const struct read_options *options, struct error *err);
void pattern_reader_free(struct pattern_reader *reader);

/* Reads the next pattern and detects its format from its content. It never waits for a byte past
 * the end of the pattern, so it works on a pipe that stays open. The exception is an RLE that names
 * a rule file, which may follow it. On failure there is nothing to release. */
MUST_CHECK enum status pattern_reader_next(struct pattern_reader *reader, struct pattern *pattern,
                                           struct error *err);

/* Skips any prose after a pattern, and tells whether another one follows. After a malformed RLE or
 * board it first skips to the end of that. After any other failure, *more is false. */
MUST_CHECK enum status pattern_reader_has_more(struct pattern_reader *reader, bool *more,
                                               struct error *err);

/* Combines pattern_reader_next and pattern_reader_has_more, for a caller that expects a single
 * pattern. If no second one follows, the comments after the pattern are added to it. */
MUST_CHECK enum status pattern_reader_only(struct pattern_reader *reader, struct pattern *pattern,
                                           bool *more, struct error *err);

struct write_options {
    struct budget *budget;
    struct rect view; /* unless it is empty, only this window is written */
    /* Called if Golly would misread or refuse the file. May be NULL. */
    void (*warn)(void *context, const char *text);
    void *warn_context;
    bool follows_pattern; /* in the same stream */
};

/* Refuses a pattern that is too large before it writes a byte. Does not flush. */
typedef enum status pattern_write_fn(struct output *out, const struct pattern *pattern,
                                     const struct write_options *options, struct error *err);

enum format_storage {
    STORES_TEXT,
    STORES_BINARY,
    STORES_ARRAY, /* binary, with one header for all the frames of a job; see sink/array.h */
};

/* A format that patterns can be written in. */
struct format {
    const char *name;
    const char *extension; /* without the dot, or NULL */
    const char *separator; /* goes between two patterns in one stream */
    pattern_write_fn *write;
    enum format_storage storage;
    bool holds_states; /* more than two */
};

/* Lists the formats that can be written. Returns NULL after the last. */
const struct format *format_at(size_t index);

#endif
