#include "report/chart_panel.h"

#include <inttypes.h>

enum { MAX_SAMPLES_WITH_DOTS = 41, MAX_SAMPLES_WITH_THICK_LINE = 400, CROWDED_PASSES = 64 };

enum range_edge { EDGE_LOW, EDGE_HIGH };

double panel_x(const struct chart_panel *panel, int128 generation)
{
    return PLOT_LEFT + PLOT_WIDTH * axis_fraction(&panel->x_axis, generation);
}

double panel_y(const struct chart_panel *panel, int128 value)
{
    return panel->top + panel->height * (1 - axis_fraction(&panel->y_axis, value));
}

static bool is_crowded(const struct chart_panel *panel)
{
    return panel->chart->count > CHART_FEW_JOBS;
}

static bool hides(const struct curve *upper, const struct curve *lower)
{
    for (size_t i = 0; i < min_size(upper->count, lower->count); i++)
        if (upper->ranges[i].low.value != lower->ranges[i].low.value ||
            upper->ranges[i].high.value != lower->ranges[i].high.value)
            return false;
    return true;
}

/* Earlier lines are drawn on top. One that would hide a later one is dashed. */
static bool is_dashed(const struct chart_panel *panel, size_t index)
{
    for (size_t i = index + 1; i < panel->count && !is_crowded(panel); i++)
        if (hides(panel->lines[index].curve, panel->lines[i].curve))
            return true;
    return false;
}

static void write_point(struct output *out, const struct chart_panel *panel,
                        struct chart_sample sample)
{
    output_printf(out, " %.1f,%.1f", panel_x(panel, sample.generation),
                  panel_y(panel, sample.value));
}

static void write_line(struct output *out, const struct chart_panel *panel, size_t index,
                       enum range_edge edge)
{
    const struct curve *curve = panel->lines[index].curve;
    const char *width = curve->count <= MAX_SAMPLES_WITH_THICK_LINE ? "2" : "1.4";
    output_printf(out, "<polyline fill=\"none\" stroke=\"#%06" PRIx32 "\" stroke-width=\"%s\"%s",
                  panel->lines[index].color, is_crowded(panel) ? "1" : width,
                  is_dashed(panel, index) ? " stroke-dasharray=\"7 7\"" : "");
    if (is_crowded(panel)) /* so that the colour deepens where many curves run */
        output_printf(out, " stroke-opacity=\"%.2f\"", 0.25 + 8.0 / (double)panel->chart->count);
    output_text(out, " points=\"");
    for (size_t i = 0; i < curve->count; i++)
        write_point(out, panel, edge == EDGE_HIGH ? curve->ranges[i].high : curve->ranges[i].low);
    output_text(out, "\"/>\n");
}

/* A range of several generations is drawn as a pale area between two lines. A single line through
 * the lows and the highs would turn an oscillator into a solid bar. */
static void write_area(struct output *out, const struct chart_panel *panel, size_t index)
{
    const struct curve *curve = panel->lines[index].curve;
    output_printf(out, "<polygon fill=\"#%06" PRIx32 "\" fill-opacity=\"0.18\" points=\"",
                  panel->lines[index].color);
    for (size_t i = 0; i < curve->count; i++)
        write_point(out, panel, curve->ranges[i].high);
    for (size_t i = curve->count; i-- > 0;)
        write_point(out, panel, curve->ranges[i].low);
    output_text(out, "\"/>\n");
}

/* The dots of a dashed line are small, so that those beneath show around them. */
static void write_dots(struct output *out, const struct chart_panel *panel, size_t index)
{
    const struct curve *curve = panel->lines[index].curve;
    for (size_t i = 0; i < curve->count; i++) {
        const struct chart_sample sample = curve->ranges[i].low;
        output_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%s\" fill=\"#%06" PRIx32 "\"/>\n",
                      panel_x(panel, sample.generation), panel_y(panel, sample.value),
                      is_dashed(panel, index) ? "2.2" : "3.6", panel->lines[index].color);
    }
}

/* Among many curves, areas and dots would hide the lines. But a single sample has no line. */
static void write_curve(struct output *out, const struct chart_panel *panel, size_t index)
{
    const struct curve *curve = panel->lines[index].curve;
    if (curve->is_band && !is_crowded(panel))
        write_area(out, panel, index);
    if (curve->is_band)
        write_line(out, panel, index, EDGE_HIGH);
    write_line(out, panel, index, EDGE_LOW);
    if (curve->count <= (is_crowded(panel) ? 1 : MAX_SAMPLES_WITH_DOTS))
        write_dots(out, panel, index);
}

/* Many curves are drawn in several passes, or the first group would cover the rest. */
void panel_write_curves(struct output *out, const struct chart_panel *panel)
{
    const size_t passes = is_crowded(panel) ? CROWDED_PASSES : 1;
    for (size_t pass = 0; pass < passes; pass++)
        for (size_t i = panel->count; i-- > 0;)
            if (i % passes == pass)
                write_curve(out, panel, i);
}
