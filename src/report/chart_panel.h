/* One plot of a chart, and the drawing of its curves. */
#ifndef LIFE_REPORT_CHART_PANEL_H
#define LIFE_REPORT_CHART_PANEL_H

#include "report/chart_axis.h"
#include "report/chart_legend.h"

enum { PLOT_LEFT = 96, PLOT_WIDTH = 672 }; /* pixels */

struct chart_line {
    const struct curve *curve;
    uint32_t color;
};

/* It is used again for each panel of the chart. */
struct chart_panel {
    const struct chart *chart;
    const struct legend *jobs; /* NULL if there is only one */
    /* The first curve of each panel. There are fewer panels than columns that can be drawn. */
    const struct curve *firsts[CHART_MAX_SERIES];
    size_t panel_count;
    char title[2 * CHART_TEXT_SIZE];
    struct chart_line lines[CHART_MAX_JOBS];
    size_t count;
    struct chart_axis x_axis, y_axis;
    int top, height;
};

/* Where a generation and a value are drawn, in pixels. */
double panel_x(const struct chart_panel *panel, int128 generation);
double panel_y(const struct chart_panel *panel, int128 value);

void panel_write_curves(struct output *out, const struct chart_panel *panel);

#endif
