/* --soups with --stats: the row that `life @soup:SEED -s --stats` would write, for each soup. */
#ifndef LIFE_CLI_SOUP_ROWS_H
#define LIFE_CLI_SOUP_ROWS_H

#include "analysis/census/soup_search.h"
#include "sink/sink.h"

struct soup_rows {
    const struct soup_search *search;
    struct sink *sink; /* for --stats */
    struct engine_options options;
    struct job_labels labels; /* each row has its own seed and index */
    uint64_t first_index;     /* the rows of a sweep are counted through all its searches */
    bool needs_history;       /* the sink must see every generation of a soup */
    char *seed;
    size_t seed_size;
};

/* Makes `search` write its soups' rows to `sink`. `options` must have no pool, since the rows are
 * written by the pool's tasks. Release `rows` even after a failure. */
MUST_CHECK enum status soup_rows_begin(struct soup_rows *rows, struct soup_search *search,
                                       struct sink *sink, const struct job_labels *labels,
                                       const struct engine_options *options, struct error *err);
void soup_rows_release(struct soup_rows *rows);

#endif
