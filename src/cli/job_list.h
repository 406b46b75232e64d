/* The jobs that a command asks for: every pattern of every source, at every point of the parameter
 * sweep. They are made one at a time, since a stream or a sweep may be endless. */
#ifndef LIFE_CLI_JOB_LIST_H
#define LIFE_CLI_JOB_LIST_H

#include "cli/load.h"
#include "cli/parameters.h"

/* It points into itself, so it must not be moved. It shares nothing mutable with other jobs. */
struct listed_job {
    const struct source *source;
    struct job_parameters parameters; /* its settings and labels */
    struct pattern pattern;           /* complete after listed_job_load */
    enum status status;               /* a failure to make the job, for listed_job_load to return */
    struct error error;
};

/* Generates the pattern unless it has been read, on any thread. If the job's pattern or rule was
 * bad, this is what fails. */
MUST_CHECK enum status listed_job_load(struct listed_job *job, struct error *err);
void listed_job_release(struct listed_job *job);

struct job_list {
    const struct settings *settings;
    size_t source; /* the index of the current one */
    enum { LIST_AT_SOURCE, LIST_IN_SWEEP, LIST_AFTER_PATTERN, LIST_AFTER_SOURCE } state;
    struct sweep_point point; /* of the next job */
    struct pattern pattern;   /* as read, while its sweep lasts */
    char drawn_seed[SEED_SIZE];
    bool is_open;
    struct source_loader loader;
};

enum list_item { ITEM_JOB, ITEM_END_OF_SOURCE, ITEM_END_OF_LIST };

void job_list_init(struct job_list *list, const struct settings *settings);
void job_list_release(struct job_list *list);

/* Reads input, and may wait for it. After ITEM_JOB the caller releases `job`. After
 * ITEM_END_OF_SOURCE only job->source is set. A bad pattern or rule is one job that fails, however
 * many it stands for; the jobs after it keep their indexes. */
enum list_item job_list_next(struct job_list *list, struct listed_job *job);

/* Drops the remaining jobs of the current source. */
void job_list_skip_source(struct job_list *list);

#endif
