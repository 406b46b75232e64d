#include "report/chart.h"

#include <string.h>

#include "base/text.h"
#include "report/chart_axis.h"

/* Pixels. */
enum {
    WIDTH = 990,
    PLOT_LEFT = 96,
    PLOT_WIDTH = 672,
    PLOT_RIGHT = PLOT_LEFT + PLOT_WIDTH,
    HEADER_HEIGHT = 52,
    FOOTER_HEIGHT = 68,
    PANEL_HEADING = 42,
    LEAST_PLOT_HEIGHT = 150,
    ALL_PLOTS_HEIGHT = 380, /* unless that makes them lower than the least */
    LEGEND_LEFT = PLOT_RIGHT + 20,
    LEGEND_SPACING = 22,
};

enum { MOST_MARKED_SAMPLES = 41, MOST_SAMPLES_IN_BOLD = 400 };

/* Okabe and Ito's palette for colour-blind viewers, less its yellow, which is faint on white. */
static const char *const colours[CHART_COLOURS + 1] = {
    "#0072b2", "#d55e00", "#009e73", "#e69f00", "#56b4e9", "#cc79a7", "#000000", "#a0a4ab",
};

enum edge { EDGE_LOW, EDGE_HIGH };

struct panel {
    const struct chart_history *history;
    const char *quantity;
    const struct series *series[CHART_MAX_SERIES];
    size_t count;
    struct axis across, up;
    int top, height;
};

static bool starts_panel(const struct chart_history *history, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(history->series[i]->quantity, history->series[index]->quantity) == 0)
            return false;
    return true;
}

static void fill_panel(struct panel *panel, const char *quantity)
{
    panel->quantity = quantity;
    panel->count = 0;
    for (size_t i = 0; i < panel->history->series_count; i++)
        if (strcmp(panel->history->series[i]->quantity, quantity) == 0)
            panel->series[panel->count++] = panel->history->series[i];
}

