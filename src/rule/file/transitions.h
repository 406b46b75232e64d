/* Turns a list of transitions, of which the first that matches applies, into a decision tree. */
#ifndef LIFE_RULE_FILE_TRANSITIONS_H
#define LIFE_RULE_FILE_TRANSITIONS_H

#include "rule/decision_tree.h"
#include "rule/file/conditions.h"

struct transition {
    struct state_set centre, neighbours[MAX_NEIGHBOURS];
    uint8_t result;
};

struct table_settings {
    unsigned states, neighbour_count;
    unsigned neighbours[MAX_NEIGHBOURS]; /* the CELL_ bit of each */
    bool permutes;                       /* a transition matches its neighbours in any order */
};

struct transitions;

/* On failure *out is NULL. */
MUST_CHECK enum status transitions_new(struct transitions **out,
                                       const struct table_settings *settings, struct budget *budget,
                                       struct error *err);
void transitions_free(struct transitions *all);

MUST_CHECK enum status transitions_add(struct transitions *all, const struct transition *transition,
                                       struct error *err);

/* Call it once. A cell that no transition matches keeps its state. On failure *out is NULL. */
MUST_CHECK enum status transitions_to_tree(struct decision_tree **out, struct transitions *all,
                                           struct error *err);

#endif
