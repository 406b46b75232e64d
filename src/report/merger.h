/* The sums of --merge: a tally for each combination of labels. */
#ifndef LIFE_REPORT_MERGER_H
#define LIFE_REPORT_MERGER_H

#include "analysis/census/tally.h"
#include "report/labels.h"

enum { NO_GENERATION = -1 };

/* What rows must have in common to be added. */
struct group_key {
    const char *labels[LABELS]; /* "" for one that is missing */
    int64_t generation;         /* NO_GENERATION unless generations are kept apart */
};

struct merged_group {
    struct group_key key;
    char *texts;        /* holds the key's labels */
    int64_t generation; /* that of all its rows, or NO_GENERATION if they differ */
    bool named;         /* some row had an object's name, which only those of Life have */
    struct tally tally;
};

/* The caller sets the first two members, and zeroes the rest. */
struct merger {
    struct budget *budget;
    bool by_generation;
    bool is_census;              /* the reports are of --census, not of --soups */
    struct label_list labels;    /* those that any report has */
    struct merged_group *groups; /* in the order of their first rows */
    size_t count, capacity;
    struct hash_index index;
};

/* Finds or adds the group for a row at key.generation. *out is valid until the next call. */
MUST_CHECK enum status merger_find_group(struct merger *merger, struct group_key key,
                                         struct merged_group **out, struct error *err);
void merger_release(struct merger *merger);

#endif
