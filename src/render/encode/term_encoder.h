/* Pictures as Unicode half blocks, two pixels to a character. The default black on white is left
 * to the terminal's own colours, and needs no control codes; any other palette is sent in 24 bits.
 */
#ifndef LIFE_RENDER_ENCODE_TERM_ENCODER_H
#define LIFE_RENDER_ENCODE_TERM_ENCODER_H

#include "render/picture.h"

MUST_CHECK picture_encoder encode_term;

#endif
