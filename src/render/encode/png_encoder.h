/* Pictures as palette PNGs. */
#ifndef LIFE_RENDER_ENCODE_PNG_ENCODER_H
#define LIFE_RENDER_ENCODE_PNG_ENCODER_H

#include "render/picture.h"

MUST_CHECK picture_encoder encode_png;

#endif
