/* Detects the format of an input, and finds where its next pattern starts. */
#include <string.h>

#include "format/apgcode_line.h"
#include "format/bitmap.h"
#include "format/embedded_rule.h"
#include "format/foreign.h"
#include "format/life1.h"
#include "format/macrocell.h"
#include "format/mcell.h"
#include "format/npy.h"
#include "format/pbm.h"
#include "format/plaintext.h"
#include "format/rle.h"
#include "pattern/edit.h"

struct pattern_reader {
    struct scanner scanner;
    struct read_options options;
    struct npy_array array;
    struct rule embedded_rule;
    bool wants_only_one;               /* pattern_reader_only was called */
    const struct input_format *format; /* of the last pattern */
    bool is_malformed;  /* the last pattern failed, and the rest of it is still to come */
    bool in_body;       /* it failed below its comments and header */
    bool cannot_resume; /* the last pattern failed, and its end cannot be found */
};

/* A format that can be detected from the first line that is not blank or all '#'. */
struct input_format {
    const char *signature;                /* how that line starts, or NULL */
    bool (*recognises)(struct span line); /* tests that line if there is no signature */
    enum status (*read)(struct format_parser *parser, struct error *err);
};

static const struct input_format input_formats[] = {
    {MACROCELL_SIGNATURE, NULL, macrocell_read},
    {LIFE1_SIGNATURE, NULL, life1_read},
    {MCELL_SIGNATURE, NULL, mcell_read},
    {NPY_SIGNATURE, NULL, npy_read},
    {NULL, pbm_recognises, pbm_read},
    {BITMAP_SIGNATURE, NULL, bitmap_read},
};

/* RLE and boards have no signature. RLE is assumed when the text is no board. */
static const struct input_format board_format = {.read = plaintext_read};
static const struct input_format rle_format = {.read = rle_read};

/* An apgcode may stand below comments, so it is looked for where RLE would be assumed. */
static const struct input_format apgcode_format = {.read = apgcode_line_read};

static const struct input_format *format_of_line(struct span line)
{
    for (size_t i = 0; i < COUNT_OF(input_formats); i++) {
        const struct input_format *format = &input_formats[i];
        if (format->signature ? span_starts_with(line, format->signature)
                              : format->recognises(line))
            return format;
    }
    return plaintext_recognises(line) ? &board_format : &rle_format;
}

enum status pattern_reader_new(struct pattern_reader **out, struct input *in,
                               const struct read_options *options, struct error *err)
{
    *out = budget_alloc(options->budget, 1, sizeof **out, err);
    if (!*out)
        return STATUS_LIMIT;
    (*out)->scanner = (struct scanner){.in = in, .budget = options->budget, .location = {1, 1}};
    (*out)->options = *options;
    return STATUS_OK;
}

void pattern_reader_free(struct pattern_reader *reader)
{
    if (!reader)
        return;
    scanner_release(&reader->scanner);
    rule_release(&reader->embedded_rule);
    npy_array_release(&reader->array);
    budget_free(reader);
}

/* Skips blank lines and UTF-8 byte order marks, and peeks at the text that follows, without
 * consuming its indentation. `line` is empty at the end of the input. */
static enum status peek_indented_text(struct scanner *scanner, struct span *line, struct error *err)
{
    for (;;) {
        int byte;
        TRY(scanner_peek(scanner, &byte, err));
        if (is_line_break(byte)) {
            TRY(scanner_skip_break(scanner, err));
            continue;
        }
        TRY(scanner_peek_line(scanner, 0, TO_EXCLAMATION, line, err));
        span_skip_blanks(line);
        const bool has_mark = span_take_word(line, UTF8_BYTE_ORDER_MARK);
        if (!has_mark && (byte == END_OF_INPUT || span_length(*line) > 0))
            return STATUS_OK;
        scanner_advance_to(scanner, line->at);
        if (has_mark)
            scanner->location.column = 1;
    }
}

static enum status peek_next_text(struct scanner *scanner, struct span *line, struct error *err)
{
    TRY(peek_indented_text(scanner, line, err));
    scanner_advance_to(scanner, line->at);
    return scanner_peek_line(scanner, 0, TO_EXCLAMATION, line, err);
}

