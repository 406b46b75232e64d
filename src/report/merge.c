/* Parses counts of objects. Columns are matched by name, in any order, and unknown ones are
 * ignored. The CSV may have been saved by a spreadsheet, and the JSON Lines may have been indented
 * or turned into an array. */
#include "report/merge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/census/growth_code.h"
#include "analysis/objects/apgcode.h"
#include "base/formula.h"
#include "base/span.h"
#include "report/table.h"

#define CSV_SEPARATORS ",;\t"

/* A row of --census has a generation, and one of --soups a sample. The labels follow in the order
 * of enum label. */
enum report_field {
    APGCODE,
    NAME,
    COUNT,
    SAMPLE,
    GENERATION,
    FIRST_LABEL,
    UNKNOWN_FIELD = FIRST_LABEL + LABELS
};
enum { MAX_COLUMNS = 64, MAX_DIGITS = 30 };

static const char *const field_names[FIRST_LABEL] = {"apgcode", "name", "count", "sample",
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

/* Also notes a label for the merged report. */
static enum report_field take_field_name(struct merger *merger, const char *text)
{
    const struct span name = span_of(text);
    for (enum report_field field = APGCODE; field < FIRST_LABEL; field++)
        if (span_equals(name, field_names[field]))
            return field;
    for (enum label label = LABEL_SOURCE; label < LABELS; label++) {
        if (span_equals(name, label_name(label)) || span_equals(name, label_prefixed_name(label))) {
            label_list_add(&merger->labels, label);
            return (enum report_field)(FIRST_LABEL + label);
        }
    }
    return UNKNOWN_FIELD;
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

static bool is_object_code(const char *code)
{
    return apgcode_has_prefix(code) || is_growth_code(code) || strcmp(code, TALLY_UNSETTLED) == 0 ||
           strcmp(code, TALLY_PERIODIC) == 0 || strcmp(code, TALLY_ACTIVE) == 0;
}

/* The two labels that are numbers, in one spelling however a spreadsheet has saved them. */
struct number_labels {
    char index[UINT128_TEXT_SIZE], density[32];
};

static bool respell_density(struct number_labels *numbers, const char *text)
{
    char *const copy = numbers->density, *end;
    if (snprintf(copy, sizeof numbers->density, "%s", text) >= (int)sizeof numbers->density)
        return false;
    char *decimal_comma = strchr(copy, ',');
    if (decimal_comma)
        *decimal_comma = '.';
    const double density = strtod(copy, &end);
    if (*end || !(density >= 0 && density <= 1))
        return false;
    snprintf(copy, sizeof numbers->density, "%.15g", density);
    return true;
}

static enum status read_key(const struct report_parser *parser, const char *const *row,
                            struct group_key *key, struct number_labels *numbers, struct error *err)
{
    for (size_t i = 0; i < LABELS; i++)
        key->labels[i] = row[FIRST_LABEL + i] ? row[FIRST_LABEL + i] : "";
    const char *index = key->labels[LABEL_INDEX], *density = key->labels[LABEL_DENSITY];
    uint128 number;
    if (*index) {
        if (!parse_number(&number, span_of(index)) || number >= NO_JOB_INDEX)
            return refuse(parser, err, "the index '%.80s' should be plain digits", index);
        key->labels[LABEL_INDEX] = uint128_text(number, numbers->index);
    }
    if (*density) {
        if (!respell_density(numbers, density))
            return refuse(parser, err, "the density '%.80s' should be from 0 to 1", density);
        key->labels[LABEL_DENSITY] = numbers->density;
    }
    key->generation = NO_GENERATION;
    if (!row[GENERATION] || !*row[GENERATION])
        return STATUS_OK;
    if (!parse_number(&number, span_of(row[GENERATION])) || number > MAX_GENERATION)
        return refuse(parser, err, "the generation '%.80s' should be plain digits",
                      row[GENERATION]);
    key->generation = (int64_t)number;
    return STATUS_OK;
}

static enum status check_kind(const struct report_parser *parser, const char *const *row,
                              struct error *err)
{
    struct merger *merger = parser->merger;
    const bool is_census = row[GENERATION] != NULL;
    if (!row[APGCODE] || !row[COUNT] || is_census == (row[SAMPLE] != NULL))
        return refuse(parser, err,
                      "expected a row of --soups, with apgcode, count and sample, or of --census");
    if (merger->count > 0 && is_census != merger->is_census)
        return refuse(parser, err, "expected a row of %s, like those before",
                      merger->is_census ? "--census" : "--soups");
    merger->is_census = is_census;
    return STATUS_OK;
}

static enum status add_row(const struct report_parser *parser, const char *const *row,
                           struct error *err)
{
    TRY(check_kind(parser, row, err));
    const char *code = row[APGCODE];
    uint128 count;
    if (!parse_number(&count, span_of(row[COUNT])))
        return refuse(parser, err, "the count '%.80s' should be plain digits", row[COUNT]);
    const bool is_of_nothing = !*code && count == 0;
    if (!is_of_nothing && !is_object_code(code))
        return refuse(parser, err, "'%.80s' is not an apgcode", code);
    struct group_key key;
    struct number_labels numbers;
    TRY(read_key(parser, row, &key, &numbers, err));
    struct merged_group *group;
    TRY(merger_find_group(parser->merger, key, &group, err));
    group->named |= row[NAME] && *row[NAME];
    const char *sample = row[SAMPLE] && *row[SAMPLE] ? row[SAMPLE] : NULL;
    return is_of_nothing ? STATUS_OK : tally_add(&group->tally, code, count, sample, err);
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

/* What the fields of a line look like, before its separator is known. */
struct line_survey {
    char separator; /* the one beside a field "apgcode", or 0 */
    bool has_count_heading, has_number, has_code;
};

static struct line_survey survey_line(struct span line)
{
    struct line_survey survey = {0};
    for (struct span rest = line; rest.at < rest.end; rest.at++) {
        struct span field = span_take_until(&rest, CSV_SEPARATORS);
        const char *separator = field.at > line.at ? field.at - 1 : field.end;
        field.at += span_count_leading(field, "\"");
        field = span_trimmed(span_take_until(&field, "\""));
        if (!survey.separator && span_equals(field, field_names[APGCODE]))
            survey.separator = *separator;
        survey.has_count_heading |= span_equals(field, field_names[COUNT]);
        survey.has_number |= parse_number(&(uint128){0}, field);
        char start[128];
        snprintf(start, sizeof start, "%.*s", (int)min_size(span_length(field), sizeof start),
                 field.at);
        survey.has_code |= is_object_code(start);
    }
    return survey;
}

/* A label may be any text, even "apgcode". */
static bool is_header_line(struct line_survey survey)
{
    return survey.separator && survey.has_count_heading && !(survey.has_code && survey.has_number);
}

static bool is_comment(const struct report_parser *parser, struct line_survey survey)
{
    const bool starts_with_label =
        parser->columns[0] >= FIRST_LABEL && parser->columns[0] < UNKNOWN_FIELD;
    return *parser->at == '#' && !(starts_with_label && survey.has_number);
}

static enum status read_csv_line(struct report_parser *parser, struct error *err)
{
    const struct span line = peek_line(parser);
    const struct line_survey survey = survey_line(line);
    const bool is_header = is_header_line(survey);
    if (is_header) {
        parser->separator = survey.separator;
    } else if (!parser->separator && survey.has_code && survey.has_number && *line.at != '#') {
        return refuse(parser, err, "this row has no header above it; leave out --no-header");
    } else if (!parser->separator || is_comment(parser, survey) ||
               span_has_only(line, CSV_SEPARATORS "\"")) {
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
            parser->columns[parser->column_count++] = take_field_name(parser->merger, text);
        else if (column < parser->column_count)
            row[parser->columns[column]] = text;
        else if (*text)
            return refuse(parser, err, "this row has more fields than the header");
        column++;
    } while (*parser->at == parser->separator && take(parser));
    for (size_t i = 0; is_header && parser->merger->count == 0 && i < parser->column_count; i++)
        parser->merger->is_census |= parser->columns[i] == GENERATION;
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
        TRY(take_json_value(parser, &row[take_field_name(parser->merger, key)], err));
    } while (*parser->at == ',');
    if (*parser->at != '}')
        return refuse(parser, err, "expected ',' or '}' in this JSON");
    take(parser);
    TRY(add_row(parser, row, err));
    skip(parser, "], \t\r\n");
    return STATUS_OK;
}

/* Among CSV rows a brace may also begin a label, but then no quotation mark follows it. */
static bool at_json(const struct report_parser *parser)
{
    const char *brace = parser->at + strspn(parser->at, "[ \t\r\n");
    return *brace == '{' && (!parser->separator || brace[1 + strspn(brace + 1, " \r\n\t")] == '"');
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
        if (at_json(parser)) {
            skip(parser, "[ \t\r\n");
            has_json = true;
            TRY(read_json_row(parser, err));
        } else if (has_json && !parser->separator &&
                   !is_header_line(survey_line(peek_line(parser)))) {
            return refuse(parser, err, "expected '{' in this JSON");
        } else {
            TRY(read_csv_line(parser, err));
        }
    }
    if (has_json || parser->separator)
        return STATUS_OK;
    return fail(
        err, STATUS_BAD_INPUT,
        "no report of --soups or --census: expected a header with apgcode and count, or JSON");
}

enum status merge_report(struct merger *merger, struct input *in, struct error *err)
{
    char *text = NULL;
    enum status status = input_read_text(in, &text, merger->budget, err);
    struct report_parser parser = {.merger = merger, .at = text, .location.line = 1};
    if (status == STATUS_OK) {
        parser.decoded = budget_alloc(merger->budget, strlen(text) + 1, 1, err);
        status = parser.decoded ? read_rows(&parser, err) : STATUS_LIMIT;
    }
    budget_free(parser.decoded);
    budget_free(text);
    return status;
}
