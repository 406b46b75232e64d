/* A picture as rows of pixels: its samples magnified and placed in the frame. One row exists at a
 * time, so a large frame costs no more memory than its samples. */
#ifndef LIFE_RENDER_SCAN_H
#define LIFE_RENDER_SCAN_H

#include "render/picture.h"

struct scan {
    const struct picture *picture;
    uint64_t *pixels;
    const uint64_t *source; /* the row of samples that `pixels` shows; NULL for background */
    bool along_line;        /* `pixels` shows a grid line instead */
};

MUST_CHECK enum status scan_init(struct scan *scan, const struct picture *picture,
                                 struct budget *budget, struct error *err);
void scan_release(struct scan *scan);

/* Row `y` of the frame as palette indices of the picture's depth, valid until the next call. Bits
 * are packed as image formats have them, with the leftmost pixel highest in its byte. */
const uint8_t *scan_row(struct scan *scan, int64_t y);

#endif