/* UTF-16 starts with a byte order mark, or else has a zero in every other byte. */
static bool is_utf16(struct span line)
{
    return span_starts_with(line, "\xFF\xFE") || span_starts_with(line, "\xFE\xFF") ||
           (span_length(line) >= 4 && !line.at[0] != !line.at[1] && !line.at[0] == !line.at[2] &&
            !line.at[1] == !line.at[3]);
}

/* Such a line may be a row of live cells in plaintext or an RLE comment, so the format is detected
 * from a later line. */
static bool is_all_hashes(struct span line)
{
    return span_has_only(line, "#");
}

static enum status detect_format(struct scanner *scanner, const struct input_format **format,
                                 struct error *err)
{
    struct span line;
    TRY(peek_indented_text(scanner, &line, err));
    if (span_length(line) == 0)
        return fail(err, STATUS_BAD_INPUT, "there is no pattern: the input is empty");
    if (is_utf16(line))
        return fail(err, STATUS_BAD_INPUT, "this is UTF-16 text; save it as UTF-8");
    TRY(refuse_foreign_file(scanner, line, err));
    TRY(scanner_peek_past(scanner, is_all_hashes, &line, err));
    *format = format_of_line(line);
    return STATUS_OK;
}

static enum status drop_cells_outside_grid(struct format_parser *parser, struct error *err)
{
    struct pattern *pattern = parser->pattern;
    if (!grid_has_edges(&pattern->grid))
        return STATUS_OK;
    struct rect bounds;
    TRY(cells_bounds(pattern->cells, &bounds, err));
    if (rect_contains(grid_rect(&pattern->grid), bounds))
        return STATUS_OK;
    parser_warn(parser, (struct location){0, 0}, "cells outside the grid are dropped");
    return cells_crop(&pattern->cells, grid_rect(&pattern->grid), parser->options->budget, err);
}

static bool is_comment_or_apgcode(struct span line)
{
    return is_hash_line(line) || apgcode_line_recognises(line);
}

/* A code directly above an RLE header is that pattern's title. Only a lone pattern is checked for
 * this, since each code of a stream must be answered before the next line arrives. */
static enum status detect_apgcode(const struct format_parser *parser,
                                  const struct input_format **format, struct error *err)
{
    struct span line;
    TRY(scanner_peek_past(parser->scanner, is_hash_line, &line, err));
    if (!apgcode_line_recognises(line))
        return STATUS_OK;
    if (parser->is_only)
        TRY(scanner_peek_past(parser->scanner, is_comment_or_apgcode, &line, err));
    if (!rle_is_valid_header(line))
        *format = &apgcode_format;
    return STATUS_OK;
}

static enum status resolve_rule_name(struct format_parser *parser, struct error *err)
{
    parser->awaits_rule = false;
    parser->past_body = true;
    TRY(embedded_rule_read_after_runs(parser, err));
    TRY(parser_find_rule(parser, err));
    if (!parser_allows_state(parser, parser->highest_state))
        return parser_fail_bad_state(parser, parser->highest_state, parser->highest_state_location,
                                     err);
    return STATUS_OK;
}

static enum status read_pattern(struct format_parser *parser, const struct input_format **format,
                                struct error *err)
{
    if (parser->array->frames_left > 0)
        *format = format_of_line(span_of(NPY_SIGNATURE));
    else
        TRY(detect_format(parser->scanner, format, err));
    if (*format == &rle_format)
        TRY(detect_apgcode(parser, format, err));
    bool is_board = *format == &board_format;
    if (*format == &rle_format)
        TRY(plaintext_detect(parser, &is_board, err));
    int byte;
    if (is_board)
        *format = &board_format;
    else if (parser->array->frames_left == 0)
        TRY(scanner_skip_space(parser->scanner, &byte, err));
    TRY((*format)->read(parser, err));
    scanner_note_progress(parser->scanner);
    if (parser->awaits_rule)
        TRY(resolve_rule_name(parser, err));
    /* The comments of a rule file that is replaced would otherwise be taken for the pattern's. */
    const struct rule *replacement = parser->options->rule;
    if (*format == &rle_format && replacement && replacement->family == FAMILY_FILE)
        TRY(embedded_rule_read_after_runs(parser, err));
    TRY(drop_cells_outside_grid(parser, err));
    return parser_settle_rule(parser, err);
}

