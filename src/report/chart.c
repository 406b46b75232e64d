#include "report/chart.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "report/chart_panel.h"

/* The layout, in pixels. */
enum {
    MIN_WIDTH = 990,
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

static const struct curve *curves_of(const struct chart_panel *panel, size_t job)
{
    const struct chart *chart = panel->chart;
    return !panel->jobs && chart->items ? chart->items : chart->jobs[job].curves;
}

static bool share_panel(const struct chart_panel *panel, const struct curve *a,
                        const struct curve *b)
{
    return panel->jobs ? strcmp(a->legend_text, b->legend_text) == 0
                       : strcmp(a->quantity, b->quantity) == 0;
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
    const bool is_named = panel->jobs && *first->legend_text;
    (void)snprintf(panel->title, sizeof panel->title, "%s%s%s", is_named ? first->legend_text : "",
                   is_named ? ": " : "", first->quantity);
    panel->count = 0;
    for (size_t job = 0; job < panel->chart->count; job++) {
        for (const struct curve *curve = curves_of(panel, job); curve; curve = curve->next) {
            const uint32_t color =
                panel->jobs ? panel->jobs->colors[job] : legend_series_color(panel->count);
            if (share_panel(panel, first, curve))
                panel->lines[panel->count++] = (struct chart_line){curve, color};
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

static void write_gridlines(struct output *out, const struct chart_panel *panel)
{
    const struct chart_axis *x_axis = &panel->x_axis;
    const struct chart_axis *y_axis = &panel->y_axis;
    for (int128 tick = x_axis->first_tick; tick <= x_axis->high; tick += x_axis->step)
        output_printf(out, "<path d=\"M%.1f %dv%d\" stroke=\"#eff1f3\"/>\n", panel_x(panel, tick),
                      panel->top, panel->height);
    for (int128 tick = y_axis->first_tick; tick <= y_axis->high; tick += y_axis->step) {
        const double y = panel_y(panel, tick);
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
                      panel_x(panel, tick), bottom + 22);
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

static int legend_y(int top, size_t row)
{
    return top + 8 + (int)row * LEGEND_SPACING;
}

static void write_legend_entry(struct output *out, int y, uint32_t color, const char *text)
{
    output_printf(out,
                  "<path d=\"M%d %dh16\" stroke=\"#%06" PRIx32 "\" stroke-width=\"4\" "
                  "stroke-linecap=\"round\"/>\n<text class=\"legend\" x=\"%d\" y=\"%d\">",
                  LEGEND_LEFT, y, color, LEGEND_TEXT_LEFT, y + 4);
    text_write_xml(out, text);
    output_text(out, "</text>\n");
}

/* One legend serves all panels. Together they are always tall enough for it. */
static void write_job_legend(struct output *out, const struct legend *legend, int top)
{
    for (size_t i = 0; i < legend->entry_count; i++)
        write_legend_entry(out, legend_y(top, i), legend->entries[i].color,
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
    panel_write_curves(out, panel);
    for (size_t i = 0; i < panel->count && !panel->jobs; i++)
        if (*panel->lines[i].curve->legend_text)
            write_legend_entry(out, legend_y(panel->top, i), panel->lines[i].color,
                               panel->lines[i].curve->legend_text);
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
