/* Writes a picture as Unicode half blocks, two pixels to a character. The default palette, black on
 * white, is shown in the terminal's own colours, and needs no control codes. Other palettes are
 * sent as 24-bit colour. A caption is ordinary text, in place of the first characters of its lines.
 */
#include "render/encode/encoder.h"

#include "base/text.h"
#include "render/raster.h"

/* In place of a palette index: the terminal's default colour. */
enum { TERMINAL_COLOR = -1 };

/* The first digit of the ANSI code that sets each colour. */
enum term_layer { LAYER_FOREGROUND = 3, LAYER_BACKGROUND = 4 };

static const char upper_half[] = "▀", lower_half[] = "▄", full_block[] = "█";

struct term_writer {
    struct output *out;
    const struct picture *picture;
    bool monochrome;
    int foreground, background;
};

static bool is_black_on_white(const struct palette *palette)
{
    bool has_black = false;
    for (size_t i = 0; i < palette->count; i++) {
        const struct color color = palette->colors[i];
        if (color.red != color.green || color.red != color.blue)
            return false;
        has_black |= color.red == 0;
    }
    return has_black && palette->colors[0].red == UINT8_MAX;
}

static void set_color(struct term_writer *writer, enum term_layer layer, int index)
{
    int *current = layer == LAYER_FOREGROUND ? &writer->foreground : &writer->background;
    if (writer->monochrome || *current == index)
        return;
    *current = index;
    if (index == TERMINAL_COLOR) {
        output_printf(writer->out, "\033[%d9m", (int)layer);
        return;
    }
    const struct color color = writer->picture->palette.colors[index];
    output_printf(writer->out, "\033[%d8;2;%d;%d;%dm", (int)layer, color.red, color.green,
                  color.blue);
}

/* In a shot, cells also tint the pixels around them. Far ones are faint even where they are. */
static bool is_ink(const struct picture *picture, uint8_t index)
{
    if (!camera_has_shot(&picture->camera))
        return index != 0 && index != picture->grid_line;
    const double max_luma = picture->camera.shot.cells_per_pixel < 2 ? 0.5 : 0.85;
    return color_luma(picture->palette.colors[index]) < max_luma;
}

static int color_at(const struct term_writer *writer, const struct raster *raster, int64_t x,
                    int64_t y)
{
    if (y == raster->size.height)
        return TERMINAL_COLOR;
    const uint8_t index = raster_row(raster, y)[x];
    if (writer->monochrome)
        return is_ink(writer->picture, index) ? 1 : TERMINAL_COLOR;
    return index == 0 && writer->picture->palette.transparent ? TERMINAL_COLOR : index;
}

/* Two pixels of one colour are sent as background, which leaves no gaps between characters. */
static void write_character(struct term_writer *writer, int upper, int lower)
{
    if (upper == lower) {
        set_color(writer, LAYER_BACKGROUND, upper);
        output_text(writer->out, writer->monochrome && upper != TERMINAL_COLOR ? full_block : " ");
        return;
    }
    const bool draws_upper = upper > lower;
    set_color(writer, LAYER_FOREGROUND, draws_upper ? upper : lower);
    set_color(writer, LAYER_BACKGROUND, draws_upper ? lower : upper);
    output_text(writer->out, draws_upper ? upper_half : lower_half);
}

/* Returns how many columns it filled. */
static int64_t write_caption(struct output *out, const struct caption *caption, int64_t line)
{
    if (line >= caption->line_count)
        return 0;
    const char *text = caption_line(caption, (int)line);
    text_write_plain(out, text);
    output_printf(out, "%*s", (int)(caption->columns + 1 - text_width(text)), "");
    return (int64_t)caption->columns + 1;
}

static void write_lines(struct output *out, const struct picture *picture,
                        const struct raster *raster)
{
    struct term_writer writer = {out, picture, is_black_on_white(&picture->palette), TERMINAL_COLOR,
                                 TERMINAL_COLOR};
    const struct caption *caption = &picture->caption;
    for (int64_t y = 0; y < raster->size.height || y / 2 < caption->line_count; y += 2) {
        int64_t x = write_caption(out, caption, y / 2);
        for (; x < raster->size.width && y < raster->size.height; x++)
            write_character(&writer, color_at(&writer, raster, x, y),
                            color_at(&writer, raster, x, y + 1));
        set_color(&writer, LAYER_FOREGROUND, TERMINAL_COLOR);
        set_color(&writer, LAYER_BACKGROUND, TERMINAL_COLOR);
        output_text(out, "\n");
    }
}

enum status encode_term(const struct picture *picture, struct output *out, struct budget *budget,
                        struct error *err)
{
    struct raster raster;
    TRY(raster_init(&raster, picture->camera.size, budget, err));
    const enum status status = raster_draw(&raster, picture, budget, err);
    if (status == STATUS_OK)
        write_lines(out, picture, &raster);
    budget_free(raster.pixels);
    return status;
}
