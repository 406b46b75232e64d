/* What happens to a pattern between loading and running: --place, the edits, and the grid. */
#ifndef LIFE_CLI_PREPARE_H
#define LIFE_CLI_PREPARE_H

#include "cli/place.h"

/* Gives a pattern that was read under its own rule that of the settings, with the result of
 * reading it under -r. */
MUST_CHECK enum status replace_rule(struct pattern *pattern, const struct source *source,
                                    const struct settings *settings, struct error *err);

/* After a failure the pattern may only be released. */
MUST_CHECK enum status prepare_pattern(const struct placed_patterns *placed, struct cli_host *host,
                                       const struct source *source, struct pattern *pattern,
                                       struct error *err);

#endif
