/* A set of cell states. All zeros is the empty set. */
#ifndef LIFE_RULE_FILE_STATE_SET_H
#define LIFE_RULE_FILE_STATE_SET_H

#include "rule/rule.h"

struct state_set {
    uint64_t bits[MAX_STATES / 64];
};

static inline void state_set_add(struct state_set *set, unsigned state)
{
    set->bits[state / 64] |= UINT64_C(1) << state % 64;
}

static inline bool state_set_has(const struct state_set *set, unsigned state)
{
    return set->bits[state / 64] >> state % 64 & 1;
}

#endif
