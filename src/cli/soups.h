/* --soups and --merge, which write one report for the whole process instead of running jobs. */
#ifndef LIFE_CLI_SOUPS_H
#define LIFE_CLI_SOUPS_H

#include "cli/host.h"

/* Writes nothing after a failure, since the totals would be wrong. *failed_source then names the
 * source that failed, if any. A search that is ended by the time limit or a signal reports the
 * soups done so far, and then fails with a message that says how to continue. */
MUST_CHECK enum status soups_report(struct cli_host *host, struct router *router,
                                    const char **failed_source, struct error *err);

#endif
