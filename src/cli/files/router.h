/* The output router is the destination (base/destination.h) that sends a sink's output to the file
 * or stream that -o names. A file stays open for one frame if its name has %d or %g, else for one
 * job if it has %i, else for one source if it has %n, else for the whole run. A failed job's output
 * is removed from a regular file that is still open. */
#ifndef LIFE_CLI_FILES_ROUTER_H
#define LIFE_CLI_FILES_ROUTER_H

#include "cli/files/outfile.h"
#include "cli/output_format.h"
#include "report/chart.h"

struct router {
    struct destination destination;
    const struct name_template *name;
    const struct output_format *format;
    const char *checkpoint; /* the --checkpoint file, which no output may replace, or NULL */
    bool appends;           /* continues a stopped run's file from `resumed_end` */
    struct file_end resumed_end;
    bool is_open;
    bool broken;          /* an output that later jobs need has failed, so they are skipped */
    off_t job_start;      /* where this job's output starts in the open file */
    uint64_t frame_files; /* files written for this source; %d continues across its jobs */
    uint64_t first_index; /* what %d is for the first frame of this job */
    double flush_due;     /* on the clock of seconds_now */
    struct chart chart;   /* of the open file */
    char path[PATH_MAX];
    struct outfile file;
};

/* Opens nothing yet, but fails if the output is already known to be unwritable. */
MUST_CHECK enum status router_init(struct router *router, const struct name_template *name,
                                   const char *checkpoint, const struct output_format *format,
                                   struct error *err);

/* Checks in advance that the job's frames do not clash, and that the last can be written. */
MUST_CHECK enum status router_begin_job(struct router *router, struct frame_id last,
                                        uint64_t frames, struct error *err);

/* Whether a resumed run could continue this output. */
bool router_can_be_resumed(const struct router *router);

/* Keeps the output in step with a checkpoint. `end` is where a stopped run left off, or NULL. */
void router_make_resumable(struct router *router, const struct file_end *end);

/* Syncs the open regular file, if there is one, and then stores its end in `end`. */
MUST_CHECK enum status router_commit(struct router *router, struct file_end *end,
                                     struct error *err);

/* These three return `status`, unless they fail themselves. */
MUST_CHECK enum status router_end_job(struct router *router, enum status status, struct error *err);
MUST_CHECK enum status router_end_source(struct router *router, enum status status,
                                         struct error *err);
MUST_CHECK enum status router_finish(struct router *router, enum status status, struct error *err);

#endif
