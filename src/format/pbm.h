/* Netpbm's bit map, in which 1 is black. It is read as P1 (digits) or P4 (bits), and written as
 * P4. */
#ifndef LIFE_FORMAT_PBM_H
#define LIFE_FORMAT_PBM_H

#include "format/parser.h"

bool pbm_recognises(struct span line);
MUST_CHECK enum status pbm_read(struct format_parser *parser, struct error *err);
MUST_CHECK pattern_write_fn pbm_write;

#endif
