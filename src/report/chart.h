/* Line charts as SVG: a panel for each quantity, above one axis of generations. */
#ifndef LIFE_REPORT_CHART_H
#define LIFE_REPORT_CHART_H

#include "base/output.h"
#include "report/chart_data.h"

/* How many series of one panel have a colour of their own. Any further ones are grey. */
enum { CHART_COLOURS = 7 };

/* The last generation of `data` must have been ended. */
void chart_write(struct output *out, const struct chart_data *data, const char *title);

#endif
