/* The encoders: for formats with one picture to a file, and for movies. */
#ifndef LIFE_RENDER_ENCODE_ENCODER_H
#define LIFE_RENDER_ENCODE_ENCODER_H

#include "base/output.h"
#include "render/picture.h"

/* Writes one picture. Several threads may run it at once, each on its own picture. */
typedef enum status picture_encoder(const struct picture *picture, struct output *out,
                                    struct budget *budget, struct error *err);

MUST_CHECK picture_encoder encode_png;
MUST_CHECK picture_encoder encode_svg;
MUST_CHECK picture_encoder encode_term;

/* A movie's frames are encoded in order, by one thread, and all have the size and the palette of
 * the first. The caller sets all members but `state`, which starts as NULL. */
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
    void (*release)(struct movie *movie); /* called only if `state` is set */
};

extern const struct movie_encoder gif_encoder, y4m_encoder;

#endif
