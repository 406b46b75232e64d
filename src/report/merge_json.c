/* Parses counts of objects in JSON Lines, which may have been indented or turned into an array. */
#include "report/merge_private.h"

#include <stdlib.h>

static unsigned take_hexadecimal(struct report_parser *parser)
{
    char digits[5] = "";
    for (size_t i = 0; i < 4 && *parser->at && *parser->at != '"'; i++)
        digits[i] = merge_take(parser);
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
    merge_skip(parser, " \t\r\n");
    *out = parser->decoded_end;
    if (*parser->at != '"') {
        const size_t length = strcspn(parser->at, ",:{}[] \t\r\n");
        if (length == 0)
            return refuse(parser, err, "this JSON is cut short, or no report of --soups");
        if (strncmp(parser->at, "null", length) != 0)
            parser->decoded_end = (char *)memcpy(parser->decoded_end, parser->at, length) + length;
        parser->at += length;
    } else {
        for (merge_take(parser); *parser->at != '"';) {
            const bool escaped = *parser->at == '\\' && merge_take(parser);
            if ((uint8_t)*parser->at < ' ')
                return refuse(parser, err, "a quotation mark is not closed");
            const char byte = merge_take(parser);
            const char *control = escaped ? strchr(escapes, byte) : NULL;
            if (escaped && byte == 'u')
                take_code_point(parser);
            else
                *parser->decoded_end++ = (char)(control ? control[1] : byte);
        }
        merge_take(parser);
    }
    *parser->decoded_end++ = '\0';
    merge_skip(parser, " \t\r\n");
    return STATUS_OK;
}

enum status merge_read_json_row(struct report_parser *parser, struct error *err)
{
    const char *row[UNKNOWN_FIELD + 1] = {0};
    do {
        merge_take(parser);
        const char *key;
        TRY(take_json_value(parser, &key, err));
        if (*parser->at != ':')
            return refuse(parser, err, "expected ':' in this JSON");
        merge_take(parser);
        TRY(take_json_value(parser, &row[merge_take_field_name(parser->merger, key)], err));
    } while (*parser->at == ',');
    if (*parser->at != '}')
        return refuse(parser, err, "expected ',' or '}' in this JSON");
    merge_take(parser);
    TRY(merge_add_row(parser, row, err));
    merge_skip(parser, "], \t\r\n");
    return STATUS_OK;
}
