/* Tells the CSV rows of a report from the JSON ones, checks their fields and adds them up. Fields
 * are matched by name, in any order, and unknown ones are ignored. */
#include "report/merge_private.h"

#include <stdio.h>
#include <stdlib.h>

#include "analysis/census/growth_code.h"
#include "analysis/objects/apgcode.h"
#include "report/table.h"

enum { MAX_DIGITS = 30 };

const char *const merge_field_names[FIRST_LABEL] = {"apgcode", "name", "count", "sample",
                                                    "generation"};

enum report_field merge_take_field_name(struct merger *merger, const char *text)
{
    const struct span name = span_of(text);
    for (enum report_field field = APGCODE; field < FIRST_LABEL; field++)
        if (span_equals(name, merge_field_names[field]))
            return field;
    for (enum label label = LABEL_SOURCE; label < LABELS; label++) {
        if (span_equals(name, label_name(label)) || span_equals(name, label_prefixed_name(label))) {
            label_list_add(&merger->labels, label);
            return (enum report_field)(FIRST_LABEL + label);
        }
    }
    return UNKNOWN_FIELD;
}

bool merge_parse_number(uint128 *number, struct span text)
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

bool merge_is_object_code(const char *code)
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
        if (!merge_parse_number(&number, span_of(index)) || number >= NO_JOB_INDEX)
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
    if (!merge_parse_number(&number, span_of(row[GENERATION])) || number > MAX_GENERATION)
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

enum status merge_add_row(const struct report_parser *parser, const char *const *row,
                          struct error *err)
{
    TRY(check_kind(parser, row, err));
    const char *code = row[APGCODE];
    uint128 count;
    if (!merge_parse_number(&count, span_of(row[COUNT])))
        return refuse(parser, err, "the count '%.80s' should be plain digits", row[COUNT]);
    const bool is_of_nothing = !*code && count == 0;
    if (!is_of_nothing && !merge_is_object_code(code))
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

/* Among CSV rows a brace may also begin a label, but then no quotation mark follows it. */
static bool at_json(const struct report_parser *parser)
{
    const char *brace = parser->at + strspn(parser->at, "[ \t\r\n");
    return *brace == '{' && (!parser->separator || brace[1 + strspn(brace + 1, " \r\n\t")] == '"');
}

static enum status read_rows(struct report_parser *parser, struct error *err)
{
    /* An empty report is refused, because a search that failed leaves one too, and its soups would
     * silently be missing from the sum. */
    if (parser->at[strspn(parser->at, " \t\r\n")] == '\0')
        return fail(err, STATUS_BAD_INPUT,
                    "this report is empty: its search failed, or wrote JSON and found nothing");
    bool has_json = false;
    for (merge_skip(parser, "\r\n"); *parser->at; merge_skip(parser, "\r\n")) {
        if (strncmp(parser->at, UTF8_BYTE_ORDER_MARK, strlen(UTF8_BYTE_ORDER_MARK)) == 0)
            parser->at += strlen(UTF8_BYTE_ORDER_MARK);
        parser->decoded_end = parser->decoded;
        if (at_json(parser)) {
            merge_skip(parser, "[ \t\r\n");
            has_json = true;
            TRY(merge_read_json_row(parser, err));
        } else if (has_json && !parser->separator && !merge_at_csv_header(parser)) {
            return refuse(parser, err, "expected '{' in this JSON");
        } else {
            TRY(merge_read_csv_line(parser, err));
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
