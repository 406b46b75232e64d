/* Turns an apgcode into cells. The extended Wechsler format follows its underscore. A pattern is
 * cut into strips of five rows. 0 to v give the five cells of one column of a strip; w and x stand
 * for two and three empty columns, and y with a digit for 4 to 39 of them; z ends a strip. */
#ifndef LIFE_PATTERN_APGCODE_DECODE_H
#define LIFE_PATTERN_APGCODE_DECODE_H

#include "pattern/cells.h"

#define APGCODE_DIGITS "0123456789abcdefghijklmnopqrstuvwxyz"

enum { STRIP_ROWS = 5, MIN_Y_RUN = 4, MAX_Y_RUN = 39 };

/* Whether `text` starts like an apgcode: xs, xp or xq, a number and an underscore. */
bool apgcode_has_prefix(const char *text);

/* Gives the object's cells, with the top left of their bounding box at the origin. On failure *out
 * is NULL. */
MUST_CHECK enum status apgcode_decode(struct cells **out, const char *text, struct budget *budget,
                                      struct error *err);

#endif
