/* Colours, and how to mix and compare them. */
#ifndef LIFE_RENDER_COLOR_H
#define LIFE_RENDER_COLOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_PALETTE_COLORS = 256, MAX_RAMP_STOPS = 4, FULL_SHARE = 255 };

struct color {
    uint8_t red, green, blue;
};

/* The initialiser of a colour given as 0xRRGGBB. */
#define RGB(hex)                                                                                   \
    {                                                                                              \
        (uint8_t)((hex) >> 16), (uint8_t)((hex) >> 8), (uint8_t)(hex)                              \
    }

/* The first colour is the background. */
struct palette {
    size_t count;
    bool transparent; /* whether the background is transparent, in formats that allow it */
    struct color colors[MAX_PALETTE_COLORS];
};

/* A gradient through evenly spaced stops, and on to a base colour that is given apart. */
struct ramp {
    int count; /* 0: the base colour throughout */
    struct color stops[MAX_RAMP_STOPS];
};

/* Roughly how light it looks, from 0 for black to 1 for white. */
double color_luma(struct color color);

/* Whether the luma is above one half. */
bool color_is_light(struct color color);

/* Whether cells of one colour would be hard to see on the other. */
bool colors_look_alike(struct color a, struct color b);

/* Black or white, whichever differs more. */
struct color color_contrast(struct color color);

/* `share`, from 0 to FULL_SHARE, is how much of `to` the result has. */
struct color color_mix(struct color from, struct color to, int share);

/* A `strength` of 1 gives the first stop, and 0 gives `base`. */
struct color ramp_color(const struct ramp *ramp, struct color base, double strength);

#endif
