/* The inside of a tree, for its own files and the hash engine. */
#ifndef LIFE_PATTERN_TREE_TREE_PRIVATE_H
#define LIFE_PATTERN_TREE_TREE_PRIVATE_H

#include "pattern/tree/memo.h"
#include "pattern/tree/nodes.h"

/* A root of PLANE_LEVEL covers every allowed coordinate. */
enum { MIN_ROOT_LEVEL = BLOCK_LEVEL + 1, PLANE_LEVEL = 63 };

/* What the hash engine has done on a tree, from which a benchmark judges its threads. */
struct hash_tally {
    uint64_t results;            /* computed, not looked up */
    double shared_seconds;       /* during which more than one thread had work */
    uint64_t shared_collections; /* for which a team of threads met */
};

struct tree {
    struct cells cells;
    struct nodes nodes;
    struct root root;
    struct memo measures; /* a uint128 for each measure of a node that has been taken */
    unsigned plane_count; /* the bits of a state, or 0 in a two-state tree */
    /* Owned. With states, the rule by which the hash engine finds results; otherwise NULL. */
    struct decision_tree *rule;
    uint64_t rule_table[ARRANGEMENTS / 64]; /* the rule of the results in a two-state tree */
    struct hash_tally tally;
};

/* What is remembered about a node until the next garbage collection. MEASURE_GAP + side is
 * the number of empty rows or columns along that side. */
enum measure { MEASURE_POPULATION, MEASURE_DIGEST, MEASURE_GAP };

/* The value is valid until the next call of either function below, or NULL. */
static inline const uint128 *known_measure(const struct tree *tree, node_id node, unsigned measure)
{
    return memo_get(&tree->measures, (struct quad){{node, measure}});
}

MUST_CHECK static inline enum status keep_measure(struct tree *tree, node_id node, unsigned measure,
                                                  uint128 value, struct error *err)
{
    return memo_put(&tree->measures, (struct quad){{node, measure}}, &value, err);
}

/* Measures speed up later generations, but are dropped once they take memory that the nodes may
 * need. */
static inline void limit_measures(struct tree *tree)
{
    if (tree->measures.bytes > budget_left(tree->nodes.budget) / 8)
        memo_clear(&tree->measures);
}

static inline bool tree_has_states(const struct tree *tree)
{
    return tree->plane_count > 0;
}

static inline int64_t half_side(int level)
{
    return INT64_C(1) << (level - 1);
}

static inline struct point root_corner(struct root root)
{
    return (struct point){-half_side(root.level), -half_side(root.level)};
}

/* `level` must be below PLANE_LEVEL, so that the side fits in an int64_t. */
static inline struct rect square_rect(struct point corner, int level)
{
    return rect_at(corner, (struct size){INT64_C(1) << level, INT64_C(1) << level});
}

static inline struct point quadrant_corner(struct point corner, int level, int quadrant)
{
    return (struct point){corner.x + (quadrant & 1) * half_side(level),
                          corner.y + (quadrant >> 1) * half_side(level)};
}

/* Pads the root with dead cells on all sides until it has this level. */
MUST_CHECK enum status tree_widen(struct tree *tree, struct root *root, int level,
                                  struct error *err);

/* In tree_read.c: the cells_ops of a tree. */
enum status tree_population(struct cells *cells, uint128 *population, struct error *err);
enum status tree_bounds(struct cells *cells, struct rect *bounds, struct error *err);
enum status tree_visit(struct cells *cells, struct rect window, block_visitor *visitor,
                       void *context, struct error *err);
enum status tree_visit_states(struct cells *cells, struct rect window, state_visitor *visitor,
                              void *context, struct error *err);
enum status tree_visit_squares(struct cells *cells, struct rect window, int level,
                               square_visitor *visitor, void *context, struct error *err);

/* In tree_states.c: the copy_planes and tree_read_block of a tree with states, and
 * tree_add_cells for compressed cells of another form. */
enum status tree_copy_planes(struct cells *cells, struct rect window, struct planes *out,
                             struct budget *budget, struct error *err);
void tree_read_occupied(const struct tree *tree, node_id node, struct block *block);
MUST_CHECK enum status tree_import_planes(struct tree *tree, struct cells *cells,
                                          struct error *err);

/* In tree_read.c: the bounds of any root of up to PLANE_LEVEL. */
MUST_CHECK enum status root_bounds(struct tree *tree, struct root root, struct rect *bounds,
                                   struct error *err);

/* In tree_edit.c: `root` moved by `offset`, under a root large enough to hold it. */
MUST_CHECK enum status tree_shift(struct tree *tree, struct root *root, struct point offset,
                                  struct error *err);

/* In tree_edit.c: adds or removes the live cells of `root`, which is made of this tree's nodes. */
MUST_CHECK enum status tree_merge(struct tree *tree, struct root root, enum merge merge,
                                  struct error *err);

#endif
