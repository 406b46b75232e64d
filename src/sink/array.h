/* The sink that writes all frames of a job as one NPY array. */
#ifndef LIFE_SINK_ARRAY_H
#define LIFE_SINK_ARRAY_H

#include "format/format.h"
#include "sink/sink.h"

/* Each job must get a stream of its own from `destination`. On failure *out is NULL. */
MUST_CHECK enum status array_sink_new(struct sink **out, const struct write_options *options,
                                      struct destination *destination, struct error *err);

#endif
