/* Parses soup reports. Columns are matched by name, in any order, and unknown ones are ignored. The
 * CSV may have been saved by a spreadsheet, and the JSON Lines may have been indented or turned
 * into an array. */
#include "report/merge.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/census/growth_code.h"
#include "analysis/objects/apgcode.h"
#include "base/array.h"
#include "base/formula.h"
#include "base/span.h"
#include "report/table.h"

#define CSV_SEPARATORS ",;\t"

/* A row with a generation comes from --census, and is refused. */
enum report_field { APGCODE, NAME, COUNT, SAMPLE, GENERATION, UNKNOWN_FIELD };
enum { MAX_COLUMNS = 64, MAX_DIGITS = 30 };

static const char *const field_names[UNKNOWN_FIELD] = {"apgcode", "name", "count", "sample",
                                                       "generation"};

struct report_parser {
    struct merger *merger;
    const char *at; /* the next byte of the input, which is all in memory and ends in a NUL */
    struct location location;
    char *decoded, *decoded_end; /* the unquoted fields of one row; as large as the input */
    char separator;              /* of CSV; 0 before the first header */
    enum report_field columns[MAX_COLUMNS];
    size_t column_count;
};

#define refuse(parser, err, ...) fail_at(err, STATUS_BAD_INPUT, (parser)->location, __VA_ARGS__)

static enum report_field field_named(const char *name)
{
    enum report_field field = APGCODE;
    while (field < UNKNOWN_FIELD && !span_equals(span_of(name), field_names[field]))
        field++;
    return field;
}

static bool parse_number(uint128 *number, struct span text)
{
    const struct span digits = span_take_until(&text, ".");
    *number = 0;
    for (const char *at = digits.at; at < digits.end; at++) {
        if (!is_digit(*at))
            return false;
        *number = 10 * *number + (unsigned)(*at - '0');
    }
    /* Spreadsheets may add ".0" or ".00". But ".000" is refused, since some locales write a
     * thousand as 1.000. */
    return span_length(digits) > 0 && span_length(digits) <= MAX_DIGITS &&
           (span_length(text) == 0 || span_equals(text, ".0") || span_equals(text, ".00"));
}

static enum status add_row(const struct report_parser *parser, const char *const *row,
                           struct error *err)
{
    if (row[GENERATION] || !row[APGCODE] || !row[COUNT] || !row[SAMPLE])
        return refuse(parser, err, "expected a row of --soups, with apgcode, count and sample");
    const char *code = row[APGCODE];
    if (!apgcode_has_prefix(code) && !is_growth_code(code) && strcmp(code, TALLY_UNSETTLED) != 0 &&
        strcmp(code, TALLY_PERIODIC) != 0)
        return refuse(parser, err, "'%.80s' is not an apgcode", code);
    uint128 count;
    if (!parse_number(&count, span_of(row[COUNT])))
        return refuse(parser, err, "the count '%.80s' should be plain digits", row[COUNT]);
    parser->merger->named |= row[NAME] && *row[NAME];
    return tally_add(&parser->merger->tally, code, count, *row[SAMPLE] ? row[SAMPLE] : NULL, err);
}

static char take(struct report_parser *parser)
{
    const char byte = *parser->at++;
    parser->location.line += byte == '\n' || (byte == '\r' && *parser->at != '\n');
    return byte;
}

static void skip(struct report_parser *parser, const char *set)
{
    while (*parser->at && strchr(set, *parser->at))
        take(parser);
}

static enum status take_csv_field(struct report_parser *parser, const char **out, struct error *err)
{
    skip(parser, " ");
    char *text = parser->decoded_end;
    const bool quoted = *parser->at == '"';
    /* Inside quotation marks, a doubled one stands for one, and a single one ends the quote. */
    for (parser->at += quoted; quoted && (*parser->at != '"' || *++parser->at == '"');) {
        if (!*parser->at)
            return refuse(parser, err, "a quotation mark is not closed");
        *parser->decoded_end++ = take(parser);
    }
    const char *const quoted_end = parser->decoded_end;
    while (*parser->at && *parser->at != parser->separator && !is_line_break(*parser->at))
        *parser->decoded_end++ = take(parser);
    while (parser->decoded_end > quoted_end && is_blank(parser->decoded_end[-1]))
        parser->decoded_end--;
    *parser->decoded_end++ = '\0';
    /* The CSV writer puts one FORMULA_GUARD before text that looks like a formula, so one is
     * removed. If there are several, they are part of the text. */
    *out = formula_guards(text) == 1 ? formula_unguarded(text) : text;
    return STATUS_OK;
}

static struct span peek_line(const struct report_parser *parser)
{
    return (struct span){parser->at, parser->at + strcspn(parser->at, "\r\n")};
}

/* A line is a header if it has several fields, and one is "apgcode". If so, this also sets the
 * separator to the one beside that field. */
static bool at_header(struct report_parser *parser)
{
    const struct span line = peek_line(parser);
    if (!span_has_any(line, CSV_SEPARATORS))
        return false;
    for (struct span rest = line; rest.at < rest.end; rest.at++) {
        struct span field = span_take_until(&rest, CSV_SEPARATORS);
        const char *separator = field.at > line.at ? field.at - 1 : field.end;
        field.at += span_count_leading(field, "\"");
        if (span_take_word(&field, field_names[APGCODE]) && span_has_only(field, "\"")) {
            parser->separator = *separator;
            return true;
        }
    }
    return false;
}

