/* Comparing two trees, each distinct square once. */
#include "pattern/tree/tree_private.h"

struct tree_pair {
    const struct tree *a, *b;
    struct memo matches; /* for a node of `a`, its equal in `b` once that is known */
    bool equal;          /* no difference has been found yet */
};

static enum status compare_nodes(struct tree_pair *trees, node_id a, node_id b, struct error *err)
{
    if (a == EMPTY_NODE || b == EMPTY_NODE) {
        trees->equal = a == b;
        return STATUS_OK;
    }
    if (a & LEAF_FLAG) {
        trees->equal = memcmp(leaf_at(&trees->a->nodes, a), leaf_at(&trees->b->nodes, b),
                              sizeof(struct leaf)) == 0;
        return STATUS_OK;
    }
    const node_id *known = memo_get(&trees->matches, (struct quad){{a}});
    if (known) {
        trees->equal = *known == b;
        return STATUS_OK;
    }
    const struct quad quad_a = tree_split(trees->a, a), quad_b = tree_split(trees->b, b);
    for (int q = 0; q < QUADRANTS && trees->equal; q++)
        TRY(compare_nodes(trees, quad_a.at[q], quad_b.at[q], err));
    return memo_put(&trees->matches, (struct quad){{a}}, &b, err);
}

bool trees_are_alike(const struct tree *a, const struct tree *b)
{
    return tree_has_states(a) == tree_has_states(b);
}

enum status trees_equal(const struct tree *a, const struct tree *b, bool *equal,
                        struct budget *budget, struct error *err)
{
    struct tree_pair trees = {
        a, b, {budget, .value_size = sizeof(node_id)}, a->root.level == b->root.level};
    const enum status status =
        trees.equal ? compare_nodes(&trees, a->root.node, b->root.node, err) : STATUS_OK;
    memo_clear(&trees.matches);
    *equal = trees.equal;
    return status;
}
