/* Parameter sweeps: what --rules, --density and --seeds make different from one job to the next,
 * and the labels that say so. */
#ifndef LIFE_CLI_PARAMETERS_H
#define LIFE_CLI_PARAMETERS_H

#include "cli/options/settings.h"

/* A position in each list of a sweep. Zeros are the first point. */
struct sweep_point {
    size_t rule, density;
    uint64_t seed;
    uint64_t index; /* of the job; it keeps counting when the sweep starts again */
};

static inline bool sweep_point_is_first(struct sweep_point point)
{
    return point.rule == 0 && point.density == 0 && point.seed == 0;
}

/* The number of points, modulo 2^64. */
uint64_t sweep_size(const struct sweep_settings *sweep);

/* It points into itself, so it must not be moved. */
struct job_parameters {
    /* The command's settings, as if this point had been given with -r, --density and --seed. */
    struct settings settings;
    struct job_labels labels; /* complete after parameters_label */
    const char *subject;      /* what a message about this job begins with */
    char *seed, *rule;
    char density[32], name[PATTERN_NAME_SIZE], description[512];
};

/* Sets the parameters of `point`, and advances it to the next point, or to the next rule if its own
 * is bad. The first point follows the last. `drawn_seed` stands in for --seed, or is NULL. `out`
 * must be zeroed, and is to be released even after a failure. */
MUST_CHECK enum status parameters_take(struct job_parameters *out, const struct settings *settings,
                                       const struct source *source, const char *drawn_seed,
                                       struct sweep_point *point, struct error *err);

/* Adds the labels that come from the pattern, once it is ready to run. */
MUST_CHECK enum status parameters_label(struct job_parameters *parameters,
                                        const struct pattern *pattern, struct error *err);

void parameters_release(struct job_parameters *parameters);

#endif
