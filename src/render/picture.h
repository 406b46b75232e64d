/* One frame, taken from the cells so that any thread can encode it later. It holds a palette index
 * for each of the camera's samples; render/scan.h turns those into pixels. */
#ifndef LIFE_RENDER_PICTURE_H
#define LIFE_RENDER_PICTURE_H

#include "base/output.h"
#include "pattern/cells.h"
#include "render/camera.h"
#include "render/heat.h"

enum depth {
    DEPTH_BIT = 1,  /* as in a block: bit x % 64 of word x / 64 */
    DEPTH_BYTE = 8, /* byte x */
};

/* All zeros is a picture with nothing drawn yet. */
struct picture {
    const char *title; /* any bytes; set by whoever encodes the picture */
    struct camera camera;
    struct palette palette;
    enum depth depth;
    /* The palette index of grid lines, or 0 if there are none. They are not in the samples: they
     * cover the top row and the left column of pixels of each, and go on to the frame's edges. */
    uint8_t grid_line;
    struct size size; /* in samples */
    size_t row_words;
    uint64_t *samples; /* zero past the end of each row */
};

/* Writes a picture in one format. Several threads may run it at once, each on its own picture. */
typedef enum status picture_encoder(const struct picture *picture, struct output *out,
                                    struct budget *budget, struct error *err);

/* What a picture shows. */
struct scene {
    struct cells *cells;
    const struct history *history; /* with the theme; if it knows nothing, all cells are settled */
    bool grid_lines;               /* where cells are large enough */
};

/* Replaces what the picture held, and uses its memory again. */
MUST_CHECK enum status picture_draw(struct picture *picture, const struct scene *scene,
                                    const struct camera *camera, struct budget *budget,
                                    struct error *err);
void picture_release(struct picture *picture);

/* The memory that the samples of such a picture take at most. */
size_t picture_bytes(const struct camera *camera);

/* Room for `count` indices, with a spare word so that shifted words need no check at the end. */
static inline size_t words_for_row(int64_t count, enum depth depth)
{
    return ((size_t)count * depth + 63) / 64 + 1;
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

/* Adds 64 bits to a row from position `x`, which is above -64. Those before 0 are dropped. */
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
