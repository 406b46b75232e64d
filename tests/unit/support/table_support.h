/* Tables that are written to a string. */
#ifndef LIFE_TESTS_TABLE_SUPPORT_H
#define LIFE_TESTS_TABLE_SUPPORT_H

#include "support.h"

#include "report/table.h"

/* The columns end with one that has no name. */
void paper_begin(const struct table_format *format, const struct column *columns);
void paper_row(int64_t generation, const struct value *values);

/* What was written; valid until the next table begins. */
const char *paper_end(void);

#endif
