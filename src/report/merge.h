/* Reads reports of --soups or --census back, as CSV or JSON, to add them up. */
#ifndef LIFE_REPORT_MERGE_H
#define LIFE_REPORT_MERGE_H

#include "base/input.h"
#include "report/merger.h"

/* The input may hold several reports, one after another. */
MUST_CHECK enum status merge_report(struct merger *merger, struct input *in, struct error *err);

#endif
