/* A rule that is defined by a file in Golly's .rule format. */
#ifndef LIFE_RULE_RULE_FILE_H
#define LIFE_RULE_RULE_FILE_H

#include "rule/decision_tree.h"

struct rule_file {
    struct rule_data data;
    struct decision_tree *tree;
    /* As 0xRRGGBB, for the states to which @COLORS gives a colour. */
    bool has_colour[MAX_STATES];
    uint32_t colours[MAX_STATES];
};

/* The rule must be of FAMILY_FILE. */
static inline const struct rule_file *rule_file_of(const struct rule *rule)
{
    return (const struct rule_file *)rule->data;
}

#endif
