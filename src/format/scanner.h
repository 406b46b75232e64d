/* Reads an input as lines that end in LF, CRLF or CR, and tracks the line and column of the next
 * byte. Results never depend on how the bytes are split among reads. */
#ifndef LIFE_FORMAT_SCANNER_H
#define LIFE_FORMAT_SCANNER_H

#include "base/budget.h"
#include "base/input.h"
#include "base/number.h"
#include "base/span.h"

enum { END_OF_INPUT = -1, MAX_LOOKAHEAD = INPUT_BUFFER_SIZE };

struct scanner {
    struct input *in;
    struct budget *budget;
    struct location location;
    size_t filler_bytes; /* consumed since the last scanner_note_progress */
    char *line;          /* the buffer of scanner_take_line */
    size_t line_capacity;
};

/* Where scanner_peek_line stops. An RLE ends at its '!', and looking further could block on a pipe
 * that has nothing more to send. */
enum peek_end {
    TO_LINE_END,
    TO_EXCLAMATION, /* just past the first '!', or at the line's end if it has none */
};

void scanner_release(struct scanner *scanner);

/* Gives the next byte, or END_OF_INPUT, without consuming it. Fails once more than MAX_FILLER_BYTES
 * have been consumed without progress. */
MUST_CHECK enum status scanner_peek(struct scanner *scanner, int *byte, struct error *err);

/* Gives the rest of the line that starts `offset` bytes ahead, cut off at MAX_LOOKAHEAD, and
 * consumes nothing. The span is valid until the scanner next reads. */
MUST_CHECK enum status scanner_peek_line(struct scanner *scanner, size_t offset,
                                         enum peek_end until, struct span *line, struct error *err);

/* Peeks at the first line that is not blank and that `ignores` returns false for, as far as
 * TO_EXCLAMATION. The span is empty if the input or MAX_LOOKAHEAD ends first. */
MUST_CHECK enum status scanner_peek_past(struct scanner *scanner, bool (*ignores)(struct span line),
                                         struct span *line, struct error *err);

/* Consumes the rest of the line, but not its break. The span is valid until the next call. */
MUST_CHECK enum status scanner_take_line(struct scanner *scanner, struct span *line,
                                         struct error *err);

/* Consumes one line break, which must come next. */
MUST_CHECK enum status scanner_skip_break(struct scanner *scanner, struct error *err);

/* Skips blanks and line breaks, and peeks at the byte after them. */
MUST_CHECK enum status scanner_skip_space(struct scanner *scanner, int *byte, struct error *err);

/* The location of a byte of the current line, in a span from scanner_peek_line. */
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
    scanner->filler_bytes += count;
}

static inline void scanner_skip_byte(struct scanner *scanner)
{
    scanner_advance_to(scanner, scanner->in->next + 1);
}

/* Parsers call this when the input has added to the pattern. It restarts the count of filler. */
static inline void scanner_note_progress(struct scanner *scanner)
{
    scanner->filler_bytes = 0;
}

/* Keeps `count` bytes that were already consumed from counting toward MAX_FILLER_BYTES. */
static inline void scanner_discount_filler(struct scanner *scanner, size_t count)
{
    scanner->filler_bytes -= min_size(count, scanner->filler_bytes);
}

#endif
