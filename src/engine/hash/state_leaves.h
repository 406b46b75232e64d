/* The base case of HashLife under a rule with states. */
#ifndef LIFE_ENGINE_HASH_STATE_LEAVES_H
#define LIFE_ENGINE_HASH_STATE_LEAVES_H

#include "pattern/tree/leaf.h"
#include "rule/decision_tree.h"

/* Advances the square of four leaves (NW, NE, SW, SE) by 0, 1 or 2 generations, and returns its
 * central leaf. */
struct leaf step_state_leaves(const struct decision_tree *rule, unsigned generations,
                              const struct leaf *const leaves[4]);

#endif
