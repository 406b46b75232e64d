/* A condition is a transition's result, with what it still asks of the neighbours that a decision
 * tree has not yet branched on: a set of states for each. Sets and conditions are stored once each,
 * and named by ids. For transitions.c only. */
#ifndef LIFE_RULE_FILE_CONDITIONS_H
#define LIFE_RULE_FILE_CONDITIONS_H

#include "base/hash_index.h"
#include "rule/file/state_set.h"

enum { MAX_NEIGHBOURS = 8 };

/* A linked list of sets, one for each remaining neighbour, and then an end that has no set. The
 * neighbours are in the order of the tree or, under `permute`, of their sets' ids. */
struct condition {
    uint32_t set, rest, result; /* the key */
    bool is_met;                /* all its sets are full */
    uint64_t last_list;         /* the serial number of the latest list that holds it */
};

struct conditions {
    struct budget *budget;
    bool permutes;        /* a neighbour may meet any of a condition's sets */
    uint32_t full_set;    /* the id of the set of all states */
    uint64_t list_serial; /* of the list that is being filled */
    uint64_t sets_copied; /* by conditions_advance: the part of its work that `permute` adds */
    struct state_set *sets;
    size_t set_count, set_capacity;
    struct condition *at;
    size_t count, capacity;
    struct hash_index set_index, index;
};

/* The ids of conditions in order of priority. The caller frees `ids`. */
struct condition_list {
    uint32_t *ids;
    size_t count, capacity;
};

/* Release the store even after a failure. */
MUST_CHECK enum status conditions_init(struct conditions *store, unsigned states, bool permutes,
                                       struct budget *budget, struct error *err);
void conditions_release(struct conditions *store);

MUST_CHECK enum status conditions_intern_set(struct conditions *store, const struct state_set *set,
                                             uint32_t *id, struct error *err);

/* Finds the condition with these ids of sets, which it may reorder. */
MUST_CHECK enum status conditions_intern(struct conditions *store, uint32_t *sets, size_t count,
                                         unsigned result, uint32_t *id, struct error *err);

/* Empties a list. Only the list that was started last may be appended to. */
void conditions_start_list(struct conditions *store, struct condition_list *list);

/* Leaves the condition out if the list has it already, or ends in one that is met. */
MUST_CHECK enum status conditions_append(struct conditions *store, struct condition_list *list,
                                         uint32_t id, struct error *err);

/* Appends to `next` what is left of each condition of `list` once the next neighbour is known to be
 * in `state`. For state 0 it also adds to `boundaries` each state that may give another list than
 * the state before it does. */
MUST_CHECK enum status conditions_advance(struct conditions *store,
                                          const struct condition_list *list, unsigned state,
                                          struct condition_list *next, struct state_set *boundaries,
                                          struct error *err);

/* Sorts adjacent conditions that have one result. Their order means nothing, so this lets more
 * lists be recognised as equal. */
void conditions_normalize(const struct conditions *store, struct condition_list *list);

#endif
