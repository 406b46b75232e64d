#include "render/encode/term_encoder.h"

#include "render/raster.h"

/* In place of a palette index: whatever the terminal shows by itself. */
enum { TERMINAL_COLOR = -1 };

/* The first digit of the code that sets each. */
enum layer { LAYER_FOREGROUND = 3, LAYER_BACKGROUND = 4 };

static const char upper_half[] = "▀", lower_half[] = "▄", full_block[] = "█";

struct pen {
    struct output *out;
    const struct picture *picture;
    bool plain;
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

static void set_color(struct pen *pen, enum layer layer, int index)
{
    int *current = layer == LAYER_FOREGROUND ? &pen->foreground : &pen->background;
    if (pen->plain || *current == index)
        return;
    *current = index;
    if (index == TERMINAL_COLOR) {
        output_printf(pen->out, "\033[%d9m", (int)layer);
        return;
    }
    const struct color color = pen->picture->palette.colors[index];
    output_printf(pen->out, "\033[%d8;2;%d;%d;%dm", (int)layer, color.red, color.green, color.blue);
}

static int color_at(const struct pen *pen, const struct raster *raster, int64_t x, int64_t y)
{
    if (y == raster->size.height)
        return TERMINAL_COLOR;
    const uint8_t index = raster_row(raster, y)[x];
    if (pen->plain)
        return index == 0 || index == pen->picture->grid_line ? TERMINAL_COLOR : 1;
    return index == 0 && pen->picture->palette.transparent ? TERMINAL_COLOR : index;
}

/* An even colour is sent as a background, which leaves no seams between characters. */
static void write_character(struct pen *pen, int upper, int lower)
{
    if (upper == lower) {
        set_color(pen, LAYER_BACKGROUND, upper);
        output_text(pen->out, pen->plain && upper != TERMINAL_COLOR ? full_block : " ");
        return;
    }
    const bool inks_upper = upper > lower;
    set_color(pen, LAYER_FOREGROUND, inks_upper ? upper : lower);
    set_color(pen, LAYER_BACKGROUND, inks_upper ? lower : upper);
    output_text(pen->out, inks_upper ? upper_half : lower_half);
}

static void write_lines(struct output *out, const struct picture *picture,
                        const struct raster *raster)
{
    struct pen pen = {out, picture, is_black_on_white(&picture->palette), TERMINAL_COLOR,
                      TERMINAL_COLOR};
    for (int64_t y = 0; y < raster->size.height; y += 2) {
        for (int64_t x = 0; x < raster->size.width; x++)
            write_character(&pen, color_at(&pen, raster, x, y), color_at(&pen, raster, x, y + 1));
        set_color(&pen, LAYER_FOREGROUND, TERMINAL_COLOR);
        set_color(&pen, LAYER_BACKGROUND, TERMINAL_COLOR);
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
