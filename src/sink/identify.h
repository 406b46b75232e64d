/* The sinks that say what a pattern is: a row of a report, or a line with its apgcode. */
#ifndef LIFE_SINK_IDENTIFY_H
#define LIFE_SINK_IDENTIFY_H

#include "engine/engine.h"
#include "report/table.h"
#include "sink/sink.h"

enum { IDENTIFY_COLUMNS = 21, IDENTIFY_DEFAULT_COLUMNS = 9 };

/* The name of a column, or NULL after the last. The default ones come first. */
const char *identify_column_name(size_t index);

/* `limit_is_given` says that the user chose the number of generations. Otherwise the search also
 * gives up on a pattern that has grown very large. On failure *out is NULL. */
MUST_CHECK enum status identify_sink_new(struct sink **out, const struct chosen_columns *chosen,
                                         bool limit_is_given, const struct table_options *options,
                                         struct error *err);

/* Limits on the search for each frame's period. */
struct apgcode_limits {
    int64_t period;
    double seconds; /* may be infinite */
};

/* On failure *out is NULL. */
MUST_CHECK enum status apgcode_sink_new(struct sink **out, struct apgcode_limits limits,
                                        const struct engine_options *options,
                                        struct destination *destination, struct error *err);

#endif
