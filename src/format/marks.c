#include "format/marks.h"

#include "pattern/planes.h"
#include "rule/notation.h"

bool marks_are_used(const struct rule *rule)
{
    return rule->family == FAMILY_HISTORY || rule->family == FAMILY_SUPER ||
           rule->family == FAMILY_FILE;
}

enum status marks_keep(struct pattern *pattern, struct budget *budget, struct error *err)
{
    struct rule rule = *pattern->rule;
    TRY(notation_add_marks(&rule, FAMILY_HISTORY, err));
    return pattern_keep_rule(pattern, &rule, budget, err);
}

enum status marks_drop(struct cells **cells, struct budget *budget, struct error *err)
{
    if (!cells_have_states(*cells))
        return STATUS_OK;
    struct planes planes;
    TRY(planes_copy(&planes, *cells, WHOLE_PLANE, budget, err));
    while (planes.count > 1)
        cells_free(planes.at[--planes.count]);
    cells_free(*cells);
    return planes_join(cells, &planes, budget, err);
}
