#include "report/chart.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "report/chart_axis.h"
#include "report/chart_legend.h"

/* The layout, in pixels. */
enum {
    MIN_WIDTH = 990,
    PLOT_LEFT = 96,
    PLOT_WIDTH = 672,
    PLOT_RIGHT = PLOT_LEFT + PLOT_WIDTH,
    HEADER_HEIGHT = 52,
    FOOTER_HEIGHT = 68,
    PANEL_HEADING = 42,
    MIN_PLOT_HEIGHT = 150,
    ALL_PLOTS_HEIGHT = 380, /* shared among the panels, down to MIN_PLOT_HEIGHT each */
    LEGEND_LEFT = PLOT_RIGHT + 20,
    LEGEND_TEXT_LEFT = LEGEND_LEFT + 26,
    LEGEND_SPACING = 22,
    CHARACTER_WIDTH = 8, /* more than the mean, even of capitals and digits */
};

enum { MAX_SAMPLES_WITH_DOTS = 41, MAX_SAMPLES_WITH_THICK_LINE = 400, CROWDED_PASSES = 64 };

enum range_edge { EDGE_LOW, EDGE_HIGH };

struct chart_line {
    const struct curve *curve;
    uint32_t colour;
};

/* One plot. */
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

static const struct curve *curves_of(const struct chart_panel *panel, size_t job)
{
    const struct chart *chart = panel->chart;
    return !panel->jobs && chart->items ? chart->items : chart->jobs[job].curves;
}

static bool share_panel(const struct chart_panel *panel, const struct curve *a,
                        const struct curve *b)
{
    return panel->jobs ? strcmp(a->label, b->label) == 0 : strcmp(a->quantity, b->quantity) == 0;
}

static void find_panels(struct chart_panel *panel)
{
    for (size_t job = 0; job < panel->chart->count; job++) {
        for (const struct curve *curve = curves_of(panel, job); curve; curve = curve->next) {
            size_t i = 0;
            while (i < panel->panel_count && !share_panel(panel, panel->firsts[i], curve))
                i++;
            if (i == panel->panel_count)
                panel->firsts[panel->panel_count++] = curve;
        }
    }
}

static void select_lines(struct chart_panel *panel, const struct curve *first)
{
    const bool is_named = panel->jobs && *first->label;
    (void)snprintf(panel->title, sizeof panel->title, "%s%s%s", is_named ? first->label : "",
                   is_named ? ": " : "", first->quantity);
    panel->count = 0;
    for (size_t job = 0; job < panel->chart->count; job++) {
        for (const struct curve *curve = curves_of(panel, job); curve; curve = curve->next) {
            const uint32_t colour =
                panel->jobs ? panel->jobs->colours[job] : legend_series_colour(panel->count);
            if (share_panel(panel, first, curve))
                panel->lines[panel->count++] = (struct chart_line){curve, colour};
        }
    }
}

static struct chart_axis value_axis(const struct chart_panel *panel)
{
    int128 min = panel->lines[0].curve->ranges[0].low.value;
    int128 max = min;
    for (size_t i = 0; i < panel->count; i++) {
        /* The last series of chart_data_keep_largest is found by subtraction, so its `low` may
         * exceed its `high`. Both are therefore compared with both limits. */
        const struct curve *curve = panel->lines[i].curve;
        for (size_t j = 0; j < 2 * curve->count; j++) {
            const struct sample_range *range = &curve->ranges[j / 2];
            const int128 value = j % 2 ? range->high.value : range->low.value;
            min = value < min ? value : min;
            max = value > max ? value : max;
        }
    }
    return panel->lines[0].curve->is_fraction ? axis_for_fractions(min, max)
                                              : axis_for_values(min, max);
}

static struct chart_axis generation_axis(const struct chart *chart)
{
    int64_t first = chart->jobs[0].first_generation, last = first;
    for (size_t i = 0; i < chart->count; i++) {
        first = min64(first, chart->jobs[i].first_generation);
        last = max64(last, chart->jobs[i].last_generation);
    }
    return axis_for_generations(first, last);
}

static double x_of(const struct chart_panel *panel, int128 generation)
{
    return PLOT_LEFT + PLOT_WIDTH * axis_fraction(&panel->x_axis, generation);
}

