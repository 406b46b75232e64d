/* Parses counts of objects in CSV, which may have been saved by a spreadsheet. */
#include "report/merge_private.h"

#include <stdio.h>

#include "base/formula.h"

#define CSV_SEPARATORS ",;\t"

static enum status take_csv_field(struct report_parser *parser, const char **out, struct error *err)
{
    merge_skip(parser, " ");
    char *text = parser->decoded_end;
    const bool quoted = *parser->at == '"';
    /* Inside quotation marks, a doubled one stands for one, and a single one ends the quote. */
    for (parser->at += quoted; quoted && (*parser->at != '"' || *++parser->at == '"');) {
        if (!*parser->at)
            return refuse(parser, err, "a quotation mark is not closed");
        *parser->decoded_end++ = merge_take(parser);
    }
    const char *const quoted_end = parser->decoded_end;
    while (*parser->at && *parser->at != parser->separator && !is_line_break(*parser->at))
        *parser->decoded_end++ = merge_take(parser);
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
        if (!survey.separator && span_equals(field, merge_field_names[APGCODE]))
            survey.separator = *separator;
        survey.has_count_heading |= span_equals(field, merge_field_names[COUNT]);
        survey.has_number |= merge_parse_number(&(uint128){0}, field);
        char start[128];
        snprintf(start, sizeof start, "%.*s", (int)min_size(span_length(field), sizeof start),
                 field.at);
        survey.has_code |= merge_is_object_code(start);
    }
    return survey;
}

/* A label may be any text, even "apgcode". */
static bool is_header_line(struct line_survey survey)
{
    return survey.separator && survey.has_count_heading && !(survey.has_code && survey.has_number);
}

bool merge_at_csv_header(const struct report_parser *parser)
{
    return is_header_line(survey_line(peek_line(parser)));
}

static bool is_comment(const struct report_parser *parser, struct line_survey survey)
{
    const bool starts_with_label =
        parser->columns[0] >= FIRST_LABEL && parser->columns[0] < UNKNOWN_FIELD;
    return *parser->at == '#' && !(starts_with_label && survey.has_number);
}

enum status merge_read_csv_line(struct report_parser *parser, struct error *err)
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
            parser->columns[parser->column_count++] = merge_take_field_name(parser->merger, text);
        else if (column < parser->column_count)
            row[parser->columns[column]] = text;
        else if (*text)
            return refuse(parser, err, "this row has more fields than the header");
        column++;
    } while (*parser->at == parser->separator && merge_take(parser));
    for (size_t i = 0; is_header && parser->merger->count == 0 && i < parser->column_count; i++)
        parser->merger->is_census |= parser->columns[i] == GENERATION;
    return is_header ? STATUS_OK : merge_add_row(parser, row, err);
}
