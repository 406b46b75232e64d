/* Pictures as SVG: a path for each colour, made of the runs of its samples. */
#ifndef LIFE_RENDER_ENCODE_SVG_ENCODER_H
#define LIFE_RENDER_ENCODE_SVG_ENCODER_H

#include "render/picture.h"

MUST_CHECK picture_encoder encode_svg;

#endif
