/* The suffix of a rule that names its grid. For notation.c alone. */
#ifndef LIFE_PATTERN_NOTATION_GRID_H
#define LIFE_PATTERN_NOTATION_GRID_H

#include "base/error.h"
#include "pattern/grid.h"

/* `text` follows the colon, in lower case and without blanks. */
MUST_CHECK enum status notation_parse_grid(struct grid *grid, const char *text, struct error *err);

/* With the colon; nothing for the unbounded plane. */
void notation_grid_text(const struct grid *grid, char *text, size_t size);

#endif
