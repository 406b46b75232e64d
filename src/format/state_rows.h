/* Gives cells with many states to a writer, as runs in reading order. */
#ifndef LIFE_FORMAT_STATE_ROWS_H
#define LIFE_FORMAT_STATE_ROWS_H

#include "format/format.h"

struct state_run {
    struct point start;
    int64_t length;
    unsigned state;
};

/* A run is as long as it can be, and its state is not 0. */
typedef void state_run_writer(void *context, struct state_run run);

/* Calls `writer` for each run inside `window`. Stops early if `out` fails. */
MUST_CHECK enum status write_state_runs(const struct output *out, const struct pattern *pattern,
                                        struct rect window, state_run_writer *writer, void *context,
                                        struct budget *budget, struct error *err);

#endif
