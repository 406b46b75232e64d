/* Common kinds of file that hold no pattern which life can read. */
#ifndef LIFE_FORMAT_FOREIGN_H
#define LIFE_FORMAT_FOREIGN_H

#include "format/scanner.h"

/* Fails, saying what the file is and what to do, if `line` starts with the magic number of such a
 * file. `line` is a peek as far as TO_EXCLAMATION that this may make invalid. */
MUST_CHECK enum status refuse_foreign_file(struct scanner *scanner, struct span line,
                                           struct error *err);

#endif
