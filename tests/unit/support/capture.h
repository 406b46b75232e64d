/* Runs the picture sink into memory, and reads back what it wrote. */
#ifndef LIFE_TESTS_CAPTURE_H
#define LIFE_TESTS_CAPTURE_H

#include "support.h"

#include "sink/frames.h"

enum { FILM_MAX_FRAMES = 32 };

/* All zeros to begin with, apart from the members before `destination`. */
struct film {
    struct pool *pool;
    struct grid grid;
    size_t full_after; /* frames that can be written; 0 for any number */
    struct style style;
    size_t first, skip; /* generations without a frame: at the start, and after each frame */
    struct destination destination;
    struct output out;
    bool prescanned;
    size_t count;
    struct still {
        uint8_t *bytes;
        size_t length;
    } frames[FILM_MAX_FRAMES];
};

/* One job with a generation for each of `cells`, as the job loop would run it. */
MUST_CHECK enum status film_shoot(struct film *film, const struct camera_options *camera,
                                  struct cells *const *cells, size_t count);
void film_release(struct film *film);

bool same_film(const struct film *a, const struct film *b);

/* Decodes a palette PNG to a grey byte a pixel, which the caller frees. */
uint8_t *still_greys(struct still still, struct size *size);

/* Likewise, to its palette indices. */
uint8_t *still_indices(struct still still, struct size *size);

#endif
