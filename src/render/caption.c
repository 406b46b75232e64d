#include "render/caption.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "pattern/font.h"

enum {
    /* The scale is 1 up to a square frame of this side, and 4 at 1080p. */
    SIDE_PER_SCALE = 360,
    /* The scale is lowered while the box is taller than the frame divided by this. */
    HEIGHT_DIVISOR = 4,
};

/* Where a line of at most `room` font pixels ends: at a space if it can, and after one character at
 * the earliest. */
static const char *line_end(const char *text, int64_t room)
{
    const char *space = NULL, *end = text;
    for (int64_t width = -GLYPH_GAP; *end && *end != '\n';) {
        const char *next = end;
        width += GLYPH_GAP + font_take_glyph(&next).width;
        if (*end == ' ')
            space = end;
        if (width > room && end != text)
            return space ? space : end;
        end = next;
    }
    return end;
}

static int64_t line_width(const char *line)
{
    int64_t width = -GLYPH_GAP;
    while (*line)
        width += GLYPH_GAP + font_take_glyph(&line).width;
    return width;
}

static void trim_figure_spaces(char *line)
{
    const size_t length = strlen(FIGURE_SPACE);
    for (size_t end = strlen(line); end >= length; end -= length)
        if (strcmp(line + end - length, FIGURE_SPACE) == 0)
            line[end - length] = '\0';
}

/* Returns whether all words stayed whole. */
static bool break_lines(struct caption *caption, const char *text, int64_t scale,
                        int64_t frame_width)
{
    const int64_t border = (int64_t)2 * CAPTION_PADDING;
    *caption = (struct caption){.scale = scale};
    bool whole = true;
    for (char *line = caption->lines; *text; line += strlen(line) + 1) {
        const char *end = line_end(text, frame_width / scale - border);
        memcpy(line, text, (size_t)(end - text));
        line[end - text] = '\0';
        text = end + (*end == ' ' || *end == '\n');
        whole &= text != end || !*end;
        caption->size.width = max64(caption->size.width, (line_width(line) + border) * scale);
        caption->size.height =
            (caption->line_count++ * LINE_HEIGHT + GLYPH_HEIGHT + border) * scale;
        caption->columns = max_size(caption->columns, text_width(line));
        trim_figure_spaces(line);
    }
    return whole;
}

void caption_lay_out(struct caption *caption, const char *text, struct size frame)
{
    const double side = sqrt((double)frame.width * (double)frame.height);
    for (int64_t scale = (int64_t)ceil(side / SIDE_PER_SCALE); scale > 0; scale--)
        if (break_lines(caption, text, scale, frame.width) &&
            caption->size.height <= frame.height / HEIGHT_DIVISOR)
            return;
}

void caption_set_text(struct caption *caption, const char *text)
{
    (void)break_lines(caption, text, 1, INT64_MAX);
    caption->size = (struct size){0, 0};
}

static uint8_t add_color(struct palette *palette, struct color color)
{
    if (palette->count < MAX_PALETTE_COLORS) {
        palette->colors[palette->count] = color;
        return (uint8_t)palette->count++;
    }
    const double luma = color_luma(color);
    size_t nearest = 1;
    for (size_t i = 2; i < palette->count; i++)
        if (fabs(color_luma(palette->colors[i]) - luma) <
            fabs(color_luma(palette->colors[nearest]) - luma))
            nearest = i;
    return (uint8_t)nearest;
}

void caption_choose_colors(struct caption *caption, struct palette *palette)
{
    if (caption->size.height == 0)
        return;
    caption->ink = add_color(palette, color_contrast(palette->colors[0]));
    /* A transparent picture may be shown on any colour, so the box is opaque all the same. */
    caption->paper = palette->transparent ? add_color(palette, palette->colors[0]) : 0;
}

const char *caption_line(const struct caption *caption, int index)
{
    const char *line = caption->lines;
    while (index-- > 0)
        line += strlen(line) + 1;
    return line;
}

void caption_draw_row(const struct caption *caption, int64_t y, uint8_t *pixels, int64_t width)
{
    memset(pixels, caption->paper, (size_t)min64(caption->size.width, width));
    const int64_t scale = caption->scale, down = y / scale - CAPTION_PADDING;
    const int64_t index = down / LINE_HEIGHT, row = down % LINE_HEIGHT;
    if (down < 0 || row >= GLYPH_HEIGHT || index >= caption->line_count)
        return;
    int64_t left = CAPTION_PADDING * scale;
    for (const char *text = caption_line(caption, (int)index); *text;) {
        const struct glyph glyph = font_take_glyph(&text);
        for (int64_t x = 0; x < glyph.width * scale && left + x < width; x++)
            if (glyph.rows[row][x / scale] == '#')
                pixels[left + x] = caption->ink;
        left += (glyph.width + GLYPH_GAP) * scale;
    }
}
