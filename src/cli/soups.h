/* --soups, which writes its report itself instead of running jobs. */
#ifndef LIFE_CLI_SOUPS_H
#define LIFE_CLI_SOUPS_H

#include "cli/host.h"

/* Runs a search for each point of the parameter sweep. One that is ended by the time limit or a
 * signal reports the soups done so far, and prints how to continue. That, or a bad rule, only sets
 * *failure. After a failure that is returned, no file is written, since its totals would be wrong.
 */
MUST_CHECK enum status soups_report(struct cli_host *host, struct router *router,
                                    enum status *failure, struct error *err);

#endif
