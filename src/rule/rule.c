#include "rule/rule.h"

#include <string.h>

struct rule rule_from_counts(unsigned births, unsigned survivals, enum neighbourhood neighbourhood)
{
    struct rule rule = {.neighbourhood = neighbourhood};
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++) {
        const unsigned counts = cells & CELL_SELF ? survivals : births;
        if (counts >> __builtin_popcount(cells & neighbourhood) & 1)
            rule_set_live(&rule, cells);
    }
    return rule;
}

struct rule rule_share(const struct rule *rule)
{
    if (rule->data)
        rule->data->owners++;
    return *rule;
}

void rule_release(struct rule *rule)
{
    if (rule->data && --rule->data->owners == 0)
        rule->data->free(rule->data);
    rule->data = NULL;
}

const struct rule life_rule = {.table = {0x177e16687ee86880, 0x01170116177e1668, 0x01170116177e1668,
                                         0x0001000101170116, 0x01170116177e1668, 0x0001000101170116,
                                         0x0001000101170116, 0x0000000000010001},
                               .neighbourhood = MOORE};

bool rule_is_life(const struct rule *rule)
{
    return rule->family == FAMILY_TWO_STATE &&
           memcmp(rule->table, life_rule.table, sizeof life_rule.table) == 0;
}

bool rule_background_is_live(const struct rule *rule, int64_t generation)
{
    return rule_next(rule, 0) && (rule_next(rule, ARRANGEMENTS - 1) || generation % 2 != 0);
}

struct rule rule_for_stored_cells(const struct rule *rule, int64_t generation)
{
    if (!rule_next(rule, 0))
        return *rule;
    const unsigned background = rule_background_is_live(rule, generation) ? ARRANGEMENTS - 1 : 0;
    const bool next_background = rule_background_is_live(rule, generation + 1);
    struct rule stored = {.neighbourhood = rule->neighbourhood};
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++)
        if (rule_next(rule, cells ^ background) != next_background)
            rule_set_live(&stored, cells);
    return stored;
}

bool rule_alternates(const struct rule *rule)
{
    return rule_next(rule, 0) && !rule_next(rule, ARRANGEMENTS - 1);
}

bool rule_state_is_live(const struct rule *rule, unsigned state)
{
    if (rule_has_marks(rule))
        return state % 2 == 1;
    return rule->family == FAMILY_FILE ? state != 0 : state == 1;
}
