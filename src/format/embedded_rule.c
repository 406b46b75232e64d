#include "format/embedded_rule.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "format/macrocell.h"
#include "format/rle.h"
#include "rule/file/lines.h"

struct rule_text {
    char *bytes;
    size_t length, capacity;
};

static bool starts_next_pattern(struct span line)
{
    return rle_is_valid_header(line) || span_starts_with(line, "#CXRLE") ||
           span_starts_with(line, MACROCELL_SIGNATURE);
}

static bool is_plain_comment(struct span line)
{
    return is_hash_line(line) && !starts_next_pattern(line);
}

/* The description above the table or tree may quote a pattern, so only a later one ends the rule.
 */
static bool starts_definition(struct span line)
{
    return span_starts_with(line, "@T") && rule_text_has_definition(line);
}

static enum status add_line(struct rule_text *text, struct span line, struct scanner *scanner,
                            struct error *err)
{
    const size_t length = text->length + span_length(line) + 1;
    if (length > MAX_RULE_FILE_BYTES)
        return fail_at(err, STATUS_LIMIT, scanner->location, "the rule passes %d MiB",
                       MAX_RULE_FILE_BYTES >> 20);
    TRY(ARRAY_RESERVE(scanner->budget, text->bytes, text->capacity, length, err));
    memcpy(text->bytes + text->length, line.at, span_length(line));
    text->bytes[length - 1] = '\n';
    text->length = length;
    scanner_note_progress(scanner);
    return STATUS_OK;
}

/* Comments directly above a header are left for that pattern. */
static enum status take_text(struct scanner *scanner, struct rule_text *text, struct error *err)
{
    for (bool is_defined = false, after_comment = false;;) {
        int byte;
        struct span line;
        TRY(scanner_peek(scanner, &byte, err));
        if (byte == END_OF_INPUT)
            return STATUS_OK;
        TRY(scanner_peek_line(scanner, 0, TO_EXCLAMATION, &line, err));
        if (is_defined && starts_next_pattern(line))
            return STATUS_OK;
        const bool is_comment = is_plain_comment(line);
        after_comment &= is_comment || span_is_blank(line);
        if (is_defined && is_comment && !after_comment) {
            TRY(scanner_peek_past(scanner, is_plain_comment, &line, err));
            if (rle_is_valid_header(line))
                return STATUS_OK;
        }
        after_comment |= is_comment;
        TRY(scanner_take_line(scanner, &line, err));
        is_defined = is_defined || starts_definition(line);
        TRY(add_line(text, line, scanner, err));
        TRY(scanner_peek(scanner, &byte, err));
        if (byte != END_OF_INPUT)
            TRY(scanner_skip_break(scanner, err));
    }
}

/* Skips to a line "@RULE", if that is the next but for comments. */
static enum status find_title(struct format_parser *parser, bool *found, struct error *err)
{
    struct scanner *scanner = parser->scanner;
    struct span line;
    TRY(scanner_peek_past(scanner, is_plain_comment, &line, err));
    *found = span_starts_with(line, "@RULE");
    if (!*found)
        return STATUS_OK;
    for (;;) {
        int byte;
        TRY(scanner_skip_space(scanner, &byte, err));
        if (byte != '#')
            return STATUS_OK;
        TRY(scanner_take_line(scanner, &line, err));
        TRY(parser_add_hash_comment(parser, line, err));
    }
}

static enum status take_marked_text(struct scanner *scanner, struct rule_text *text,
                                    struct error *err)
{
    for (;;) {
        int byte;
        struct span line;
        TRY(scanner_skip_space(scanner, &byte, err));
        TRY(scanner_peek_line(scanner, 0, TO_LINE_END, &line, err));
        if (!span_starts_with(line, EMBEDDED_RULE_MARKER))
            return STATUS_OK;
        TRY(scanner_take_line(scanner, &line, err));
        (void)span_take_word(&line, EMBEDDED_RULE_MARKER);
        TRY(add_line(text, line, scanner, err));
    }
}

/* The patterns of a stream mostly repeat one text, which is then parsed once. */
static enum status update_rule(struct format_parser *parser, struct span text, uint64_t first_line,
                               struct error *err)
{
    struct rule *rule = parser->embedded_rule;
    parser->holds_rule = true;
    if (rule->data) {
        const struct span known = rule_file_of(rule)->embedded;
        if (span_length(known) == span_length(text) &&
            memcmp(known.at, text.at, span_length(known)) == 0)
            return STATUS_OK;
    }
    rule_release(rule);
    struct span title = text;
    (void)span_take_word(&title, "@RULE");
    span_skip_blanks(&title);
    title = span_take_until(&title, " \t\n");
    char name[MAX_RULE_NAME_LENGTH + 1];
    snprintf(name, sizeof name, "%.*s", (int)span_length(title), title.at);
    const struct rule_source source = {name, text, first_line, .is_embedded = true};
    return rule_file_parse(rule, &source, parser->options->budget, err);
}

typedef enum status take_text_fn(struct scanner *scanner, struct rule_text *text,
                                 struct error *err);

static enum status read_rule(struct format_parser *parser, take_text_fn *take, struct error *err)
{
    const uint64_t first_line = parser->scanner->location.line;
    struct rule_text text = {0};
    enum status status = take(parser->scanner, &text, err);
    if (status == STATUS_OK && text.bytes && !parser->options->rule)
        status = update_rule(parser, (struct span){text.bytes, text.bytes + text.length},
                             first_line, err);
    budget_free(text.bytes);
    return status;
}

enum status embedded_rule_read_after_runs(struct format_parser *parser, struct error *err)
{
    bool found;
    TRY(find_title(parser, &found, err));
    return found ? read_rule(parser, take_text, err) : STATUS_OK;
}

enum status embedded_rule_read_marked(struct format_parser *parser, struct error *err)
{
    return read_rule(parser, take_marked_text, err);
}

void embedded_rule_write(struct output *out, const struct rule *rule, const char *line_prefix)
{
    if (!rule_is_embedded(rule))
        return;
    struct rule_lines lines = {rule_file_of(rule)->embedded, 0};
    bool is_defined = false;
    size_t blank_lines = 0; /* those at the end are not written */
    for (struct span line; rule_lines_next(&lines, &line);) {
        is_defined = is_defined || starts_definition(line);
        if (span_length(line) == 0 || (is_defined && starts_next_pattern(line))) {
            blank_lines++;
            continue;
        }
        for (; blank_lines > 0; blank_lines--)
            output_printf(out, "%s\n", line_prefix);
        output_text(out, line_prefix);
        output_bytes(out, line.at, span_length(line));
        output_text(out, "\n");
    }
}
