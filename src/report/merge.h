/* Reads reports of soup searches back, as CSV or JSON, to add them up. */
#ifndef LIFE_REPORT_MERGE_H
#define LIFE_REPORT_MERGE_H

#include "analysis/census/tally.h"
#include "base/input.h"

struct merger {
    struct tally tally;
    bool named; /* some report gave names, so the rule is Life */
};

/* The input may hold several reports, one after another. */
MUST_CHECK enum status merge_report(struct merger *merger, struct input *in, struct error *err);

#endif
