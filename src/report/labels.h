/* The columns of --with, which say which job a row belongs to. */
#ifndef LIFE_REPORT_LABELS_H
#define LIFE_REPORT_LABELS_H

#include <stdbool.h>
#include <stddef.h>

enum label {
    LABEL_SOURCE,
    LABEL_INDEX,
    LABEL_NAME,
    LABEL_RULE,
    LABEL_DENSITY,
    LABEL_SEED,
    LABEL_SYMMETRY,
    LABELS
};

struct label_list {
    enum label list[LABELS];
    size_t count;
    bool shows_empty_jobs; /* a census of nothing has a row, so that its labels appear */
};

/* A label's heading in a report that has a column of the label's name: "job_name". */
const char *label_prefixed_name(enum label label);
const char *label_name(enum label label);

/* Does nothing if the list has the label already. */
void label_list_add(struct label_list *labels, enum label label);

#endif
