/* Finds the layout of a typed board. */
#ifndef LIFE_FORMAT_BOARD_LAYOUT_H
#define LIFE_FORMAT_BOARD_LAYOUT_H

#include "format/board/board.h"

/* The lines from which the layout is found: all of a board, or as many as can be peeked at. */
struct excerpt {
    struct span text;
    uint64_t first_line; /* its number in the input */
    bool is_whole;
};

/* On failure, *is_board says whether the text is a board all the same, with a fault that `err`
 * names exactly. Otherwise `err` is that of the layout which accounted for the most text. */
MUST_CHECK enum status find_layout(struct excerpt excerpt, const char *live_option,
                                   struct layout *layout, bool *is_board, struct error *err);

#endif
