/* Columns go by name, in any order, and others are ignored. CSV may have been through a
 * spreadsheet, and JSON Lines through a program that indents them or makes them an array. */
#include "report/merge.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "analysis/objects/apgcode.h"
#include "base/formula.h"
#include "base/span.h"
#include "report/table.h"

enum field { APGCODE, NAME, COUNT, SAMPLE, GENERATION, FIELDS };
enum { MOST_COLUMNS = 64, MOST_DIGITS = 30 };

static const char *const field_names[FIELDS] = {"apgcode", "name", "count", "sample", "generation"};

struct reader {
    struct merger *merger;
    const char *at; /* in the whole input, which ends in a NUL */
    struct location location;
    char *texts, *free; /* the fields of one row, decoded; as large as the input */
    char separator;     /* of CSV; 0 before the first header */
    enum field columns[MOST_COLUMNS];
    size_t width;
};

#define refuse(reader, err, ...) fail_at(err, STATUS_BAD_INPUT, (reader)->location, __VA_ARGS__)

static enum field field_called(const char *name)
{
    enum field field = APGCODE;
    while (field < FIELDS && strcasecmp(name, field_names[field]) != 0)
        field++;
    return field;
}

static bool parse_number(uint128 *number, const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    const char *rest = text + digits;
    *number = 0;
    for (size_t i = 0; i < digits; i++)
        *number = 10 * *number + (unsigned)(text[i] - '0');
    /* Not .000, which may be a thousand. */
    return digits > 0 && digits <= MOST_DIGITS &&
           (!*rest || strcmp(rest, ".0") == 0 || strcmp(rest, ".00") == 0);
}

static enum status add_row(const struct reader *reader, const char *const *row, struct error *err)
{
    if (row[GENERATION] || !row[APGCODE] || !row[COUNT] || !row[SAMPLE])
        return refuse(reader, err, "expected a row of --soups, with apgcode, count and sample");
    const char *code = row[APGCODE];
    if (!apgcode_has_prefix(code) && strcmp(code, TALLY_UNSETTLED) != 0 &&
        strcmp(code, TALLY_PERIODIC) != 0)
        return refuse(reader, err, "'%.80s' is not an apgcode", code);
    uint128 count;
    if (!parse_number(&count, row[COUNT]))
        return refuse(reader, err, "the count '%.80s' should be plain digits", row[COUNT]);
    reader->merger->named |= row[NAME] && *row[NAME];
    return tally_add(&reader->merger->tally, code, count, *row[SAMPLE] ? row[SAMPLE] : NULL, err);
}

static char take(struct reader *reader)
{
    const char byte = *reader->at++;
    reader->location.line += byte == '\n' || (byte == '\r' && *reader->at != '\n');
    return byte;
}

static void skip(struct reader *reader, const char *set)
{
    while (*reader->at && strchr(set, *reader->at))
        take(reader);
}

static enum status take_csv_field(struct reader *reader, const char **out, struct error *err)
{
    skip(reader, " ");
    char *text = reader->free;
    const bool quoted = *reader->at == '"';
    for (reader->at += quoted; quoted && (*reader->at != '"' || *++reader->at == '"');) {
        if (!*reader->at)
            return refuse(reader, err, "a quotation mark is not closed");
        *reader->free++ = take(reader);
    }
    const char *const kept = reader->free;
    while (*reader->at && *reader->at != reader->separator && !is_line_break(*reader->at))
        *reader->free++ = take(reader);
    while (reader->free > kept && is_blank(reader->free[-1]))
        reader->free--;
    *reader->free++ = '\0';
    /* A single guard is the CSV writer's. Several belong to the sample. */
    *out = formula_guards(text) == 1 ? formula_unguarded(text) : text;
    return STATUS_OK;
}

/* A header has the word apgcode as one of its fields; that also tells the separator. */
static bool at_header(struct reader *reader)
{
    const size_t length = strcspn(reader->at, "\r\n");
    for (size_t i = 0, field = 0; i < length; i += field + 1) {
        field = strcspn(reader->at + i, ",;\t\r\n");
        struct span word = {reader->at + i, reader->at + i + field};
        word.at += span_count_leading(word, "\"");
        if (field < length && span_take_word(&word, field_names[APGCODE]) &&
            span_has_only(word, "\"")) {
            reader->separator = reader->at[i > 0 ? i - 1 : field];
            return true;
        }
    }
    return false;
}

static enum status read_csv_line(struct reader *reader, struct error *err)
{
    const bool is_header = at_header(reader);
    const size_t length = strcspn(reader->at, "\r\n");
    if (!is_header &&
        (!reader->separator || *reader->at == '#' || strspn(reader->at, ",;\t\" ") >= length)) {
        reader->at += length;
        return STATUS_OK;
    }
    const char *row[FIELDS + 1] = {0};
    size_t column = 0;
    if (is_header)
        reader->width = 0;
    do {
        const char *text;
        TRY(take_csv_field(reader, &text, err));
        if (is_header && column < MOST_COLUMNS)
            reader->columns[reader->width++] = field_called(text);
        else if (column < reader->width)
            row[reader->columns[column]] = text;
        else if (*text)
            return refuse(reader, err, "this row has more fields than the header");
        column++;
    } while (*reader->at == reader->separator && take(reader));
    return is_header ? STATUS_OK : add_row(reader, row, err);
}

