/* One frame, copied out of the cells so that any thread can encode it later. It holds a palette
 * index for each of the camera's samples. render/draw.h fills it, and render/raster.h turns it into
 * pixels. */
#ifndef LIFE_RENDER_PICTURE_H
#define LIFE_RENDER_PICTURE_H

#include "base/budget.h"
#include "render/camera.h"
#include "render/caption.h"
#include "render/theme.h"

/* The bits per palette index, and where index x is in its row. */
enum depth {
    DEPTH_BIT = 1,  /* as in a block: bit x % 64 of word x / 64 */
    DEPTH_BYTE = 8, /* byte x */
};

/* All zeros is a picture with nothing drawn yet. */
struct picture {
    const char *title;      /* any bytes; set by whoever encodes the picture */
    struct caption caption; /* laid out before the picture is drawn; not in `samples` */
    struct camera camera;
    struct palette palette;
    enum depth depth;
    /* The palette index of grid lines, or 0 if there are none. The lines are not in `samples`. They
     * cover the top row and left column of pixels of each sample, and go on to the edges of the
     * frame. */
    uint8_t grid_line;
    struct size size; /* in samples */
    size_t row_words;
    uint64_t *samples; /* zero past the end of each row; the owner frees it */
};

/* The words for a row of `count` indices. One is spare, so that row_add_bits can write past the
 * last index without a check. */
static inline size_t words_for_row(int64_t count, enum depth depth)
{
    return ((size_t)count * depth + 63) / 64 + 1;
}

/* The memory that the samples of a picture take. */
static inline size_t picture_bytes(const struct camera *camera, enum depth depth)
{
    const struct size size = camera_samples(camera);
    return words_for_row(size.width, depth) * (size_t)size.height * sizeof(uint64_t);
}

static inline uint64_t *picture_row(const struct picture *picture, int64_t y)
{
    return picture->samples + (size_t)y * picture->row_words;
}

static inline uint8_t picture_sample(const struct picture *picture, int64_t x, int64_t y)
{
    const uint64_t *row = picture_row(picture, y);
    if (picture->depth == DEPTH_BIT)
        return (row[x / 64] >> x % 64 & 1) != 0;
    return ((const uint8_t *)row)[x];
}

/* ORs 64 bits into a row from position `x`, which is above -64. Bits left of 0 are dropped. */
static inline void row_add_bits(uint64_t *row, int64_t x, uint64_t bits)
{
    if (x < 0) {
        row[0] |= bits >> -x;
        return;
    }
    const size_t word = (size_t)x / 64, shift = (size_t)x % 64;
    row[word] |= bits << shift;
    if (shift != 0)
        row[word + 1] |= bits >> (64 - shift);
}

#endif
