/* The format of the program MCell, which is only read. */
#ifndef LIFE_FORMAT_MCELL_H
#define LIFE_FORMAT_MCELL_H

#include "format/parser.h"

#define MCELL_SIGNATURE "#MCell"

MUST_CHECK enum status mcell_read(struct format_parser *parser, struct error *err);

#endif
