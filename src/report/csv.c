/* Tables as CSV, quoted according to RFC 4180. */
#include "report/table.h"

#include <string.h>

#include "base/formula.h"
#include "base/span.h"

/* Readers, --merge among them, drop blanks around a field that is not quoted. */
static bool needs_quotes(const char *text)
{
    return strpbrk(text, ",\"\r\n") || *text == ' ' || (*text && is_blank(text[strlen(text) - 1]));
}

static void write_text(struct output *out, const char *text)
{
    const char *quote = needs_quotes(text) ? "\"" : "";
    output_text(out, quote);
    if (looks_like_formula(text))
        output_text(out, FORMULA_GUARD);
    for (; *text; text++) {
        if (*text == '"')
            output_text(out, "\"");
        output_bytes(out, text, 1);
    }
    output_text(out, quote);
}

static void end_field(struct output *out, const struct table *table, size_t column)
{
    output_text(out, column + 1 < table->column_count ? "," : "\n");
}

static void write_header(struct output *out, struct table *table, const struct value *first_row)
{
    (void)first_row;
    for (size_t i = 0; i < table->column_count; i++) {
        write_text(out, table->columns[i].name);
        end_field(out, table, i);
    }
}

static void write_row(struct output *out, const struct table *table, const struct value *values)
{
    for (size_t i = 0; i < table->column_count; i++) {
        char digits[VALUE_TEXT_SIZE];
        const char *text = value_text(&table->columns[i], &values[i], digits);
        if (table->columns[i].type == COLUMN_NUMBER)
            output_text(out, text);
        else
            write_text(out, text);
        end_field(out, table, i);
    }
}

const struct table_format csv_format = {.header = write_header, .row = write_row};
