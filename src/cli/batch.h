/* All the jobs of a process, one after another, through one sink. */
#ifndef LIFE_CLI_BATCH_H
#define LIFE_CLI_BATCH_H

#include "cli/options/settings.h"

/* Reports every failure, and returns the gravest. */
MUST_CHECK enum status batch_run(const struct settings *settings, struct budget *budget);

#endif
