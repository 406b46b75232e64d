/* Runs whose end is not known beforehand, with progress and an ear for signals. */
#ifndef LIFE_CLI_EXAMINE_H
#define LIFE_CLI_EXAMINE_H

#include "analysis/settle.h"
#include "cli/driver.h"

/* As the sink's `examine`. */
MUST_CHECK enum status examine_with_progress(const struct resources *resources, struct sink *sink,
                                             const struct pattern *start,
                                             const struct job_plan *plan, bool *result_stands,
                                             struct error *err);

/* The limit is the plan's last generation. */
MUST_CHECK enum status settle_with_progress(struct fate *fate, const struct resources *resources,
                                            const struct pattern *start,
                                            const struct job_plan *plan, struct error *err);

#endif