static enum status read_csv_line(struct report_parser *parser, struct error *err)
{
    const bool is_header = at_header(parser);
    const struct span line = peek_line(parser);
    if (!is_header &&
        (!parser->separator || *line.at == '#' || span_has_only(line, CSV_SEPARATORS "\""))) {
        parser->at = line.end;
        return STATUS_OK;
    }
    const char *row[UNKNOWN_FIELD + 1] = {0};
    size_t column = 0;
    if (is_header)
        parser->column_count = 0;
    do {
        const char *text;
        TRY(take_csv_field(parser, &text, err));
        if (is_header && column < MAX_COLUMNS)
            parser->columns[parser->column_count++] = field_named(text);
        else if (column < parser->column_count)
            row[parser->columns[column]] = text;
        else if (*text)
            return refuse(parser, err, "this row has more fields than the header");
        column++;
    } while (*parser->at == parser->separator && take(parser));
    return is_header ? STATUS_OK : add_row(parser, row, err);
}

static unsigned take_hexadecimal(struct report_parser *parser)
{
    char digits[5] = "";
    for (size_t i = 0; i < 4 && *parser->at && *parser->at != '"'; i++)
        digits[i] = take(parser);
    return (unsigned)strtoul(digits, NULL, 16) & 0xffff;
}

/* Decodes the digits that follow \u, and the second half of a surrogate pair, to UTF-8. */
static void take_code_point(struct report_parser *parser)
{
    unsigned code = take_hexadecimal(parser);
    if (code >> 10 == 0xd800 >> 10 && strncmp(parser->at, "\\u", 2) == 0) {
        parser->at += 2;
        code = 0x10000 + ((code & 0x3ff) << 10 | (take_hexadecimal(parser) & 0x3ff));
    }
    const int continuations = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *parser->decoded_end++ =
        (char)(continuations ? 0xff80U >> continuations | code >> 6 * continuations : code);
    for (int i = continuations; i-- > 0;)
        *parser->decoded_end++ = (char)(0x80 | (code >> 6 * i & 0x3f));
}

/* Consumes a string or an unquoted value, and the white space around it. null gives "". */
static enum status take_json_value(struct report_parser *parser, const char **out,
                                   struct error *err)
{
    static const char escapes[] = "b\bf\fn\nr\rt\t"; /* each letter, then the byte it stands for */
    skip(parser, " \t\r\n");
    *out = parser->decoded_end;
    if (*parser->at != '"') {
        const size_t length = strcspn(parser->at, ",:{}[] \t\r\n");
        if (length == 0)
            return refuse(parser, err, "this JSON is cut short, or no report of --soups");
        if (strncmp(parser->at, "null", length) != 0)
            parser->decoded_end = (char *)memcpy(parser->decoded_end, parser->at, length) + length;
        parser->at += length;
    } else {
        for (take(parser); *parser->at != '"';) {
            const bool escaped = *parser->at == '\\' && take(parser);
            if ((uint8_t)*parser->at < ' ')
                return refuse(parser, err, "a quotation mark is not closed");
            const char byte = take(parser);
            const char *control = escaped ? strchr(escapes, byte) : NULL;
            if (escaped && byte == 'u')
                take_code_point(parser);
            else
                *parser->decoded_end++ = (char)(control ? control[1] : byte);
        }
        take(parser);
    }
    *parser->decoded_end++ = '\0';
    skip(parser, " \t\r\n");
    return STATUS_OK;
}

static enum status read_json_row(struct report_parser *parser, struct error *err)
{
    const char *row[UNKNOWN_FIELD + 1] = {0};
    do {
        take(parser);
        const char *key;
        TRY(take_json_value(parser, &key, err));
        if (*parser->at != ':')
            return refuse(parser, err, "expected ':' in this JSON");
        take(parser);
        TRY(take_json_value(parser, &row[field_named(key)], err));
    } while (*parser->at == ',');
    if (*parser->at != '}')
        return refuse(parser, err, "expected ',' or '}' in this JSON");
    take(parser);
    TRY(add_row(parser, row, err));
    skip(parser, "], \t\r\n");
    return STATUS_OK;
}

static enum status read_rows(struct report_parser *parser, struct error *err)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    /* An empty report is refused, because a search that failed leaves one too, and its soups would
     * silently be missing from the sum. */
    if (parser->at[strspn(parser->at, " \t\r\n")] == '\0')
        return fail(err, STATUS_BAD_INPUT,
                    "this report is empty: its search failed, or wrote JSON and found nothing");
    bool has_json = false;
    for (skip(parser, "\r\n"); *parser->at; skip(parser, "\r\n")) {
        if (strncmp(parser->at, byte_order_mark, strlen(byte_order_mark)) == 0)
            parser->at += strlen(byte_order_mark);
        parser->decoded_end = parser->decoded;
        if (parser->at[strspn(parser->at, "[ \t\r\n")] == '{') {
            skip(parser, "[ \t\r\n");
            has_json = true;
            TRY(read_json_row(parser, err));
        } else if (has_json && !parser->separator && !at_header(parser)) {
            return refuse(parser, err, "expected '{' in this JSON");
        } else {
            TRY(read_csv_line(parser, err));
        }
    }
    if (has_json || parser->separator)
        return STATUS_OK;
    return fail(err, STATUS_BAD_INPUT,
                "no report of --soups: expected the header apgcode,name,count,sample, or JSON");
}

enum status merge_report(struct merger *merger, struct input *in, struct error *err)
{
    char *text = NULL;
    enum status status = input_read_text(in, &text, merger->tally.budget, err);
    struct report_parser parser = {.merger = merger, .at = text, .location.line = 1};
    if (status == STATUS_OK) {
        parser.decoded = budget_alloc(merger->tally.budget, strlen(text) + 1, 1, err);
        status = parser.decoded ? read_rows(&parser, err) : STATUS_LIMIT;
    }
    budget_free(parser.decoded);
    budget_free(text);
    return status;
}
