/* --merge, which writes one report for the whole process instead of running jobs. */
#ifndef LIFE_CLI_MERGE_H
#define LIFE_CLI_MERGE_H

#include "cli/files/router.h"

/* Writes nothing after a failure, since the totals would be wrong. *failed_source then names the
 * source that failed, if any. */
MUST_CHECK enum status merge_sources(const struct settings *settings, struct router *router,
                                     const char **failed_source, struct error *err);

#endif