static double y_of(const struct chart_panel *panel, int128 value)
{
    return panel->top + panel->height * (1 - axis_fraction(&panel->y_axis, value));
}

static void write_gridlines(struct output *out, const struct chart_panel *panel)
{
    const struct chart_axis *x_axis = &panel->x_axis;
    const struct chart_axis *y_axis = &panel->y_axis;
    for (int128 tick = x_axis->first_tick; tick <= x_axis->high; tick += x_axis->step)
        output_printf(out, "<path d=\"M%.1f %dv%d\" stroke=\"#eff1f3\"/>\n", x_of(panel, tick),
                      panel->top, panel->height);
    for (int128 tick = y_axis->first_tick; tick <= y_axis->high; tick += y_axis->step) {
        const double y = y_of(panel, tick);
        output_printf(out, "<path d=\"M%d %.1fh%d\" stroke=\"%s\"/>\n", PLOT_LEFT, y, PLOT_WIDTH,
                      tick == 0 ? "#8c939c" : "#dfe2e6");
        output_printf(out,
                      "<text class=\"value\" x=\"%d\" y=\"%.1f\" dy=\"4\" text-anchor=\"end\">",
                      PLOT_LEFT - 10, y);
        axis_write_label(out, y_axis, tick);
        output_text(out, "</text>\n");
    }
    output_printf(out, "<text x=\"%d\" y=\"%d\" font-size=\"13\" font-weight=\"bold\">", PLOT_LEFT,
                  panel->top - 12);
    axis_write_title(out, y_axis, panel->title);
    output_text(out, "</text>\n");
}

static void write_generation_axis(struct output *out, const struct chart_panel *panel)
{
    const struct chart_axis *axis = &panel->x_axis;
    const int bottom = panel->top + panel->height;
    for (int128 tick = axis->first_tick; tick <= axis->high; tick += axis->step) {
        output_printf(out, "<text class=\"generation\" x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">",
                      x_of(panel, tick), bottom + 22);
        axis_write_label(out, axis, tick);
        output_text(out, "</text>\n");
    }
    output_printf(out,
                  "<text x=\"%d\" y=\"%d\" font-size=\"13\" font-weight=\"bold\" "
                  "text-anchor=\"middle\">",
                  PLOT_LEFT + PLOT_WIDTH / 2, bottom + 46);
    axis_write_title(out, axis, "generation");
    output_text(out, "</text>\n");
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
    output_printf(out, " %.1f,%.1f", x_of(panel, sample.generation), y_of(panel, sample.value));
}

static void write_line(struct output *out, const struct chart_panel *panel, size_t index,
                       enum range_edge edge)
{
    const struct curve *curve = panel->lines[index].curve;
    const char *width = curve->count <= MAX_SAMPLES_WITH_THICK_LINE ? "2" : "1.4";
    output_printf(out, "<polyline fill=\"none\" stroke=\"#%06" PRIx32 "\" stroke-width=\"%s\"%s",
                  panel->lines[index].colour, is_crowded(panel) ? "1" : width,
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
                  panel->lines[index].colour);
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
                      x_of(panel, sample.generation), y_of(panel, sample.value),
                      is_dashed(panel, index) ? "2.2" : "3.6", panel->lines[index].colour);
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

/* Many curves are drawn in several passes over the jobs, or the first group would cover the rest.
 */
static void write_curves(struct output *out, const struct chart_panel *panel)
{
    const size_t passes = is_crowded(panel) ? CROWDED_PASSES : 1;
    for (size_t pass = 0; pass < passes; pass++)
        for (size_t i = panel->count; i-- > 0;)
            if (i % passes == pass)
                write_curve(out, panel, i);
}

static int legend_y(int top, size_t row)
{
    return top + 8 + (int)row * LEGEND_SPACING;
}

static void write_legend_entry(struct output *out, int y, uint32_t colour, const char *text)
{
    output_printf(out,
                  "<path d=\"M%d %dh16\" stroke=\"#%06" PRIx32 "\" stroke-width=\"4\" "
                  "stroke-linecap=\"round\"/>\n<text class=\"legend\" x=\"%d\" y=\"%d\">",
                  LEGEND_LEFT, y, colour, LEGEND_TEXT_LEFT, y + 4);
    text_write_xml(out, text);
    output_text(out, "</text>\n");
}

