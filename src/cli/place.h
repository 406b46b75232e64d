/* The patterns of --place. They are read once, since a pipe cannot be read again, and then added
 * to the pattern of every job. */
#ifndef LIFE_CLI_PLACE_H
#define LIFE_CLI_PLACE_H

#include "job/driver.h"

struct piece;

/* Starts as all zeros. */
struct pieces {
    struct piece *list; /* one for each placement */
    size_t count;
    const char *culprit; /* the name of the source that failed to load, or NULL */
};

/* To be released after a failure too. */
MUST_CHECK enum status pieces_load(struct pieces *pieces, const struct resources *resources,
                                   struct error *err);
void pieces_release(struct pieces *pieces);

/* Adds them to the pattern of `source`, whatever its grid. A SOURCE_BLANK takes its rule from
 * them. */
MUST_CHECK enum status pieces_place(const struct pieces *pieces, const struct resources *resources,
                                    const struct source *source, struct pattern *pattern,
                                    struct error *err);

#endif
