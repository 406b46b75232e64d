/* Line charts as SVG: panels above one axis of generations. One job has a panel for each quantity.
 * Several have a panel for each column, in which each job is a curve. */
#ifndef LIFE_REPORT_CHART_H
#define LIFE_REPORT_CHART_H

#include "base/output.h"
#include "report/chart_jobs.h"

/* Must precede chart_write. */
void chart_write_declaration(struct output *out);

/* The chart has at least one job. */
void chart_write(struct output *out, const struct chart *chart);

#endif
