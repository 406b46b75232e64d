/* A chart's axis: its range, round ticks and their labels, exact for values of up to 2^125. */
#ifndef LIFE_REPORT_CHART_AXIS_H
#define LIFE_REPORT_CHART_AXIS_H

#include "base/number.h"
#include "base/output.h"

struct axis {
    int128 low, high;
    int128 first_tick, step;
    int128 origin; /* labels count from here; 0 unless they would differ only in late digits */
};

/* From the first generation to the last exactly. */
struct axis axis_for_generations(int128 first, int128 last);

/* Out to round numbers, and to zero unless that would flatten the curve. */
struct axis axis_for_values(int128 least, int128 most);

/* 0 at the low end, 1 at the high end. */
double axis_fraction(const struct axis *axis, int128 value);

/* These write the content of an SVG text element. */
void axis_write_label(struct output *out, const struct axis *axis, int128 tick);
void axis_write_title(struct output *out, const struct axis *axis, const char *quantity);

#endif
