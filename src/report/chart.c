#include "report/chart.h"

#include <string.h>

#include "base/text.h"
#include "report/chart_axis.h"

/* The layout, in pixels. */
enum {
    WIDTH = 990,
    PLOT_LEFT = 96,
    PLOT_WIDTH = 672,
    PLOT_RIGHT = PLOT_LEFT + PLOT_WIDTH,
    HEADER_HEIGHT = 52,
    FOOTER_HEIGHT = 68,
    PANEL_HEADING = 42,
    MIN_PLOT_HEIGHT = 150,
    ALL_PLOTS_HEIGHT = 380, /* shared among the panels, down to MIN_PLOT_HEIGHT each */
    LEGEND_LEFT = PLOT_RIGHT + 20,
    LEGEND_SPACING = 22,
};

enum { MAX_SAMPLES_WITH_DOTS = 41, MAX_SAMPLES_WITH_THICK_LINE = 400 };

/* Okabe and Ito's palette for colour-blind viewers, less its yellow, which is faint on white. */
static const char *const colours[CHART_COLOURS + 1] = {
    "#0072b2", "#d55e00", "#009e73", "#e69f00", "#56b4e9", "#cc79a7", "#000000", "#a0a4ab",
};

enum range_edge { EDGE_LOW, EDGE_HIGH };

/* One plot, with all the series that measure the same quantity. */
struct chart_panel {
    const struct chart_data *data;
    const char *quantity;
    const struct series *series[CHART_MAX_SERIES];
    size_t count;
    struct chart_axis x_axis, y_axis;
    int top, height;
};

/* Whether this series is the first with its quantity. */
static bool starts_panel(const struct chart_data *data, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(data->series[i]->quantity, data->series[index]->quantity) == 0)
            return false;
    return true;
}

static void select_series(struct chart_panel *panel, const char *quantity)
{
    panel->quantity = quantity;
    panel->count = 0;
    for (size_t i = 0; i < panel->data->series_count; i++)
        if (strcmp(panel->data->series[i]->quantity, quantity) == 0)
            panel->series[panel->count++] = panel->data->series[i];
}

static struct chart_axis value_axis(const struct chart_panel *panel)
{
    int128 min = panel->count > 0 ? panel->series[0]->buckets[0].low.value : 0;
    int128 max = min;
    for (size_t i = 0; i < panel->count; i++) {
        /* The last series of chart_data_keep_largest is found by subtraction, so its `low` may
         * exceed its `high`. Both are therefore compared with both limits. */
        for (size_t j = 0; j < 2 * panel->data->bucket_count; j++) {
            const struct bucket *bucket = &panel->series[i]->buckets[j / 2];
            const int128 value = j % 2 ? bucket->high.value : bucket->low.value;
            min = value < min ? value : min;
            max = value > max ? value : max;
        }
    }
    return axis_for_values(min, max);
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
    axis_write_title(out, y_axis, panel->quantity);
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

static bool hides(const struct series *upper, const struct series *lower, size_t bucket_count)
{
    for (size_t i = 0; i < bucket_count; i++)
        if (upper->buckets[i].low.value != lower->buckets[i].low.value ||
            upper->buckets[i].high.value != lower->buckets[i].high.value)
            return false;
    return true;
}

/* Earlier series are drawn on top. One that would hide a later one is dashed. */
static bool is_dashed(const struct chart_panel *panel, size_t index)
{
    for (size_t i = index + 1; i < panel->count; i++)
        if (hides(panel->series[index], panel->series[i], panel->data->bucket_count))
            return true;
    return false;
}

static const char *colour_at(size_t index)
{
    return colours[min_size(index, CHART_COLOURS)];
}

static void write_point(struct output *out, const struct chart_panel *panel,
                        struct chart_sample sample)
{
    output_printf(out, " %.1f,%.1f", x_of(panel, sample.generation), y_of(panel, sample.value));
}

static void write_line(struct output *out, const struct chart_panel *panel, size_t index,
                       enum range_edge edge)
{
    const size_t count = panel->data->bucket_count;
    output_printf(out, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"%s\"%s points=\"",
                  colour_at(index), count <= MAX_SAMPLES_WITH_THICK_LINE ? "2" : "1.4",
                  is_dashed(panel, index) ? " stroke-dasharray=\"7 7\"" : "");
    const struct bucket *buckets = panel->series[index]->buckets;
    for (size_t i = 0; i < count; i++)
        write_point(out, panel, edge == EDGE_HIGH ? buckets[i].high : buckets[i].low);
    output_text(out, "\"/>\n");
}

/* When a bucket holds several generations, its range is drawn as a pale area between two lines. A
 * single line through the lows and the highs would turn an oscillator into a solid bar. */
static void write_range(struct output *out, const struct chart_panel *panel, size_t index)
{
    const struct bucket *buckets = panel->series[index]->buckets;
    output_printf(out, "<polygon fill=\"%s\" fill-opacity=\"0.18\" points=\"", colour_at(index));
    for (size_t i = 0; i < panel->data->bucket_count; i++)
        write_point(out, panel, buckets[i].high);
    for (size_t i = panel->data->bucket_count; i-- > 0;)
        write_point(out, panel, buckets[i].low);
    output_text(out, "\"/>\n");
    write_line(out, panel, index, EDGE_HIGH);
}

/* The dots of a dashed line are small, so that those beneath show around them. */
static void write_dots(struct output *out, const struct chart_panel *panel, size_t index)
{
    for (size_t i = 0; i < panel->data->bucket_count; i++) {
        const struct chart_sample sample = panel->series[index]->buckets[i].low;
        output_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%s\" fill=\"%s\"/>\n",
                      x_of(panel, sample.generation), y_of(panel, sample.value),
                      is_dashed(panel, index) ? "2.2" : "3.6", colour_at(index));
    }
}

