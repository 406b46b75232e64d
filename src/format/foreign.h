/* Common kinds of file that hold no pattern which life can read. */
#ifndef LIFE_FORMAT_FOREIGN_H
#define LIFE_FORMAT_FOREIGN_H

#include "base/error.h"
#include "base/input.h"

/* Fails, saying what the file is and what to do, if the buffered bytes of `in` start with the magic
 * number of such a file. It consumes nothing. */
MUST_CHECK enum status refuse_foreign_file(const struct input *in, struct error *err);

#endif
