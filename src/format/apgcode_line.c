#include "format/apgcode_line.h"

#include <string.h>

#include "pattern/apgcode_decode.h"

#define CELL_PUNCTUATION " \t\",;" /* what a spreadsheet puts around the only field of a row */

/* Returns an empty span unless the line has exactly one word. */
static struct span only_word(struct span line)
{
    line.at += span_count_leading(line, CELL_PUNCTUATION);
    const struct span word = span_take_until(&line, CELL_PUNCTUATION);
    return span_has_only(line, CELL_PUNCTUATION) ? word : (struct span){word.at, word.at};
}

bool apgcode_line_recognises(struct span line)
{
    struct span word = only_word(line);
    if (span_starts_with(word, "ov_") || span_starts_with(word, "zz_"))
        return true;
    int64_t number;
    return (span_take_word(&word, "xs") || span_take_word(&word, "xp") ||
            span_take_word(&word, "xq") || span_take_word(&word, "yl")) &&
           span_take_integer(&word, &number) && span_take_word(&word, "_");
}

static enum status decode(struct format_parser *parser, struct span code, struct error *err)
{
    if (memchr(code.at, '\0', span_length(code)))
        return fail(err, STATUS_BAD_INPUT, "the apgcode holds a zero byte");
    char *text = budget_alloc(parser->options->budget, span_length(code) + 1, 1, err);
    if (!text)
        return STATUS_LIMIT;
    memcpy(text, code.at, span_length(code));
    text[span_length(code)] = '\0';
    const enum status status =
        apgcode_decode(&parser->pattern->cells, text, parser->options->budget, err);
    budget_free(text);
    return status;
}

enum status apgcode_line_read(struct format_parser *parser, struct error *err)
{
    for (;;) {
        int byte;
        struct span line;
        TRY(scanner_skip_space(parser->scanner, &byte, err));
        const struct location location = parser->scanner->location;
        TRY(scanner_take_line(parser->scanner, &line, err));
        if (byte == '#') {
            TRY(parser_add_hash_comment(parser, line, err));
            continue;
        }
        const enum status status = decode(parser, only_word(line), err);
        if (status == STATUS_BAD_INPUT)
            err->location = location;
        return status;
    }
}
