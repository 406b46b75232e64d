/* One level of a mipmap of the cells. A texel is an aligned square of 2^level cells a side, and its
 * value is the sum of theirs. The sums are exact until they are rounded to a float, so they do not
 * depend on how the cells are stored. */
#ifndef LIFE_RENDER_MIPMAP_H
#define LIFE_RENDER_MIPMAP_H

#include "render/draw.h"
#include "render/shot_colors.h"

/* A square of texels, at most BLOCK_SIDE a side. */
struct patch {
    struct point corner; /* in texels */
    int side;
    uint64_t occupied; /* bit y is clear if row y is all zeros */
    float *texels;     /* row by row, each with the channels of struct shot_colors */
};

/* The patch is valid only during the call. */
typedef void patch_visitor(void *context, const struct patch *patch);

struct mipmap;

/* `level` is at most 60. The scene and the colours must outlive the mipmap. The caller frees *out,
 * even on failure. */
MUST_CHECK enum status mipmap_new(struct mipmap **out, const struct scene *scene,
                                  const struct shot_colors *colors, int level,
                                  struct budget *budget, struct error *err);
void mipmap_free(struct mipmap *mipmap);

/* Visits patches that hold each non-zero texel of `window`, which is in texels, exactly once. They
 * may reach beyond it. In each column of texels the order is from top to bottom. */
MUST_CHECK enum status mipmap_visit(struct mipmap *mipmap, struct rect window,
                                    patch_visitor *visitor, void *context, struct error *err);

#endif
