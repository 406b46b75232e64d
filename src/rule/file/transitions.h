/* Turns a list of transitions, of which the first that matches applies, into a decision tree. */
#ifndef LIFE_RULE_FILE_TRANSITIONS_H
#define LIFE_RULE_FILE_TRANSITIONS_H

#include "rule/decision_tree.h"

enum { MAX_NEIGHBOURS = 8 };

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

struct transition {
    struct state_set centre, neighbours[MAX_NEIGHBOURS];
    uint8_t result;
};

struct transition_shape {
    unsigned states, neighbour_count;
    unsigned neighbours[MAX_NEIGHBOURS]; /* the CELL_ bit of each */
    bool permutes;                       /* a transition matches its neighbours in any order */
};

struct transitions;

/* On failure *out is NULL. */
MUST_CHECK enum status transitions_new(struct transitions **out,
                                       const struct transition_shape *shape, struct budget *budget,
                                       struct error *err);
void transitions_free(struct transitions *list);

MUST_CHECK enum status transitions_add(struct transitions *list,
                                       const struct transition *transition, struct error *err);

/* Call it once. A cell that no transition matches keeps its state. On failure *out is NULL. */
MUST_CHECK enum status transitions_to_tree(struct decision_tree **out, struct transitions *list,
                                           struct error *err);

#endif
