#include "format/scanner.h"

#include <string.h>

#include "base/array.h"
#include "format/limits.h"

void scanner_release(struct scanner *scanner)
{
    budget_free(scanner->line);
}

enum status scanner_peek(struct scanner *scanner, int *byte, struct error *err)
{
    struct input *in = scanner->in;
    if (scanner->filler_bytes > MAX_FILLER_BYTES)
        return fail_at(err, STATUS_LIMIT, scanner->location,
                       "more than %d MiB of input adds no live cell", MAX_FILLER_BYTES >> 20);
    if (in->next == in->end)
        TRY(input_fill(in, 1, err));
    *byte = in->next < in->end ? *in->next : END_OF_INPUT;
    return STATUS_OK;
}

/* How many of `count` bytes come before the first `byte`. */
static size_t count_before(const uint8_t *bytes, size_t count, uint8_t byte)
{
    const uint8_t *found = memchr(bytes, byte, count);
    return found ? (size_t)(found - bytes) : count;
}

enum status scanner_peek_line(struct scanner *scanner, size_t offset, enum peek_end until,
                              struct span *line, struct error *err)
{
    /* Short searches keep a file without LF from being searched to its end for every line. */
    enum { SEARCH_SIZE = 512 };
    struct input *in = scanner->in;
    size_t end = offset;
    while (end < MAX_LOOKAHEAD) {
        if (end >= input_available(in))
            TRY(input_fill(in, end + 1, err));
        if (end >= input_available(in))
            break;
        const uint8_t *bytes = in->next + end;
        const size_t size =
            min_size(min_size(input_available(in), MAX_LOOKAHEAD) - end, SEARCH_SIZE);
        const size_t length = count_before(bytes, count_before(bytes, size, '\n'), '\r');
        const size_t mark = until == TO_EXCLAMATION ? count_before(bytes, length, '!') : length;
        end += min_size(mark + 1, length);
        if (mark < size)
            break;
    }
    *line = (struct span){(const char *)in->next + offset, (const char *)in->next + end};
    return STATUS_OK;
}

enum status scanner_peek_past(struct scanner *scanner, bool (*ignores)(struct span line),
                              struct span *line, struct error *err)
{
    for (size_t offset = 0;; offset++) {
        TRY(scanner_peek_line(scanner, offset, TO_EXCLAMATION, line, err));
        if (!span_is_blank(*line) && !ignores(*line))
            return STATUS_OK;
        TRY(scanner_peek_line(scanner, offset, TO_LINE_END, line, err));
        offset += span_length(*line);
        if (offset >= min_size(input_available(scanner->in), MAX_LOOKAHEAD)) {
            line->at = line->end;
            return STATUS_OK;
        }
    }
}

enum status scanner_take_line(struct scanner *scanner, struct span *line, struct error *err)
{
    size_t length = 0;
    for (int byte = 0; byte != END_OF_INPUT && !is_line_break(byte);) {
        struct span part;
        TRY(scanner_peek_line(scanner, 0, TO_LINE_END, &part, err));
        TRY(ARRAY_RESERVE(scanner->budget, scanner->line, scanner->line_capacity,
                          length + span_length(part), err));
        memcpy(scanner->line + length, part.at, span_length(part));
        length += span_length(part);
        scanner_advance_to(scanner, part.end);
        if (length >= MAX_FILLER_BYTES)
            return fail_at(err, STATUS_LIMIT, scanner->location, "this line reaches %d MiB",
                           MAX_FILLER_BYTES >> 20);
        TRY(scanner_peek(scanner, &byte, err));
    }
    *line = (struct span){scanner->line, scanner->line + length};
    return STATUS_OK;
}

enum status scanner_skip_break(struct scanner *scanner, struct error *err)
{
    const bool may_be_crlf = *scanner->in->next == '\r';
    scanner_skip_byte(scanner);
    int byte = END_OF_INPUT;
    if (may_be_crlf)
        TRY(scanner_peek(scanner, &byte, err));
    if (byte == '\n')
        scanner_skip_byte(scanner);
    scanner->location = (struct location){scanner->location.line + 1, 1};
    return STATUS_OK;
}

enum status scanner_skip_space(struct scanner *scanner, int *byte, struct error *err)
{
    for (;;) {
        TRY(scanner_peek(scanner, byte, err));
        if (is_blank(*byte))
            scanner_skip_byte(scanner);
        else if (is_line_break(*byte))
            TRY(scanner_skip_break(scanner, err));
        else
            return STATUS_OK;
    }
}
