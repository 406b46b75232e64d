/* A PNG picture as a pattern: each opaque pixel that is dark, or on request light, is alive. */
#ifndef LIFE_FORMAT_BITMAP_H
#define LIFE_FORMAT_BITMAP_H

#include "format/parser.h"

#define BITMAP_SIGNATURE "\x89PNG"

/* Interprets `options->live` for a picture of any format. */
MUST_CHECK enum status bitmap_light_is_live(const struct read_options *options, bool *light,
                                            struct error *err);

MUST_CHECK enum status bitmap_read(struct format_parser *parser, struct error *err);

#endif
