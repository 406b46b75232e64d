/* Line charts as SVG: a panel for each quantity, above one axis of generations. */
#ifndef LIFE_REPORT_CHART_H
#define LIFE_REPORT_CHART_H

#include "base/output.h"
#include "report/chart_data.h"

/* How many series of one panel can be told apart, besides one for the rest. */
enum { CHART_COLOURS = 7 };

/* The history is closed. A series after the first CHART_COLOURS of its panel is grey. */
void chart_write(struct output *out, const struct chart_history *history, const char *title);

#endif