enum status pattern_reader_next(struct pattern_reader *reader, struct pattern *pattern,
                                struct error *err)
{
    pattern_init(pattern);
    struct format_parser parser = {.scanner = &reader->scanner,
                                   .options = &reader->options,
                                   .pattern = pattern,
                                   .array = &reader->array,
                                   .embedded_rule = &reader->embedded_rule,
                                   .is_only = reader->wants_only_one};
    const struct input_format *format = NULL;
    const enum status status = read_pattern(&parser, &format, err);
    /* An error with no line number comes from the stream itself, such as damaged gzip data. Reading
     * on would only repeat it. */
    reader->is_malformed =
        status == STATUS_BAD_INPUT && err->location.line != 0 &&
        (format == &rle_format || format == &board_format || format == &apgcode_format);
    reader->format = format;
    reader->in_body = parser.in_body;
    reader->cannot_resume = status != STATUS_OK && !reader->is_malformed;
    reader->is_malformed &= !parser.past_body;
    if (status != STATUS_OK)
        pattern_release(pattern);
    return status;
}

static bool starts_pattern(struct span line)
{
    return rle_starts_pattern(line) || pbm_recognises(line) || apgcode_line_recognises(line) ||
           format_of_line(line)->signature;
}

static bool is_plain_comment(struct span line)
{
    return span_starts_with(line, "#") && !starts_pattern(line);
}

/* Skips to the start of the next pattern, if there is one. Comments directly above that pattern are
 * left for it. Other comments are added to `previous`, unless that is NULL. */
static enum status find_pattern(struct scanner *scanner, struct format_parser *previous, bool *more,
                                struct error *err)
{
    for (bool after_comment = false;;) {
        struct span line;
        TRY(peek_next_text(scanner, &line, err));
        if (span_length(line) == 0)
            return STATUS_OK;
        const bool is_comment = is_plain_comment(line);
        if (is_comment && !after_comment)
            TRY(scanner_peek_past(scanner, is_plain_comment, &line, err));
        *more = starts_pattern(line);
        if (*more)
            return STATUS_OK;
        after_comment = is_comment;
        TRY(scanner_take_line(scanner, &line, err));
        if (is_comment && previous)
            TRY(parser_add_hash_comment(previous, line, err));
    }
}

enum status pattern_reader_has_more(struct pattern_reader *reader, bool *more, struct error *err)
{
    *more = false;
    if (reader->cannot_resume)
        return STATUS_OK;
    *more = reader->array.frames_left > 0;
    if (*more)
        return STATUS_OK;
    if (reader->is_malformed && reader->format == &rle_format)
        TRY(rle_skip_rest(&reader->scanner, reader->in_body, err));
    if (reader->is_malformed && reader->format == &board_format)
        TRY(plaintext_skip_rest(&reader->scanner, reader->in_body, err));
    reader->is_malformed = false;
    if (reader->format == &board_format)
        return plaintext_has_more(&reader->scanner, more, err);
    return find_pattern(&reader->scanner, NULL, more, err);
}

enum status pattern_reader_only(struct pattern_reader *reader, struct pattern *pattern, bool *more,
                                struct error *err)
{
    *more = false;
    reader->wants_only_one = true;
    TRY(pattern_reader_next(reader, pattern, err));
    if (reader->array.frames_left > 0) {
        pattern_release(pattern);
        return fail(err, STATUS_BAD_INPUT,
                    "the array has three dimensions; --each reads its frames one by one");
    }
    const size_t length_before = pattern->comments.length;
    struct format_parser parser = {
        .scanner = &reader->scanner, .options = &reader->options, .pattern = pattern};
    const enum status status = find_pattern(&reader->scanner, &parser, more, err);
    if (*more)
        pattern->comments.length = length_before;
    if (status != STATUS_OK)
        pattern_release(pattern);
    return status;
}
