/* --soups and --merge: one report for the whole process, and no pattern. */
#ifndef LIFE_CLI_SOUPS_H
#define LIFE_CLI_SOUPS_H

#include "cli/host.h"

/* A sum that lacks a part would be wrong, so nothing is written after a failure. *culprit then
 * names the source, if one is to blame. A search that the time limit or a signal ends
 * writes the soups done, and then fails with a message that tells how to go on. */
MUST_CHECK enum status soups_report(struct cli_host *host, struct router *router,
                                    const char **failed_source, struct error *err);

#endif