static void write_legend(struct output *out, const struct chart_panel *panel)
{
    for (size_t i = 0; i < panel->count; i++) {
        const int y = panel->top + 8 + (int)i * LEGEND_SPACING;
        output_printf(out,
                      "<path d=\"M%d %dh16\" stroke=\"%s\" stroke-width=\"4\" "
                      "stroke-linecap=\"round\"/>\n<text class=\"legend\" x=\"%d\" y=\"%d\">",
                      LEGEND_LEFT, y, colour_at(i), LEGEND_LEFT + 26, y + 4);
        text_write_xml(out, panel->series[i]->label);
        output_text(out, "</text>\n");
    }
}

static void write_panel(struct output *out, struct chart_panel *panel, const char *quantity)
{
    select_series(panel, quantity);
    panel->y_axis = value_axis(panel);
    output_text(out, "<g class=\"panel\">\n");
    write_gridlines(out, panel);
    for (size_t i = panel->count; i-- > 0;) {
        if (panel->data->generations_per_bucket > 1)
            write_range(out, panel, i);
        write_line(out, panel, i, EDGE_LOW);
        if (panel->data->generation_count <= MAX_SAMPLES_WITH_DOTS)
            write_dots(out, panel, i);
    }
    write_legend(out, panel);
    output_text(out, "</g>\n");
}

static void write_header(struct output *out, int height, const char *title)
{
    output_printf(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" font-family=\"Helvetica, Arial, sans-serif\" "
                  "font-size=\"12\" fill=\"#454c55\" stroke-linejoin=\"round\">\n<title>",
                  WIDTH, height, WIDTH, height);
    text_write_xml(out, title);
    output_printf(out,
                  "</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n"
                  "<text x=\"%d\" y=\"42\" font-size=\"21\" font-weight=\"bold\" fill=\"#1b1f24\">",
                  PLOT_LEFT);
    text_write_xml(out, title);
    output_text(out, "</text>\n");
}

void chart_write(struct output *out, const struct chart_data *data, const char *title)
{
    int panels = 1;
    for (size_t i = 1; i < data->series_count; i++)
        panels += starts_panel(data, i);
    struct chart_panel panel = {
        .data = data,
        .x_axis = axis_for_generations(data->first_generation, data->current_generation),
        .top = HEADER_HEIGHT + PANEL_HEADING,
        .height = (int)max64(MIN_PLOT_HEIGHT, ALL_PLOTS_HEIGHT / panels),
    };
    const int panel_spacing = PANEL_HEADING + panel.height;
    write_header(out, HEADER_HEIGHT + panels * panel_spacing + FOOTER_HEIGHT, title);
    write_panel(out, &panel, data->series_count > 0 ? data->series[0]->quantity : "");
    for (size_t i = 1; i < data->series_count; i++) {
        if (starts_panel(data, i)) {
            panel.top += panel_spacing;
            write_panel(out, &panel, data->series[i]->quantity);
        }
    }
    write_generation_axis(out, &panel);
    output_text(out, "</svg>\n");
}
