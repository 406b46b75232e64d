/* The sink that writes each frame as a pattern file. */
#ifndef LIFE_SINK_PATTERNS_H
#define LIFE_SINK_PATTERNS_H

#include "format/format.h"
#include "sink/sink.h"

/* On failure *out is NULL. */
MUST_CHECK enum status patterns_sink_new(struct sink **out, const struct format *format,
                                         const struct write_options *options,
                                         struct destination *destination, struct error *err);

#endif
