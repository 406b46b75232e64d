/* An apgcode as a line of a file. A file may list any number of them. */
#ifndef LIFE_FORMAT_APGCODE_LINE_H
#define LIFE_FORMAT_APGCODE_LINE_H

#include "format/parser.h"

/* Whether the line is a single word that starts as Catagolue's codes do. It may be a code that
 * holds no cells, which apgcode_line_read refuses, so that no entry of a list is skipped as
 * prose. */
bool apgcode_line_recognises(struct span line);

/* Reads any # comments and one code. The code's line is consumed even if it is malformed. */
MUST_CHECK enum status apgcode_line_read(struct format_parser *parser, struct error *err);

#endif
