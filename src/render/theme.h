/* The colours of a picture. */
#ifndef LIFE_RENDER_THEME_H
#define LIFE_RENDER_THEME_H

#include "render/color.h"

/* Colours depend on a cell's heat, which is theme_max_heat() when it has just been born or died,
 * and falls by one with each generation. At 0 the cell has its base colour. */
struct theme {
    const char *name;
    struct color background, live;
    bool transparent;
    int heat_bits;          /* 0 if the colours do not depend on earlier generations */
    struct ramp born, died; /* these end at `live` and at `background`, the base colours */
    struct ramp decay;      /* from state 1 on, under a rule such as Generations */
    struct ramp shades;     /* from `live` on, for pixels partly alive; if empty, plain mixtures */
    bool starts_as_born;    /* live cells with an unknown past get full heat, rather than none */
};

/* What the user chose. All zeros asks for the defaults. */
struct style {
    size_t theme;   /* for theme_at */
    bool has_theme; /* if not, a rule may bring its own colours */
    bool has_live, has_background;
    struct color live, background;
    bool transparent;
    bool grid_lines;
};

/* The built-in themes, with the default first. Returns NULL after the last. */
const struct theme *theme_at(size_t index);

/* The chosen theme with the user's colours. If the user gave only one of the two colours, and it
 * would hide the cells, the other becomes black or white. */
struct theme theme_for(const struct style *style);

/* This is also the number of earlier generations on which the colours depend. */
static inline int theme_max_heat(const struct theme *theme)
{
    return (1 << theme->heat_bits) - 1;
}

/* The palette for when each sample is one cell. The index is twice the cell's heat, plus one if it
 * is alive. */
void theme_cell_palette(const struct theme *theme, struct palette *palette);

/* Adds the colour of grid lines, and returns its index. In a full palette it replaces the last. */
uint8_t theme_add_grid_line(const struct theme *theme, struct palette *palette);

/* When zoomed out, a sample with live cells has a shade for their density, from 1 (faint but
 * visible) up, and a hue for their mean recency, from 0 (the base colour) up. A sample with no live
 * cells shows the highest heat of its dead ones. */
enum { DENSITY_SHADES = 31, DENSITY_HUES = 7 };

/* A colour as it shows on `background` in one of `shades` steps, counted from 0. */
struct color theme_shade(struct color background, struct color full, int step, int shades);

/* The palette for when each sample is many cells. The next two functions give its indices. */
void theme_density_palette(const struct theme *theme, struct palette *palette);

static inline uint8_t index_of_live_sample(int shade, int hue)
{
    return (uint8_t)(hue * DENSITY_SHADES + shade);
}

static inline uint8_t index_of_dead_sample(int heat)
{
    return (uint8_t)(heat == 0 ? 0 : DENSITY_HUES * DENSITY_SHADES + (heat + 1) / 2);
}

/* Heat on the logarithmic scale of the ramps: 1 for a cell that has just changed, 0 for no heat. */
double theme_recency(const struct theme *theme, int heat);

#endif
