/* Runs a job for every pattern of every source, one after another, through one sink. */
#ifndef LIFE_CLI_BATCH_H
#define LIFE_CLI_BATCH_H

#include "cli/options/settings.h"

/* Prints every failure, and returns the most severe status. */
MUST_CHECK enum status batch_run(const struct settings *settings, struct budget *budget);

#endif
