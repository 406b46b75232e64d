/* The colours of a picture. */
#ifndef LIFE_RENDER_THEME_H
#define LIFE_RENDER_THEME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PALETTE_MAX_COLORS = 256 };

struct color {
    uint8_t red, green, blue;
};

/* The first colour is the background. */
struct palette {
    size_t count;
    bool transparent; /* the background is; formats that cannot say so use its colour */
    struct color colors[PALETTE_MAX_COLORS];
};

struct theme {
    struct color background, live;
};

extern const struct theme theme_mono;

/* The background, then `shades` colours from one that is faint but plain to see up to that of a
 * live cell. */
void theme_palette(const struct theme *theme, int shades, struct palette *palette);

#endif
