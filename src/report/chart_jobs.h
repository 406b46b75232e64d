/* What a chart keeps of its jobs until it is drawn. Memory is bounded: curves get coarser when
 * there are many, and jobs past a limit are only counted. */
#ifndef LIFE_REPORT_CHART_JOBS_H
#define LIFE_REPORT_CHART_JOBS_H

#include "report/chart_data.h"

enum {
    CHART_COLORS = 7,    /* how many curves of one job in one panel have a colour of their own */
    CHART_FEW_JOBS = 12, /* up to this many, each job has a colour and keeps all its detail */
    CHART_MAX_JOBS = 1000,
    CHART_TEXT_SIZE = 72,
};

struct sample_range {
    struct chart_sample low, high;
};

/* A series whose job has ended. */
struct curve {
    struct curve *next; /* of the same job */
    char legend_text[SERIES_TEXT_SIZE];
    const char *quantity;
    bool is_fraction;
    bool is_band; /* a range stands for several samples */
    size_t count;
    struct sample_range ranges[];
};

/* What may tell a job from the one before it, with the slowest to change first. */
enum chart_label { CHART_SOURCE, CHART_NAME, CHART_RULE, CHART_DENSITY, CHART_SEED, CHART_LABELS };

struct chart_names {
    char title[CHART_TEXT_SIZE];
    char labels[CHART_LABELS][CHART_TEXT_SIZE]; /* empty if the job has none */
    uint64_t index;
};

struct chart_job {
    struct chart_names names;
    struct curve *curves;
    int64_t first_generation, last_generation;
};

/* All zeros is a chart without jobs. */
struct chart {
    struct chart_job *jobs;
    size_t count, capacity;
    uint64_t left_out;   /* jobs past CHART_MAX_JOBS */
    struct curve *items; /* the curves of the first job's commonest items, if it counts items */
};

/* Ends `data` and takes a copy of it, with a curve for each series. If the series are counts of
 * items, such as objects, the job's only curve is their total. */
MUST_CHECK enum status chart_add_job(struct chart *chart, struct chart_data *data, bool has_items,
                                     const struct chart_names *names, struct error *err);

/* Leaves the chart without jobs. */
void chart_release(struct chart *chart);

#endif
