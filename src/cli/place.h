/* The patterns of --place. They are read once, since a pipe cannot be read again, and then added
 * to the pattern of every job. */
#ifndef LIFE_CLI_PLACE_H
#define LIFE_CLI_PLACE_H

#include "cli/host.h"

struct placed_pattern;

/* The caller zeroes this before placed_patterns_load. */
struct placed_patterns {
    struct placed_pattern *list; /* one for each placement */
    size_t count;
    const char *failed_source; /* the name of the source that failed to load, or NULL */
};

/* The caller releases `placed`, even after a failure. */
MUST_CHECK enum status placed_patterns_load(struct placed_patterns *placed, struct cli_host *host,
                                            struct error *err);
void placed_patterns_release(struct placed_patterns *placed);

/* Adds the placed patterns to `pattern`, without checking that they fit its grid. If `source` is
 * SOURCE_BLANK, the pattern takes the rule of the first placed file. */
MUST_CHECK enum status placed_patterns_add(const struct placed_patterns *placed,
                                           struct cli_host *host, const struct source *source,
                                           struct pattern *pattern, struct error *err);

#endif
