/* Lets a sink run a pattern by itself, with progress and an ear for signals. */
#ifndef LIFE_CLI_EXAMINE_H
#define LIFE_CLI_EXAMINE_H

#include "cli/driver.h"

/* As the sink's `examine`. */
MUST_CHECK enum status examine_with_progress(const struct resources *resources, struct sink *sink,
                                             const struct pattern *start,
                                             const struct job_plan *plan, bool *result_stands,
                                             struct error *err);

#endif
