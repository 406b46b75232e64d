/* Runs the picture sink into memory, and reads back what it wrote. */
#ifndef LIFE_TESTS_CAPTURE_H
#define LIFE_TESTS_CAPTURE_H

#include "support.h"

#include "sink/frames.h"

enum { CAPTURE_MAX_FRAMES = 32 };

/* The test may set the members before `destination`, and zeroes the rest. */
struct capture {
    struct pool *pool;
    const struct rule *rule; /* NULL for Life */
    struct grid grid;
    size_t max_frames; /* writing more fails, like a full disk; 0 for no limit */
    struct style style;
    size_t first, skip; /* generations without a frame: at the start, and after each frame */
    struct destination destination;
    struct output out;
    bool prescanned;
    size_t count;
    struct png_bytes {
        uint8_t *bytes;
        size_t length;
    } frames[CAPTURE_MAX_FRAMES];
};

/* Runs one job as the job loop would, with `cells[i]` as generation i. */
MUST_CHECK enum status capture_run(struct capture *capture, const struct camera_options *camera,
                                   struct cells *const *cells, size_t count);
void capture_release(struct capture *capture);

bool same_frames(const struct capture *a, const struct capture *b);

/* Decodes a palette PNG to one grey byte per pixel. The caller frees the result. */
uint8_t *decode_greys(struct png_bytes file, struct size *size);

/* Likewise, to its palette indices. */
uint8_t *decode_indices(struct png_bytes file, struct size *size);

/* Likewise, to its colours. */
struct color *decode_colors(struct png_bytes file, struct size *size);

#endif
