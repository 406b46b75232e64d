/* Formats that hold many frames in one stream. Their frames are encoded in order, by one thread,
 * and all have the size and the palette of the first. */
#ifndef LIFE_RENDER_ENCODE_ENCODER_H
#define LIFE_RENDER_ENCODE_ENCODER_H

#include "render/picture.h"

/* The caller sets all but `state`, which starts as NULL. */
struct movie {
    double fps;
    struct output *out;
    struct budget *budget;
    void *state;
};

/* The calls are start, add for each frame, finish, and release, which also follows a failure. */
struct movie_encoder {
    /* Sees the first picture, which is then added like the others. */
    enum status (*start)(struct movie *movie, const struct picture *first, struct error *err);
    enum status (*add)(struct movie *movie, const struct picture *picture, struct error *err);
    enum status (*finish)(struct movie *movie, struct error *err); /* may be NULL */
    void (*release)(struct movie *movie);                          /* if there is a state */
};

#endif
