/* The colours of a shot: what each cell adds to a texel, and which palette index shows a weighted
 * mean of texels. The palette depends on neither the scale nor the cells, so it suits a whole
 * movie. */
#ifndef LIFE_RENDER_SHOT_COLORS_H
#define LIFE_RENDER_SHOT_COLORS_H

#include "render/draw.h"

/* A cell's value is its weight, and then its red, green and blue less those of the background. If
 * all live cells have one colour, the weight alone is kept. */
enum { COLOR_CHANNELS = 4 };

/* It may point anywhere in an array of floats. */
typedef float float4 __attribute__((vector_size(4 * sizeof(float)), aligned(4), may_alias));

/* A float is looked up by its exponent and six more bits, and a colour by six bits a channel. */
enum { TONE_SHIFT = 17, NEAREST_BITS = 6 };

struct shot_colors {
    int channels;                      /* 1 or COLOR_CHANNELS */
    float4 values[MAX_PALETTE_COLORS]; /* by the index of a cell, as when it is a sample */
    struct palette palette;
    float4 line; /* the value of a cell in the colour of grid lines */
    /* By the weight of a pixel: its tone, from 0 for the background to 1, and with one channel its
     * palette index. */
    float tones[1 << (31 - TONE_SHIFT)];
    uint8_t shades[1 << (31 - TONE_SHIFT)];
    /* With more channels: 1 + the nearest palette index, or 0 until that is needed. */
    uint16_t nearest[];
};

/* `texel_area` is in cells. Returns NULL on failure; the caller frees the result. */
struct shot_colors *shot_colors_new(const struct scene *scene, double cells_per_pixel,
                                    double texel_area, struct budget *budget, struct error *err);

/* Converts `count` pixels, each a mean of texels, to palette indices. Unless `columns` is NULL, it
 * gives the share of each pixel that is under a vertical grid line, and `row` that under a
 * horizontal one. */
void shot_colors_convert(struct shot_colors *colors, const float *pixels, int64_t count,
                         const float *columns, float row, uint8_t *indices);

#endif
