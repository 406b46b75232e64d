/* The colours of a picture. */
#ifndef LIFE_RENDER_THEME_H
#define LIFE_RENDER_THEME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PALETTE_MAX_COLORS = 256, RAMP_MAX_STOPS = 4 };

struct color {
    uint8_t red, green, blue;
};

/* The first colour is the background. */
struct palette {
    size_t count;
    bool transparent; /* the background is; formats that cannot say so use its colour */
    struct color colors[PALETTE_MAX_COLORS];
};

/* The colours that a cell goes through after a change, on its way to that of a settled cell. */
struct ramp {
    int count; /* 0: it looks settled at once */
    struct color stops[RAMP_MAX_STOPS];
};

/* A cell's heat is theme_memory() when it has just been born or died, and falls by one with each
 * generation. At 0 the cell is settled. */
struct theme {
    const char *name;
    struct color background, live;
    bool transparent;
    int heat_bits;
    struct ramp born, died;
    bool starts_newborn; /* cells whose past is unknown; otherwise they start settled */
};

/* What the user chose. All zeros asks for the defaults. */
struct style {
    size_t theme; /* for theme_at */
    bool has_live, has_background;
    struct color live, background;
    bool transparent;
    bool grid_lines;
};

/* The default first; NULL after the last. */
const struct theme *theme_at(size_t index);

/* If the one colour that the user chose would hide the cells, the other becomes black or white. */
struct theme theme_for(const struct style *style);

/* How many generations back the colours look. */
static inline int theme_memory(const struct theme *theme)
{
    return (1 << theme->heat_bits) - 1;
}

/* For a sample a cell. A cell's index is twice its heat, plus one if it lives. */
void theme_cell_palette(const struct theme *theme, struct palette *palette);

/* Adds the colour of grid lines, and returns its index. */
uint8_t theme_add_grid_line(const struct theme *theme, struct palette *palette);

/* Zoomed out, a sample with live cells has a shade, from 1 (faint, but plain to see) up, and a
 * tone, from 0 (settled) up to newborn. One without shows the heat of its dead cells. */
enum { DENSITY_SHADES = 31, DENSITY_TONES = 7 };

void theme_density_palette(const struct theme *theme, struct palette *palette);

static inline uint8_t index_of_shade(int shade, int tone)
{
    return (uint8_t)(tone * DENSITY_SHADES + shade);
}

static inline uint8_t index_of_embers(int heat)
{
    return (uint8_t)(heat == 0 ? 0 : DENSITY_TONES * DENSITY_SHADES + (heat + 1) / 2);
}

/* How far up its ramp a cell is: from 0 when it is settled to 1 when it has just changed. */
double theme_glow(const struct theme *theme, int heat);

#endif
