/* Rule files: the tree that is made has no path that leaves it or ends in a state that the rule
 * lacks, and it keeps empty space empty. */
#include "fuzz.h"
#include "rule/rule_file.h"

/* `seen` has a bit for each level at which a node has been checked. */
static void check_node(const struct decision_tree *tree, uint32_t node, unsigned level,
                       uint16_t *seen)
{
    require(node % tree->states == 0 && node < tree->length);
    if (seen[node / tree->states] >> level & 1)
        return;
    seen[node / tree->states] |= (uint16_t)(1U << level);
    for (unsigned state = 0; state < tree->states; state++) {
        if (level == 1)
            require(tree->entries[node + state] < tree->states);
        else
            check_node(tree, tree->entries[node + state], level - 1, seen);
    }
}

void fuzz_rule_file(struct bytes input)
{
    const struct rule_source source = {"Fuzz", {input.at, input.at + input.size}, 1, true};
    struct rule rule;
    const enum status status = rule_file_parse(&rule, &source, &small_budget, &err);
    if (status != STATUS_OK) {
        require_clear_refusal(status);
        require(status == STATUS_LIMIT || err.location.line > 0);
        return;
    }
    const struct decision_tree *tree = rule_file_of(&rule)->tree;
    uint16_t *seen = budget_alloc(&large_budget, tree->length / tree->states, sizeof *seen, &err);
    require(seen);
    check_node(tree, tree->root, tree->has_corners ? 9 : 5, seen);
    const uint8_t empty[9] = {0};
    require(decision_tree_next(tree, empty + 4, 3) == 0);
    budget_free(seen);
    rule_release(&rule);
}
