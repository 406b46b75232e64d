/* Stored cells as a quadtree in which equal squares are one node, so that a regular pattern of
 * 10^12 cells takes a few kilobytes. Macrocell files and the hash engine share it.
 *
 * A tree holds either two-state cells, or cells with states. cells_tree gives only the first sort,
 * so other code edits the second as bit planes, like any cells with states. */
#ifndef LIFE_PATTERN_TREE_TREE_H
#define LIFE_PATTERN_TREE_TREE_H

#include "pattern/cells.h"
#include "pattern/orientation.h"
#include "rule/rule.h"

/* A square of side 2^level, where the level is known from context. Within one tree and level,
 * equal squares have equal ids. EMPTY_NODE is the empty square of every level. */
typedef uint32_t node_id;
enum { EMPTY_NODE = 0, MAX_TREE_LEVEL = 100 };

enum quadrant { NW, NE, SW, SE, QUADRANTS };

enum merge { MERGE_ADD, MERGE_REMOVE };

/* The ids of four squares that together make one of the next level. */
struct quad {
    node_id at[QUADRANTS];
};

/* The top node of a tree. It is centred on the origin, so x and y start at -2^(level-1). */
struct root {
    node_id node;
    int level;
};

struct tree;

/* Functions with large local arrays are not inlined, to keep a recursion's stack frames small. */
#define NOT_INLINED __attribute__((noinline))

/* Makes an empty two-state tree. On failure *out is NULL. */
MUST_CHECK enum status tree_new(struct tree **out, struct budget *budget, struct error *err);

/* The same for a tree whose states have `plane_count` bits, or for a two-state tree if that is 0.
 */
MUST_CHECK enum status tree_new_with_planes(struct tree **out, unsigned plane_count,
                                            struct budget *budget, struct error *err);

/* The `plane_count` of a tree under this rule. */
static inline unsigned tree_planes_for(const struct rule *rule)
{
    return rule->family == FAMILY_TWO_STATE ? 0 : planes_for(rule_states(rule));
}

/* As cells_tree, but for either sort of tree. */
struct tree *tree_of(struct cells *cells);

/* A new tree of two-state cells, or a copy of either sort of tree, which is made node by node. On
 * failure *out is NULL. */
MUST_CHECK enum status tree_from_cells(struct tree **out, struct cells *cells,
                                       struct budget *budget, struct error *err);

/* Casts to the interface of cells.h, for reading and for cells_free. NULL gives NULL. */
struct cells *tree_cells(struct tree *tree);

/* Convert between a block and its node of BLOCK_LEVEL. A tree with states gives its live cells, but
 * can be added to only with tree_add_states. */
MUST_CHECK enum status tree_add_block(struct tree *tree, const struct block *block, node_id *out,
                                      struct error *err);
void tree_read_block(const struct tree *tree, node_id node, struct block *block);

/* The same with states, for either sort of tree. */
MUST_CHECK enum status tree_add_states(struct tree *tree, const struct state_block *block,
                                       node_id *out, struct error *err);
void tree_read_states(const struct tree *tree, node_id node, struct state_block *block);

/* Convert between four quadrants, of BLOCK_LEVEL or more, and the node that they make up. */
MUST_CHECK enum status tree_join(struct tree *tree, struct quad quad, node_id *out,
                                 struct error *err);
struct quad tree_split(const struct tree *tree, node_id node);

/* For a square of BLOCK_LEVEL or more. The tree remembers the answer while memory is plentiful. */
MUST_CHECK enum status tree_node_population(struct tree *tree, node_id node, int level,
                                            uint128 *population, struct error *err);

/* Every id is below this, and no two squares of BLOCK_LEVEL or more share one. */
size_t tree_id_limit(const struct tree *tree);

/* The smallest root above BLOCK_LEVEL that holds the cells. */
struct root tree_root(const struct tree *tree);

/* Makes the cells those of `root` (BLOCK_LEVEL + 1 to MAX_TREE_LEVEL), moved by `offset`. Fails
 * if any then lies beyond MAX_COORDINATE. Any failure leaves the cells as they were. */
MUST_CHECK enum status tree_set_root(struct tree *tree, struct root root, struct point offset,
                                     struct error *err);

/* Moves `root` by `offset` and shrinks it to fit. Cells may end up beyond MAX_COORDINATE. */
MUST_CHECK enum status tree_move_root(struct tree *tree, struct root *root, struct point offset,
                                      struct error *err);

/* Whether the trees' leaves are of one sort, so that trees_equal can compare them. */
bool trees_are_alike(const struct tree *a, const struct tree *b);
MUST_CHECK enum status trees_equal(const struct tree *a, const struct tree *b, bool *equal,
                                   struct budget *budget, struct error *err);

/* Keeps the cells inside `window`. */
MUST_CHECK enum status tree_crop(struct tree *tree, struct rect window, struct error *err);

/* Turns or mirrors two-state cells as rect_oriented does, and then moves them by `offset`. */
MUST_CHECK enum status tree_orient(struct tree *tree, enum orientation orientation,
                                   struct point offset, struct error *err);

/* Adds live cells from outside this tree; another tree's are copied node by node. A tree with
 * states must be empty. */
MUST_CHECK enum status tree_add_cells(struct tree *tree, struct cells *cells, struct error *err);

/* Clears the cells that are live in `cells`. Both must be two-state. */
MUST_CHECK enum status tree_remove_cells(struct tree *tree, struct cells *cells, struct error *err);

#endif
