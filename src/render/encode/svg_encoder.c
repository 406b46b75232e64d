/* Writes a picture as SVG. Each colour is a path, made of the horizontal runs of samples that have
 * that colour. */
#include "render/encode/encoder.h"

#include <inttypes.h>

#include "base/text.h"
#include "pattern/font.h"

/* XML parsers refuse an attribute of more than a few megabytes. */
enum { RUNS_PER_PATH = 10000 };

enum {
    CAPTION_FONT_SIZE = 10, /* in pixels of the pixel font, whose capitals are then as tall */
    MONOSPACE_WIDTH = 60,   /* of a character, in hundredths of the font size */
};

static void write_color(struct output *out, const char *attribute, struct color color)
{
    output_printf(out, " %s=\"#%02x%02x%02x\"", attribute, color.red, color.green, color.blue);
}

static void write_header(struct output *out, const struct picture *picture)
{
    const struct size size = picture->camera.size;
    output_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId64
                  "\" height=\"%" PRId64 "\" viewBox=\"0 0 %" PRId64 " %" PRId64
                  "\" shape-rendering=\"crispEdges\">\n",
                  size.width, size.height, size.width, size.height);
    if (*picture->title) {
        output_text(out, "<title>");
        text_write_xml(out, picture->title);
        output_text(out, "</title>\n");
    }
    if (!picture->palette.transparent) {
        output_text(out, "<rect width=\"100%\" height=\"100%\"");
        write_color(out, "fill", picture->palette.colors[0]);
        output_text(out, "/>\n");
    }
}

/* Each horizontal run is a stroke one sample wide, which takes fewer bytes than its outline. */
struct svg_path {
    struct output *out;
    struct color color;
    int runs;
    /* SVG's current point, to which the next move is relative. */
    struct point pen;
};

static void end_path(struct svg_path *path)
{
    if (path->runs > 0)
        output_text(path->out, "\"/>\n");
    path->runs = 0;
    path->pen = (struct point){0, 0};
}

static void add_run(struct svg_path *path, struct point start, int64_t length)
{
    if (path->runs == 0) {
        output_text(path->out, "<path");
        write_color(path->out, "stroke", path->color);
        output_text(path->out, " d=\"");
    }
    output_printf(path->out, "m%" PRId64 " %" PRId64 "h%" PRId64, start.x - path->pen.x,
                  start.y - path->pen.y, length);
    path->pen = (struct point){start.x + length, start.y};
    if (++path->runs == RUNS_PER_PATH)
        end_path(path);
}

static void write_runs(struct output *out, const struct picture *picture, size_t index)
{
    struct svg_path path = {.out = out, .color = picture->palette.colors[index]};
    for (int64_t y = 0; y < picture->size.height; y++) {
        for (int64_t x = 0; x < picture->size.width; x++) {
            const int64_t first = x;
            while (x < picture->size.width && picture_sample(picture, x, y) == index)
                x++;
            if (x > first)
                add_run(&path, (struct point){first, y}, x - first);
        }
    }
    end_path(&path);
}

static void write_samples(struct output *out, const struct picture *picture)
{
    bool used[MAX_PALETTE_COLORS] = {0};
    for (int64_t y = 0; y < picture->size.height; y++)
        for (int64_t x = 0; x < picture->size.width; x++)
            used[picture_sample(picture, x, y)] = true;
    const struct camera *camera = &picture->camera;
    output_printf(out,
                  "<g fill=\"none\" transform=\"translate(%" PRId64 " %" PRId64 ") scale(%" PRId64
                  ") translate(0 .5)\">\n",
                  camera->offset.x, camera->offset.y, camera->scale.pixels);
    for (size_t index = 1; index < picture->palette.count; index++)
        if (used[index])
            write_runs(out, picture, index);
    output_text(out, "</g>\n");
}

static void write_grid_lines(struct output *out, const struct picture *picture)
{
    const struct camera *camera = &picture->camera;
    const int64_t step = camera->scale.pixels;
    output_text(out, "<path fill=\"none\"");
    write_color(out, "stroke", picture->palette.colors[picture->grid_line]);
    output_text(out, " d=\"");
    for (int64_t x = floor_mod(camera->offset.x, step); x < camera->size.width; x += step)
        output_printf(out, "M%" PRId64 ".5 0v%" PRId64, x, camera->size.height);
    for (int64_t y = floor_mod(camera->offset.y, step); y < camera->size.height; y += step)
        output_printf(out, "M0 %" PRId64 ".5h%" PRId64, y, camera->size.width);
    output_text(out, "\"/>\n");
}

/* The viewer picks the font. A monospace one lets the box be sized without knowing which. */
static void write_caption(struct output *out, const struct picture *picture)
{
    const struct caption *caption = &picture->caption;
    const int64_t scale = caption->scale, padding = CAPTION_PADDING * scale;
    const int64_t columns = max64(1, (int64_t)caption->columns);
    const int64_t room = (picture->camera.size.width - 2 * padding) * 100;
    const int64_t font_size =
        max64(1, min64(CAPTION_FONT_SIZE * scale, room / (columns * MONOSPACE_WIDTH)));
    output_printf(out, "<rect width=\"%" PRId64 "\" height=\"%" PRId64 "\"",
                  columns * font_size * MONOSPACE_WIDTH / 100 + 2 * padding, caption->size.height);
    write_color(out, "fill", picture->palette.colors[caption->paper]);
    output_text(out, "/>\n");
    for (int i = 0; i < caption->line_count; i++) {
        output_printf(out,
                      "<text x=\"%" PRId64 "\" y=\"%" PRId64 "\" font-size=\"%" PRId64
                      "\" font-family=\"monospace\" xml:space=\"preserve\"",
                      padding, padding + (i * LINE_HEIGHT + FONT_BASELINE) * scale, font_size);
        write_color(out, "fill", picture->palette.colors[caption->ink]);
        output_text(out, ">");
        text_write_xml(out, caption_line(caption, i));
        output_text(out, "</text>\n");
    }
}

enum status encode_svg(const struct picture *picture, struct output *out, struct budget *budget,
                       struct error *err)
{
    (void)budget;
    write_header(out, picture);
    write_samples(out, picture);
    if (picture->grid_line != 0)
        write_grid_lines(out, picture);
    if (picture->caption.line_count != 0)
        write_caption(out, picture);
    output_text(out, "</svg>\n");
    return output_check(out, err);
}