/* One legend serves all panels. Together they are always tall enough for it. */
static void write_job_legend(struct output *out, const struct legend *legend, int top)
{
    for (size_t i = 0; i < legend->entry_count; i++)
        write_legend_entry(out, legend_y(top, i), legend->entries[i].colour,
                           legend->entries[i].text);
    if (legend->group_count > legend->entry_count)
        output_printf(
            out, "<text x=\"%d\" y=\"%d\" font-style=\"italic\">and %zu between these</text>\n",
            LEGEND_LEFT, legend_y(top, legend->entry_count) + 4,
            legend->group_count - legend->entry_count);
}

static void write_panel(struct output *out, struct chart_panel *panel, const struct curve *first)
{
    select_lines(panel, first);
    panel->y_axis = value_axis(panel);
    output_text(out, "<g class=\"panel\">\n");
    write_gridlines(out, panel);
    write_curves(out, panel);
    for (size_t i = 0; i < panel->count && !panel->jobs; i++)
        if (*panel->lines[i].curve->label)
            write_legend_entry(out, legend_y(panel->top, i), panel->lines[i].colour,
                               panel->lines[i].curve->label);
    output_text(out, "</g>\n");
}

/* The title that all jobs share, if they do, and their number. */
static void write_title(struct output *out, const struct chart *chart)
{
    const char *title = chart->jobs[0].names.title;
    for (size_t i = 1; i < chart->count; i++)
        if (strcmp(title, chart->jobs[i].names.title) != 0)
            title = "";
    text_write_xml(out, title);
    if (chart->count == 1)
        return;
    output_text(out, *title ? ": " : "");
    if (chart->left_out > 0)
        output_printf(out, "the first %zu of ", chart->count);
    output_printf(out, "%" PRIu64 " jobs", chart->count + chart->left_out);
}

static void write_header(struct output *out, const struct chart_panel *panel, int height)
{
    size_t width = MIN_WIDTH;
    for (size_t i = 0; panel->jobs && i < panel->jobs->entry_count; i++)
        width = max_size(width, LEGEND_TEXT_LEFT +
                                    CHARACTER_WIDTH * text_width(panel->jobs->entries[i].text));
    output_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%d\" "
                  "viewBox=\"0 0 %zu %d\" font-family=\"Helvetica, Arial, sans-serif\" "
                  "font-size=\"12\" fill=\"#454c55\" stroke-linejoin=\"round\">\n<title>",
                  width, height, width, height);
    write_title(out, panel->chart);
    output_printf(out,
                  "</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n"
                  "<text x=\"%d\" y=\"42\" font-size=\"21\" font-weight=\"bold\" fill=\"#1b1f24\">",
                  PLOT_LEFT);
    write_title(out, panel->chart);
    output_text(out, "</text>\n");
}

void chart_write_declaration(struct output *out)
{
    output_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
}

void chart_write(struct output *out, const struct chart *chart)
{
    struct legend legend;
    struct chart_panel panel = {.chart = chart, .x_axis = generation_axis(chart)};
    if (chart->count > 1) {
        legend_init(&legend, chart);
        panel.jobs = &legend;
    }
    find_panels(&panel);
    const int panels = (int)panel.panel_count, top = HEADER_HEIGHT + PANEL_HEADING;
    panel.height = (int)max64(MIN_PLOT_HEIGHT, ALL_PLOTS_HEIGHT / max64(panels, 1));
    const int panel_spacing = PANEL_HEADING + panel.height;
    write_header(out, &panel, HEADER_HEIGHT + panels * panel_spacing + FOOTER_HEIGHT);
    for (int i = 0; i < panels; i++) {
        panel.top = top + i * panel_spacing;
        write_panel(out, &panel, panel.firsts[i]);
    }
    if (panel.jobs)
        write_job_legend(out, panel.jobs, top);
    write_generation_axis(out, &panel);
    output_text(out, "</svg>\n");
}
