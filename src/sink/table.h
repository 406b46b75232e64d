/* Reports are rows of typed values. A report says what its rows hold, and the table's format how
 * they are spelled. */
#ifndef LIFE_SINK_TABLE_H
#define LIFE_SINK_TABLE_H

#include "sink/sink.h"

enum { TABLE_MAX_COLUMNS = 16 };

enum column_type { COLUMN_NUMBER, COLUMN_TEXT };

struct column {
    const char *name;
    enum column_type type;
};

/* The column's type says which. */
union value {
    int128 number;
    const char *text;
};

struct table;

struct table_format {
    void (*header)(struct output *out, const struct table *table);
    void (*row)(struct output *out, const struct table *table, const union value *values);
};

extern const struct table_format csv_format;

struct table_options {
    const struct table_format *format;
    struct destination *destination;
    bool with_source; /* the table adds a first column that names each row's source */
};

struct table {
    struct table_options options;
    struct column columns[TABLE_MAX_COLUMNS];
    size_t column_count;
};

void table_init(struct table *table, const struct table_options *options);
void table_add_column(struct table *table, struct column column);

/* Takes one value for each added column. Every new stream gets the header first. */
MUST_CHECK enum status table_write_row(struct table *table, struct frame_id frame,
                                       const union value *values, struct error *err);

#endif
