/* The pixel font of data/font.txt, and text as live cells. */
#ifndef LIFE_PATTERN_FONT_H
#define LIFE_PATTERN_FONT_H

#include "pattern/cells.h"

/* In the font's pixels. The baseline is the height of a capital. */
enum { GLYPH_HEIGHT = 9, MAX_GLYPH_WIDTH = 8, GLYPH_GAP = 1, FONT_BASELINE = 7, LINE_HEIGHT = 11 };

/* U+2007, which is blank and as wide as a digit. */
#define FIGURE_SPACE "\xe2\x80\x87"

struct glyph {
    int width;
    char rows[GLYPH_HEIGHT][MAX_GLYPH_WIDTH + 1]; /* '#' is ink */
};

/* Printable ASCII in order, and then a box that stands for every other character. */
extern const struct glyph font_glyphs[];

/* The glyph of the first character of `*text`, which is any bytes but not empty, and is moved past
 * that character. */
struct glyph font_take_glyph(const char **text);

/* Fails with STATUS_USAGE, naming the character, unless the text is lines of printable ASCII. */
MUST_CHECK enum status font_check(const char *text, struct error *err);

/* Makes a live cell of each pixel of the text, whose first line starts at the origin. The caller
 * frees *out, also after a failure. */
MUST_CHECK enum status font_make_cells(struct cells **out, const char *text, struct budget *budget,
                                       struct error *err);

#endif
