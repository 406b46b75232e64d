#include "report/labels.h"

#include <string.h>

const char *label_prefixed_name(enum label label)
{
    static const char *const names[LABELS] = {
        [LABEL_SOURCE] = "job_source",     [LABEL_INDEX] = "job_index",
        [LABEL_NAME] = "job_name",         [LABEL_RULE] = "job_rule",
        [LABEL_DENSITY] = "job_density",   [LABEL_SEED] = "job_seed",
        [LABEL_SYMMETRY] = "job_symmetry",
    };
    return names[label];
}

const char *label_name(enum label label)
{
    return label_prefixed_name(label) + strlen("job_");
}

void label_list_add(struct label_list *labels, enum label label)
{
    for (size_t i = 0; i < labels->count; i++)
        if (labels->list[i] == label)
            return;
    labels->list[labels->count++] = label;
}
