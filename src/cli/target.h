/* The destination that -o describes. A file stays open for one frame if its name has %d or %g,
 * else for one job if it has %n, else for the whole run. A job that fails leaves nothing of its
 * own in a file that is still open. */
#ifndef LIFE_CLI_TARGET_H
#define LIFE_CLI_TARGET_H

#include "cli/outfile.h"
#include "cli/product.h"

struct target {
    struct destination destination;
    const struct name_template *name;
    const struct product *product;
    bool is_open;
    bool broken;      /* a stream that all jobs share has failed: there is no use in going on */
    off_t job_start;  /* in the open file; 0 if it holds no earlier job */
    double flush_due; /* seconds */
    char path[PATH_MAX];
    struct outfile file;
};

/* Fails at once if it is plain that nothing could be written. Opens nothing yet. */
MUST_CHECK enum status target_init(struct target *target, const struct name_template *name,
                                   const struct product *product, struct error *err);

MUST_CHECK enum status target_begin_job(struct target *target, const struct job_plan *plan,
                                        struct error *err);

/* These two return `status`, or else their own failure. */
MUST_CHECK enum status target_end_job(struct target *target, enum status status, struct error *err);
MUST_CHECK enum status target_finish(struct target *target, enum status status, struct error *err);

#endif
