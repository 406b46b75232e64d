/* A chart's axis: its range, round ticks and their labels, exact for values of up to 2^125. */
#ifndef LIFE_REPORT_CHART_AXIS_H
#define LIFE_REPORT_CHART_AXIS_H

#include "base/number.h"
#include "base/output.h"

/* A chart holds a fraction as a multiple of 10^-20. One cell of the largest grid is 25 of those. */
enum { FRACTION_DECIMALS = 20 };
#define FRACTION_ONE ((int128)10000000000 * 10000000000)

struct chart_axis {
    int128 low, high;
    int128 first_tick, step;
    int128 origin; /* subtracted from labels that would differ only in their last digits; else 0 */
    bool is_fraction;
};

/* An axis that runs exactly from the first generation to the last. */
struct chart_axis axis_for_generations(int128 first, int128 last);

/* An axis that extends to round numbers, and to zero unless that would flatten the curve. */
struct chart_axis axis_for_values(int128 min, int128 max);

struct chart_axis axis_for_fractions(int128 min, int128 max);

/* Where a value lies on the axis: 0 at the low end, and 1 at the high end. */
double axis_fraction(const struct chart_axis *axis, int128 value);

/* These write the content of an SVG text element. */
void axis_write_label(struct output *out, const struct chart_axis *axis, int128 tick);
void axis_write_title(struct output *out, const struct chart_axis *axis, const char *quantity);

#endif
