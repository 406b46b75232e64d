/* Tells the rows of a typed board from the other lines in and around it. */
#ifndef LIFE_FORMAT_BOARD_LINES_H
#define LIFE_FORMAT_BOARD_LINES_H

#include "base/span.h"

enum line_kind {
    LINE_ROW,
    LINE_COMMENT,      /* starts with '!' */
    LINE_HASH_COMMENT, /* starts with a '#' that is no cell */
    LINE_COMMAND,      /* such as 5k10h@!, which moved the cursor of dblife; it is an empty row */
    LINE_FENCE,        /* the ``` around code in Markdown */
};

enum line_kind kind_of_line(struct span line);

/* Consumes a line of `text` and its break, and returns the line without the break. */
struct span take_line(struct span *text);

#endif
