/* The sink that lists where a target occurs in each frame. */
#ifndef LIFE_SINK_FIND_H
#define LIFE_SINK_FIND_H

#include "analysis/find/shapes.h"
#include "report/table.h"
#include "sink/sink.h"

/* `target` must outlive the sink. On failure *out is NULL. */
MUST_CHECK enum status find_sink_new(struct sink **out, const struct target *target,
                                     const struct engine_options *engine,
                                     const struct table_options *options, struct error *err);

#endif
