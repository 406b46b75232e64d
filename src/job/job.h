/* One job: a loaded pattern is advanced, and its frames are shown to the sink. */
#ifndef LIFE_JOB_JOB_H
#define LIFE_JOB_JOB_H

#include "job/driver.h"
#include "cli/files/router.h"

/* `record` is the one that came with the pattern. The pattern stays the caller's, and ends at the
 * last generation reached. */
MUST_CHECK enum status job_run(const struct resources *resources, struct sink *sink,
                               struct target *target, const struct source *source,
                               const struct resume_record *record, struct pattern *pattern,
                               struct error *err);

#endif
