/* Reads reports of soup searches back, as CSV or JSON, to add them up. */
#ifndef LIFE_REPORT_MERGE_H
#define LIFE_REPORT_MERGE_H

#include "analysis/census/tally.h"
#include "base/input.h"

struct merger {
    struct tally tally;
    bool named; /* some report had object names, which only searches in Life have */
};

/* The input may hold several reports, one after another. */
MUST_CHECK enum status merge_report(struct merger *merger, struct input *in, struct error *err);

#endif