static unsigned take_hexadecimal(struct reader *reader)
{
    char digits[5] = "";
    for (size_t i = 0; i < 4 && *reader->at && *reader->at != '"'; i++)
        digits[i] = take(reader);
    return (unsigned)strtoul(digits, NULL, 16) & 0xffff;
}

/* After \u. */
static void take_code_point(struct reader *reader)
{
    unsigned code = take_hexadecimal(reader);
    if (code >> 10 == 0xd800 >> 10 && strncmp(reader->at, "\\u", 2) == 0) {
        reader->at += 2;
        code = 0x10000 + ((code & 0x3ff) << 10 | (take_hexadecimal(reader) & 0x3ff));
    }
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *reader->free++ = (char)(more ? 0xff80U >> more | code >> 6 * more : code);
    for (int i = more; i-- > 0;)
        *reader->free++ = (char)(0x80 | (code >> 6 * i & 0x3f));
}

/* A string or a bare word, and the blanks around it. null is the empty text. */
static enum status take_json_value(struct reader *reader, const char **out, struct error *err)
{
    static const char escapes[] = "b\bf\fn\nr\rt\t";
    skip(reader, " \t\r\n");
    *out = reader->free;
    if (*reader->at != '"') {
        const size_t length = strcspn(reader->at, ",:{}[] \t\r\n");
        if (length == 0)
            return refuse(reader, err, "this JSON is cut short, or no report of --soups");
        if (strncmp(reader->at, "null", length) != 0)
            reader->free = (char *)memcpy(reader->free, reader->at, length) + length;
        reader->at += length;
    } else {
        for (take(reader); *reader->at != '"';) {
            const bool escaped = *reader->at == '\\' && take(reader);
            if ((uint8_t)*reader->at < ' ')
                return refuse(reader, err, "a quotation mark is not closed");
            const char byte = take(reader);
            const char *control = escaped ? strchr(escapes, byte) : NULL;
            if (escaped && byte == 'u')
                take_code_point(reader);
            else
                *reader->free++ = (char)(control ? control[1] : byte);
        }
        take(reader);
    }
    *reader->free++ = '\0';
    skip(reader, " \t\r\n");
    return STATUS_OK;
}

static enum status read_json_row(struct reader *reader, struct error *err)
{
    const char *row[FIELDS + 1] = {0};
    do {
        take(reader);
        const char *key;
        TRY(take_json_value(reader, &key, err));
        if (*reader->at != ':')
            return refuse(reader, err, "expected ':' in this JSON");
        take(reader);
        TRY(take_json_value(reader, &row[field_called(key)], err));
    } while (*reader->at == ',');
    if (*reader->at != '}')
        return refuse(reader, err, "expected ',' or '}' in this JSON");
    take(reader);
    TRY(add_row(reader, row, err));
    skip(reader, "], \t\r\n");
    return STATUS_OK;
}

static enum status read_rows(struct reader *reader, struct error *err)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    /* Rather than add nothing: a part of a search that failed leaves the same. */
    if (reader->at[strspn(reader->at, " \t\r\n")] == '\0')
        return fail(err, STATUS_BAD_INPUT,
                    "this report is empty: its search failed, or wrote JSON and found nothing");
    bool has_json = false;
    for (skip(reader, "\r\n"); *reader->at; skip(reader, "\r\n")) {
        if (strncmp(reader->at, byte_order_mark, strlen(byte_order_mark)) == 0)
            reader->at += strlen(byte_order_mark);
        reader->free = reader->texts;
        if (reader->at[strspn(reader->at, "[ \t\r\n")] == '{') {
            skip(reader, "[ \t\r\n");
            has_json = true;
            TRY(read_json_row(reader, err));
        } else if (has_json && !reader->separator && !at_header(reader)) {
            return refuse(reader, err, "expected '{' in this JSON");
        } else {
            TRY(read_csv_line(reader, err));
        }
    }
    if (has_json || reader->separator)
        return STATUS_OK;
    return fail(err, STATUS_BAD_INPUT,
                "no report of --soups: expected the header apgcode,name,count,sample, or JSON");
}

static enum status read_all(struct input *in, char **text, struct budget *budget, struct error *err)
{
    for (size_t length = 0, capacity = 0;; in->next = in->end) {
        TRY(input_fill(in, 1, err));
        const size_t count = input_available(in);
        char *larger = budget_reserve(budget, *text, &capacity, length + count + 1, 1, err);
        if (!larger)
            return STATUS_LIMIT;
        *text = larger;
        if (count == 0)
            return STATUS_OK;
        if (memchr(in->next, '\0', count))
            return fail(err, STATUS_BAD_INPUT, "this is binary data or UTF-16; save it as UTF-8");
        memcpy(larger + length, in->next, count);
        length += count;
    }
}

enum status merge_report(struct merger *merger, struct input *in, struct error *err)
{
    char *text = NULL;
    enum status status = read_all(in, &text, merger->tally.budget, err);
    struct reader reader = {.merger = merger, .at = text, .location.line = 1};
    if (status == STATUS_OK) {
        reader.texts = budget_alloc(merger->tally.budget, strlen(text) + 1, 1, err);
        status = reader.texts ? read_rows(&reader, err) : STATUS_LIMIT;
    }
    budget_free(reader.texts);
    budget_free(text);
    return status;
}
