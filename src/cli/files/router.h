/* The destination that -o describes. A file stays open for one frame if its name has %d or %g,
 * else for one source if it has %n, else for the whole run. A job that fails leaves nothing of its
 * own in a file that is still open. */
#ifndef LIFE_CLI_FILES_ROUTER_H
#define LIFE_CLI_FILES_ROUTER_H

#include "cli/files/outfile.h"
#include "cli/output_format.h"

struct router {
    struct destination destination;
    const struct name_template *name;
    const struct output_format *format;
    const char *checkpoint; /* a file that no result may replace, or NULL */
    bool appends;           /* to what a stopped run wrote, up to `resumed_end` */
    struct file_end resumed_end;
    bool is_open;
    bool broken;          /* a stream that jobs share has failed: no use in running the others */
    off_t job_start;      /* in the open file; 0 if it holds no earlier job */
    uint64_t frame_files; /* of this source so far: %d counts on through its jobs */
    uint64_t first_index; /* what %d is for the first frame of this job */
    double flush_due;     /* seconds */
    char path[PATH_MAX];
    struct outfile file;
};

/* Fails at once if it is plain that nothing could be written. Opens nothing yet. */
MUST_CHECK enum status router_init(struct router *router, const struct name_template *name,
                                   const char *checkpoint, const struct output_format *format,
                                   struct error *err);

/* Fails at once if the last of the job's frames could not be written. */
MUST_CHECK enum status router_begin_job(struct router *router, struct frame_id last,
                                        uint64_t frames, struct error *err);

/* Whether another process could go on with the frames where this one stops. */
bool router_can_be_resumed(const struct router *router);

/* Keeps the output in step with a checkpoint. `end` is where a stopped run left off, or NULL. */
void router_make_resumable(struct router *router, const struct file_end *end);

/* Makes sure of all results so far. Updates `end` if they are in a single file. */
MUST_CHECK enum status router_commit(struct router *router, struct file_end *end,
                                     struct error *err);

/* These three return `status`, or else their own failure. */
MUST_CHECK enum status router_end_job(struct router *router, enum status status, struct error *err);
MUST_CHECK enum status router_end_source(struct router *router, enum status status,
                                         struct error *err);
MUST_CHECK enum status router_finish(struct router *router, enum status status, struct error *err);

#endif
