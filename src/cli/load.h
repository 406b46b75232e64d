/* From a source to the pattern that a job starts with. */
#ifndef LIFE_CLI_LOAD_H
#define LIFE_CLI_LOAD_H

#include "cli/settings.h"

/* Loads the pattern, and gives it the rule and grid of the command line. On failure there is
 * nothing to release. */
MUST_CHECK enum status load_source(struct pattern *pattern, const struct source *source,
                                   const struct settings *settings, struct budget *budget,
                                   struct error *err);

#endif
