/* What the CSV and JSON parsers of --merge share. */
#ifndef LIFE_REPORT_MERGE_PRIVATE_H
#define LIFE_REPORT_MERGE_PRIVATE_H

#include <string.h>

#include "base/span.h"
#include "report/merge.h"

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
enum { MAX_COLUMNS = 64 };

extern const char *const merge_field_names[FIRST_LABEL];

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

static inline char merge_take(struct report_parser *parser)
{
    const char byte = *parser->at++;
    parser->location.line += byte == '\n' || (byte == '\r' && *parser->at != '\n');
    return byte;
}

static inline void merge_skip(struct report_parser *parser, const char *set)
{
    while (*parser->at && strchr(set, *parser->at))
        merge_take(parser);
}

/* The field that has this heading or key. A label is also added to those of the merged report. */
enum report_field merge_take_field_name(struct merger *merger, const char *text);
bool merge_parse_number(uint128 *number, struct span text);
bool merge_is_object_code(const char *code);

/* `row` has the text of each field, or NULL if the report lacks that field. */
MUST_CHECK enum status merge_add_row(const struct report_parser *parser, const char *const *row,
                                     struct error *err);

bool merge_at_csv_header(const struct report_parser *parser);
MUST_CHECK enum status merge_read_csv_line(struct report_parser *parser, struct error *err);

/* Starts at the opening brace. */
MUST_CHECK enum status merge_read_json_row(struct report_parser *parser, struct error *err);

#endif
