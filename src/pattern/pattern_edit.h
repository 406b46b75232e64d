/* The edits that a user can ask for. They also update the pattern's `positioned` and `canvas`. */
#ifndef LIFE_PATTERN_PATTERN_EDIT_H
#define LIFE_PATTERN_PATTERN_EDIT_H

#include "pattern/orientation.h"
#include "pattern/pattern.h"

enum edit_kind { EDIT_ORIENT, EDIT_MOVE, EDIT_MOVE_TO, EDIT_CENTRE, EDIT_CROP };

struct pattern_edit {
    enum edit_kind kind;
    union {
        enum orientation orientation; /* keeps the top left corner of the box */
        struct point offset;          /* of EDIT_MOVE */
        struct point corner;          /* of the box after EDIT_MOVE_TO; within 2^62 of the axes */
        struct rect window;           /* what EDIT_CROP keeps */
    };
};

/* Whether it says where the cells are to be, which makes the pattern `positioned`. */
static inline bool edit_positions(const struct pattern_edit *edit)
{
    return edit->kind != EDIT_ORIENT && edit->kind != EDIT_CROP;
}

/* Ignores the grid, so after the last edit the caller must make sure that the cells are inside it.
 * After a failure the pattern may only be released. */
MUST_CHECK enum status pattern_apply_edit(struct pattern *pattern, const struct pattern_edit *edit,
                                          struct budget *budget, struct error *err);

#endif
