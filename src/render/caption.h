/* The text of --label in one frame: lines on a plain box in the top left corner, which keeps them
 * legible over any cells. */
#ifndef LIFE_RENDER_CAPTION_H
#define LIFE_RENDER_CAPTION_H

#include "base/geometry.h"
#include "render/color.h"

enum { CAPTION_TEXT_SIZE = 1024, CAPTION_PADDING = 3 /* the font's pixels around the text */ };

/* All zeros is no caption. */
struct caption {
    char lines[2 * CAPTION_TEXT_SIZE]; /* each is any bytes, and ends in a NUL */
    int line_count;
    size_t columns;     /* of the longest line as text, with any blanks that ended it */
    int64_t scale;      /* the frame's pixels for each of the font's */
    struct size size;   /* of the box, in pixels; may exceed a frame that is too small */
    uint8_t ink, paper; /* palette indices */
};

/* Chooses the scale, and breaks lines that are wider than the frame. `text`, of at most
 * CAPTION_TEXT_SIZE bytes, has '\n' between its lines. */
void caption_lay_out(struct caption *caption, const char *text, struct size frame);

/* For a format that writes the lines as characters: none is broken, and the box is empty. */
void caption_set_text(struct caption *caption, const char *text);

/* Adds the caption's colours to the palette, or takes the nearest if that is full. */
void caption_choose_colors(struct caption *caption, struct palette *palette);

const char *caption_line(const struct caption *caption, int index);

/* Draws over row `y` of a frame, which is within the box and has `width` palette indices. */
void caption_draw_row(const struct caption *caption, int64_t y, uint8_t *pixels, int64_t width);

#endif
