/* A report is a table of typed values. The report defines the columns and supplies the rows, and a
 * table format writes them as text or draws them as a chart. */
#ifndef LIFE_REPORT_TABLE_H
#define LIFE_REPORT_TABLE_H

#include "base/destination.h"
#include "pattern/pattern.h"
#include "report/labels.h"

enum { TABLE_MAX_COLUMNS = 16 + LABELS + MAX_STATES };
enum { TABLE_TITLE_SIZE = 72, VALUE_TEXT_SIZE = UINT128_TEXT_SIZE + 1 };

enum column_type {
    COLUMN_NUMBER,
    COLUMN_TEXT,
    /* Text that says which item a row is about, such as an apgcode. The chart of a table with a key
     * has a line for each item. Other charts have a line for each column. */
    COLUMN_KEY,
    COLUMN_LEGEND, /* text that names the item in a chart's legend, in place of its key */
};

struct column {
    const char *name;
    enum column_type type;
    const char *quantity; /* the axis on which a chart draws this number; NULL if it does not */
    size_t width;         /* the least width in an aligned table */
};

enum { MAX_CHOSEN_COLUMNS = 32 };

/* The columns of a report that the user chose, in order. Each is an index into that report's own
 * list of columns, and none occurs twice. */
struct chosen_columns {
    size_t list[MAX_CHOSEN_COLUMNS];
    size_t count;
};

struct value {
    bool is_spelled; /* it is given as text even if it is a number */
    bool missing;
    bool is_fraction; /* a number from 0 to 1, rather than a whole one */
    union {           /* the column's type says which */
        int128 number;
        double fraction;
        const char *text;
    };
};

struct table;
struct chart_data;

/* A format either writes each row as it comes (`header` and `row`), or collects all the rows of a
 * job and then adds them to the destination's chart (`collect` and `end_job`). */
struct table_format {
    /* `first_row` may be NULL; so may `header`. */
    void (*header)(struct output *out, struct table *table, const struct value *first_row);
    void (*row)(struct output *out, const struct table *table, const struct value *values);

    /* Adds a row to the table's chart data. `values` may be NULL. */
    enum status (*collect)(struct table *table, const struct value *values, struct error *err);
    enum status (*end_job)(struct output *out, struct table *table, struct error *err);
};

extern const struct table_format csv_format, json_format, aligned_format, chart_format;

struct table_options {
    const struct table_format *format;
    struct destination *destination;
    struct budget *budget;
    struct label_list labels; /* the first columns, which are filled from the frame */
    size_t source_width;      /* the width of the widest source name */
    bool no_header;
};

struct table {
    struct table_options options;
    struct column columns[TABLE_MAX_COLUMNS];
    size_t column_count;
    size_t header_count; /* the columns in the latest header; 0 before the first */
    char title[TABLE_TITLE_SIZE];
    struct frame_id frame; /* of the latest row */
    struct chart_data *chart;
};

void table_init(struct table *table, const struct table_options *options);
void table_add_column(struct table *table, struct column column);

/* Removes the added columns, so that the next job can have others. A row is refused if it would go
 * under a header with a different number of columns. */
void table_clear_columns(struct table *table);

/* Sets the title to the pattern's name, or else to the file name of the source. */
void table_begin_job(struct table *table, const struct pattern *pattern, const char *source);

/* Takes one value for each added column, or NULL for a frame that has no rows. Every new stream
 * gets the header first. */
MUST_CHECK enum status table_write_row(struct table *table, struct frame_id frame,
                                       const struct value *values, struct error *err);

/* Call this after every job, with the job's status. If that is STATUS_OK, it adds to any chart and
 * returns the status of that. Otherwise it returns `status`. */
MUST_CHECK enum status table_end_job(struct table *table, enum status status, struct error *err);

/* For formats: the value's text, or its digits, which are put in `digits`; "" if it is missing. */
const char *value_text(const struct column *column, const struct value *value,
                       char digits[VALUE_TEXT_SIZE]);

#endif
