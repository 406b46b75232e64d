/* A PNG picture as a pattern: each dark, opaque pixel is a live cell. */
#ifndef LIFE_FORMAT_BITMAP_H
#define LIFE_FORMAT_BITMAP_H

#include "format/parser.h"

#define BITMAP_SIGNATURE "\x89PNG"

MUST_CHECK enum status bitmap_read(struct format_parser *parser, struct error *err);

#endif
