/* Input as lines that end in LF, CRLF or CR, with the place of the next byte. What it reports
 * never depends on the pieces in which the bytes arrive. */
#ifndef LIFE_FORMAT_SCANNER_H
#define LIFE_FORMAT_SCANNER_H

#include "base/budget.h"
#include "base/input.h"
#include "base/number.h"
#include "base/span.h"

enum { END_OF_INPUT = -1, LOOK_LIMIT = INPUT_BUFFER_SIZE };

struct scanner {
    struct input *in;
    struct budget *budget;
    struct location location;
    size_t filler; /* bytes consumed since scanner_note_progress */
    char *line;    /* for scanner_take_line */
    size_t line_capacity;
};

enum extent {
    TO_LINE_END,
    TO_END_MARK, /* or just past a '!', where a pattern may end and a pipe fall silent */
};

void scanner_release(struct scanner *scanner);

/* The next byte, or END_OF_INPUT. Fails after too much filler, so that endless input ends. */
MUST_CHECK enum status scanner_peek(struct scanner *scanner, int *byte, struct error *err);

/* Shows the line from `offset` bytes ahead, as far as it lies within LOOK_LIMIT, and consumes
 * nothing. The span is valid until the scanner next reads. */
MUST_CHECK enum status scanner_look(struct scanner *scanner, size_t offset, enum extent extent,
                                    struct span *line, struct error *err);

/* Looks past blank lines and those that `passes` accepts, to the first other one, TO_END_MARK.
 * It is empty if the input or LOOK_LIMIT ends first. */
MUST_CHECK enum status scanner_look_past(struct scanner *scanner, bool (*passes)(struct span line),
                                         struct span *line, struct error *err);

/* Consumes the rest of the line, but not its break. The span is valid until the next call. */
MUST_CHECK enum status scanner_take_line(struct scanner *scanner, struct span *line,
                                         struct error *err);

/* The next byte must be a line break. */
MUST_CHECK enum status scanner_skip_break(struct scanner *scanner, struct error *err);

/* Skips blanks and line breaks, and peeks. */
MUST_CHECK enum status scanner_skip_space(struct scanner *scanner, int *byte, struct error *err);

/* Where a byte of the current line lies, which scanner_look has shown. */
static inline struct location scanner_location_of(const struct scanner *scanner, const char *at)
{
    const size_t ahead = (size_t)(at - (const char *)scanner->in->next);
    return (struct location){scanner->location.line, scanner->location.column + ahead};
}

/* Consumes the current line up to `at`. */
static inline void scanner_advance_to(struct scanner *scanner, const void *at)
{
    const size_t count = (size_t)((const uint8_t *)at - scanner->in->next);
    scanner->in->next = at;
    scanner->location.column += count;
    scanner->filler += count;
}

static inline void scanner_skip_byte(struct scanner *scanner)
{
    scanner_advance_to(scanner, scanner->in->next + 1);
}

static inline void scanner_note_progress(struct scanner *scanner)
{
    scanner->filler = 0;
}

/* So many of the bytes consumed were no filler after all. */
static inline void scanner_excuse(struct scanner *scanner, size_t count)
{
    scanner->filler -= min_size(count, scanner->filler);
}

#endif
