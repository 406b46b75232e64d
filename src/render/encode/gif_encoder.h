/* Pictures as a GIF that loops for ever. */
#ifndef LIFE_RENDER_ENCODE_GIF_ENCODER_H
#define LIFE_RENDER_ENCODE_GIF_ENCODER_H

#include "render/encode/encoder.h"

enum {
    GIF_MAX_SIDE = 65535,
    GIF_MAX_FPS = 50, /* browsers turn a shorter delay into a tenth of a second */
};

extern const struct movie_encoder gif_encoder;

#endif
