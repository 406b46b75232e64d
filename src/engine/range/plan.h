/* Turns a Larger than Life rule into the form that a kernel runs. */
#ifndef LIFE_ENGINE_RANGE_PLAN_H
#define LIFE_ENGINE_RANGE_PLAN_H

#include "engine/kernel/sums.h"

/* `plan` is all zeros, and must be released even after a failure. */
MUST_CHECK enum status sum_plan_init(struct sum_plan *plan, const struct rule *rule,
                                     struct budget *budget, struct error *err);
void sum_plan_release(struct sum_plan *plan);

#endif