static struct axis value_axis(const struct panel *panel)
{
    int128 least = panel->count > 0 ? panel->series[0]->buckets[0].low.value : 0;
    int128 most = least;
    for (size_t i = 0; i < panel->count; i++) {
        for (size_t j = 0; j < 2 * panel->history->bucket_count; j++) {
            const struct bucket *bucket = &panel->series[i]->buckets[j / 2];
            const int128 value = j % 2 ? bucket->high.value : bucket->low.value;
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
    }
    return axis_for_values(least, most);
}

static double x_of(const struct panel *panel, int128 generation)
{
    return PLOT_LEFT + PLOT_WIDTH * axis_fraction(&panel->across, generation);
}

static double y_of(const struct panel *panel, int128 value)
{
    return panel->top + panel->height * (1 - axis_fraction(&panel->up, value));
}

static void write_grid(struct output *out, const struct panel *panel)
{
    const struct axis *across = &panel->across;
    const struct axis *up = &panel->up;
    for (int128 tick = across->first_tick; tick <= across->high; tick += across->step)
        output_printf(out, "<path d=\"M%.1f %dv%d\" stroke=\"#eff1f3\"/>\n", x_of(panel, tick),
                      panel->top, panel->height);
    for (int128 tick = up->first_tick; tick <= up->high; tick += up->step) {
        const double y = y_of(panel, tick);
        output_printf(out, "<path d=\"M%d %.1fh%d\" stroke=\"%s\"/>\n", PLOT_LEFT, y, PLOT_WIDTH,
                      tick == 0 ? "#8c939c" : "#dfe2e6");
        output_printf(out,
                      "<text class=\"value\" x=\"%d\" y=\"%.1f\" dy=\"4\" text-anchor=\"end\">",
                      PLOT_LEFT - 10, y);
        axis_write_label(out, up, tick);
        output_text(out, "</text>\n");
    }
    output_printf(out, "<text x=\"%d\" y=\"%d\" font-size=\"13\" font-weight=\"bold\">", PLOT_LEFT,
                  panel->top - 12);
    axis_write_title(out, up, panel->quantity);
    output_text(out, "</text>\n");
}

static void write_generations(struct output *out, const struct panel *panel)
{
    const struct axis *axis = &panel->across;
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
static bool is_dashed(const struct panel *panel, size_t index)
{
    for (size_t i = index + 1; i < panel->count; i++)
        if (hides(panel->series[index], panel->series[i], panel->history->bucket_count))
            return true;
    return false;
}

static const char *colour_at(size_t index)
{
    return colours[min_size(index, CHART_COLOURS)];
}

static void write_point(struct output *out, const struct panel *panel, struct sample sample)
{
    output_printf(out, " %.1f,%.1f", x_of(panel, sample.generation), y_of(panel, sample.value));
}

static void write_line(struct output *out, const struct panel *panel, size_t index, enum edge edge)
{
    const size_t count = panel->history->bucket_count;
    output_printf(out, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"%s\"%s points=\"",
                  colour_at(index), count <= MOST_SAMPLES_IN_BOLD ? "2" : "1.4",
                  is_dashed(panel, index) ? " stroke-dasharray=\"7 7\"" : "");
    const struct bucket *buckets = panel->series[index]->buckets;
    for (size_t i = 0; i < count; i++)
        write_point(out, panel, edge == EDGE_HIGH ? buckets[i].high : buckets[i].low);
    output_text(out, "\"/>\n");
}

/* Joined samples are a pale band from the lowest to the highest: a line through both would paint
 * an oscillator as a solid block. */
static void write_band(struct output *out, const struct panel *panel, size_t index)
{
    const struct bucket *buckets = panel->series[index]->buckets;
    output_printf(out, "<polygon fill=\"%s\" fill-opacity=\"0.18\" points=\"", colour_at(index));
    for (size_t i = 0; i < panel->history->bucket_count; i++)
        write_point(out, panel, buckets[i].high);
    for (size_t i = panel->history->bucket_count; i-- > 0;)
        write_point(out, panel, buckets[i].low);
    output_text(out, "\"/>\n");
    write_line(out, panel, index, EDGE_HIGH);
}

/* The dots of a dashed line are small, so that those beneath show around them. */
static void write_dots(struct output *out, const struct panel *panel, size_t index)
{
    for (size_t i = 0; i < panel->history->bucket_count; i++) {
        const struct sample sample = panel->series[index]->buckets[i].low;
        output_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%s\" fill=\"%s\"/>\n",
                      x_of(panel, sample.generation), y_of(panel, sample.value),
                      is_dashed(panel, index) ? "2.2" : "3.6", colour_at(index));
    }
}

static void write_legend(struct output *out, const struct panel *panel)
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

static void write_panel(struct output *out, struct panel *panel, const char *quantity)
{
    fill_panel(panel, quantity);
    panel->up = value_axis(panel);
    output_text(out, "<g class=\"panel\">\n");
    write_grid(out, panel);
    for (size_t i = panel->count; i-- > 0;) {
        if (panel->history->generations_per_bucket > 1)
            write_band(out, panel, i);
        write_line(out, panel, i, EDGE_LOW);
        if (panel->history->generation_count <= MOST_MARKED_SAMPLES)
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

void chart_write(struct output *out, const struct chart_history *history, const char *title)
{
    int panels = 1;
    for (size_t i = 1; i < history->series_count; i++)
        panels += starts_panel(history, i);
    struct panel panel = {
        .history = history,
        .across = axis_for_generations(history->first_generation, history->open_generation),
        .top = HEADER_HEIGHT + PANEL_HEADING,
        .height = (int)max64(LEAST_PLOT_HEIGHT, ALL_PLOTS_HEIGHT / panels),
    };
    const int pitch = PANEL_HEADING + panel.height;
    write_header(out, HEADER_HEIGHT + panels * pitch + FOOTER_HEIGHT, title);
    write_panel(out, &panel, history->series_count > 0 ? history->series[0]->quantity : "");
    for (size_t i = 1; i < history->series_count; i++) {
        if (starts_panel(history, i)) {
            panel.top += pitch;
            write_panel(out, &panel, history->series[i]->quantity);
        }
    }
    write_generations(out, &panel);
    output_text(out, "</svg>\n");
}
