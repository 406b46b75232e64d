/* What becomes of the marks in a History pattern when it is given another rule. */
#ifndef LIFE_FORMAT_MARKS_H
#define LIFE_FORMAT_MARKS_H

#include "pattern/pattern.h"

/* In a History rule, a cell of this state kills its neighbours. The others only mark cells. */
enum { HISTORY_BOUNDARY_STATE = 6 };

#define MARKS_WARNING "the markings of a History rule are dropped"
#define MARKS_BOUNDARY_ERROR                                                                       \
    "state 6 changes the evolution, so only a History rule can replace this one"

/* Whether the rule takes the states as they are. */
bool marks_are_used(const struct rule *rule);

/* Gives the pattern the History form of its rule. */
MUST_CHECK enum status marks_keep(struct pattern *pattern, struct budget *budget,
                                  struct error *err);

/* Keeps the odd states, which are the live ones. */
MUST_CHECK enum status marks_drop(struct cells **cells, struct budget *budget, struct error *err);

#endif
