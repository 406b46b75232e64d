/* Pictures as uncompressed YUV4MPEG2 video, in 4:2:0. The header cannot name a colour matrix, so
 * the colours are what ffmpeg then assumes: BT.601, in the limited range. */
#ifndef LIFE_RENDER_ENCODE_Y4M_ENCODER_H
#define LIFE_RENDER_ENCODE_Y4M_ENCODER_H

#include "render/encode/encoder.h"

extern const struct movie_encoder y4m_encoder;

#endif
