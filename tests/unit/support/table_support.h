/* Captures the output of a table in a string, for the tests of the report formats. */
#ifndef LIFE_TESTS_TABLE_SUPPORT_H
#define LIFE_TESTS_TABLE_SUPPORT_H

#include "support.h"

#include "report/table.h"

/* The columns end with one that has no name. */
void capture_begin(const struct table_format *format, const struct column *columns);
void capture_row(int64_t generation, const struct value *values);

/* What was written; valid until the next table begins. */
const char *capture_end(void);

#endif
