/* What happens to a pattern between loading and running: --place, the edits, and the grid. */
#ifndef LIFE_CLI_PREPARE_H
#define LIFE_CLI_PREPARE_H

#include "cli/place.h"

/* Gives a pattern that was read under its own rule another, which must have all its states. */
MUST_CHECK enum status replace_rule(struct pattern *pattern, const struct rule *rule,
                                    struct budget *budget, struct error *err);

/* After a failure the pattern may only be released. */
MUST_CHECK enum status prepare_pattern(const struct placed_patterns *placed, struct cli_host *host,
                                       const struct source *source, struct pattern *pattern,
                                       struct error *err);

#endif
