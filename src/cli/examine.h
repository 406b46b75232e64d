/* Runs whose end is not known beforehand, with progress and an ear for signals. */
#ifndef LIFE_CLI_EXAMINE_H
#define LIFE_CLI_EXAMINE_H

#include "analysis/settle/settle.h"
#include "job/driver.h"

/* As the sink's `examine`. At the deadline it reports what is known without running, and fails. */
MUST_CHECK enum status examine_with_progress(const struct resources *resources, struct sink *sink,
                                             const struct pattern *start,
                                             const struct job_plan *plan, double deadline,
                                             bool *result_stands, struct error *err);

/* The limit is the plan's last generation. At the deadline the result is STATUS_STOPPED, and
 * the fate is unsettled at the generation reached. */
MUST_CHECK enum status settle_with_progress(struct settling *settling,
                                            const struct resources *resources,
                                            const struct pattern *start,
                                            const struct job_plan *plan, double deadline,
                                            struct error *err);

#endif
