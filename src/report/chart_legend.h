/* The colours and names of the jobs in a chart of several. Jobs are named by the labels in which
 * they differ. If there are many, those that differ only in their last labels, such as the seeds of
 * one density, form a group with one colour. */
#ifndef LIFE_REPORT_CHART_LEGEND_H
#define LIFE_REPORT_CHART_LEGEND_H

#include "report/chart_jobs.h"

enum { LEGEND_TEXT_SIZE = (CHART_LABELS + 1) * (CHART_TEXT_SIZE + 16) };

struct legend_entry {
    uint32_t color; /* 0xRRGGBB */
    char text[LEGEND_TEXT_SIZE];
};

struct legend {
    uint32_t colors[CHART_MAX_JOBS]; /* of each job */
    /* If there are more groups than entries, the colours form a gradient, and the entries are
     * evenly spaced examples. */
    size_t group_count, entry_count;
    struct legend_entry entries[CHART_FEW_JOBS];
};

/* The chart has at least two jobs. */
void legend_init(struct legend *legend, const struct chart *chart);

/* The colour of a job's curve, by its place in its panel. It is grey from CHART_COLORS on. */
uint32_t legend_series_color(size_t index);

#endif
