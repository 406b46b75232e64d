/* Reports are rows of typed values. A report says what its rows hold, and the table's format how
 * they are spelled or drawn. */
#ifndef LIFE_REPORT_TABLE_H
#define LIFE_REPORT_TABLE_H

#include "base/destination.h"
#include "pattern/pattern.h"

enum { TABLE_MAX_COLUMNS = 16, TABLE_TITLE_SIZE = 72, VALUE_TEXT_SIZE = UINT128_TEXT_SIZE + 1 };

enum column_type {
    COLUMN_NUMBER,
    COLUMN_TEXT,
    /* Text too. A table with a key has a row for each thing in each frame, and its chart a line for
     * each thing, which goes by its label if it has one. Other charts have a line for each column.
     */
    COLUMN_KEY,
    COLUMN_LABEL,
};

struct column {
    const char *name;
    enum column_type type;
    const char *quantity; /* the axis on which a chart draws this number; NULL if it does not */
    size_t width;         /* that an aligned table sets aside */
};

struct value {
    bool missing;
    union { /* the column's type says which */
        int128 number;
        const char *text;
    };
};

struct table;
struct chart_history;

/* A format either writes each row as it comes, or gathers a job's rows and then draws them. */
struct table_format {
    /* `first_row` may be NULL; so may `header`. */
    void (*header)(struct output *out, struct table *table, const struct value *first_row);
    void (*row)(struct output *out, const struct table *table, const struct value *values);

    /* Keeps what it needs in the table's history. `values` may be NULL. */
    enum status (*gather)(struct table *table, const struct value *values, struct error *err);
    void (*draw)(struct output *out, struct table *table);
};

extern const struct table_format csv_format, json_format, aligned_format, chart_format;

struct table_options {
    const struct table_format *format;
    struct destination *destination;
    struct budget *budget;
    bool with_source;    /* the table adds a first column that names each row's source */
    size_t source_width; /* of the widest name */
};

struct table {
    struct table_options options;
    struct column columns[TABLE_MAX_COLUMNS];
    size_t column_count;
    char title[TABLE_TITLE_SIZE];
    struct frame_id frame; /* of the latest row */
    struct chart_history *history;
};

void table_init(struct table *table, const struct table_options *options);
void table_add_column(struct table *table, struct column column);

/* Takes the title from the pattern's name, or else from the source's. */
void table_begin_job(struct table *table, const struct pattern *pattern, const char *source);

/* Takes one value for each added column, or NULL for a frame that has no rows. Every new stream
 * gets the header first. */
MUST_CHECK enum status table_write_row(struct table *table, struct frame_id frame,
                                       const struct value *values, struct error *err);

/* Follows the rows of every job. Returns `status`, the job's so far, or else its own. */
MUST_CHECK enum status table_end_job(struct table *table, enum status status, struct error *err);

/* For formats: the value's text, or its digits, which are put in `digits`; "" if it is missing. */
const char *value_text(const struct column *column, const struct value *value,
                       char digits[VALUE_TEXT_SIZE]);

#endif
