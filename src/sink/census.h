/* The sink that counts or lists the objects of each frame. */
#ifndef LIFE_SINK_CENSUS_H
#define LIFE_SINK_CENSUS_H

#include "analysis/census/tally.h"
#include "engine/engine.h"
#include "report/merger.h"
#include "report/table.h"
#include "sink/sink.h"

/* On failure *out is NULL. */
MUST_CHECK enum status census_sink_new(struct sink **out, const struct engine_options *engine,
                                       const struct table_options *options, struct error *err);

/* The same with a row for each object. */
MUST_CHECK enum status objects_sink_new(struct sink **out, const struct engine_options *engine,
                                        const struct table_options *options, struct error *err);

/* Sorts the tally of a soup search, and writes it as a whole report. `named` adds the objects'
 * common names, which are right only for B3/S23. */
MUST_CHECK enum status soups_write(struct tally *tally, bool named, const struct job_labels *labels,
                                   const struct table_options *options, struct error *err);

/* Sorts the merger's tallies, and writes them with its labels in place of those of `options`. */
MUST_CHECK enum status merger_write(struct merger *merger, struct table_options options,
                                    struct error *err);

#endif
