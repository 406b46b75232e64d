/* The sink that writes a row of figures for each frame. */
#ifndef LIFE_SINK_STATS_H
#define LIFE_SINK_STATS_H

#include "report/table.h"
#include "sink/sink.h"

enum statistic {
    STAT_GENERATION,
    STAT_POPULATION,
    STAT_X,
    STAT_Y,
    STAT_WIDTH,
    STAT_HEIGHT,
    STAT_BIRTHS,
    STAT_DEATHS,
    STAT_LIVE,
    STAT_FILL,
    STAT_STATES, /* a column for each state but 0 */
    STAT_DIGEST,
    STATISTICS,
};

const char *statistic_name(enum statistic statistic);

/* The columns are values of enum statistic. On failure *out is NULL. */
MUST_CHECK enum status stats_sink_new(struct sink **out, const struct chosen_columns *columns,
                                      const struct table_options *options, struct error *err);

/* Writes a row that has labels but no figures. A job must have begun. */
MUST_CHECK enum status stats_sink_write_blank(struct sink *sink, struct frame_id frame,
                                              struct error *err);

/* For a report without rows. A job must have begun. */
MUST_CHECK enum status stats_sink_write_header(struct sink *sink, struct frame_id frame,
                                               struct error *err);

#endif
