/* The file of --checkpoint: an ordinary pattern file that is replaced as the run goes on. If the
 * job's output can be continued by another process, the file also holds a resume record, which says
 * how much was written (see resume.h). Without --checkpoint, the functions that take a `struct
 * checkpoint` do nothing. */
#ifndef LIFE_CLI_FILES_CHECKPOINT_H
#define LIFE_CLI_FILES_CHECKPOINT_H

#include "cli/files/resume.h"
#include "cli/files/router.h"
#include "job/job.h"

/* The caller sets the first three members, and zeroes the rest. */
struct checkpoint {
    const struct settings *settings;
    struct job *job;
    struct router *router;
    struct resume_record record; /* as of the latest attempt to save */
    int64_t saved, attempted;    /* the generations in the file, and of the latest attempt */
    enum status status;          /* of the latest attempt */
    double due;                  /* on the clock of seconds_now */
};

/* Refuses a name that cannot hold a checkpoint. */
MUST_CHECK enum status checkpoint_check_name(const char *path, struct error *err);

/* Decides whether to keep a resume record. If `source` is the checkpoint file itself, and its
 * record `found` is for the same format, the job's schedule resumes from that record. */
MUST_CHECK enum status checkpoint_plan(struct checkpoint *checkpoint, const struct source *source,
                                       const struct resume_record *found, struct error *err);

/* Saves the starting pattern, so that a file that cannot be written is noticed at once. */
MUST_CHECK enum status checkpoint_start(struct checkpoint *checkpoint, struct error *err);

/* Once the sink has begun: makes the output resumable, or warns that it is not. */
void checkpoint_link_output(struct checkpoint *checkpoint, const struct sink_needs *needs);

bool checkpoint_is_due(const struct checkpoint *checkpoint, int64_t generation);

/* First syncs the output to disk, so that the checkpoint is never ahead of it, and fails only if
 * that fails. A failure to save is reported at once, and the run goes on: the old file is intact,
 * and the disk may have room again by the next time. */
MUST_CHECK enum status checkpoint_save(struct checkpoint *checkpoint, struct pattern *pattern,
                                       struct error *err);

/* Fails if the latest save did. */
MUST_CHECK enum status checkpoint_outcome(const struct checkpoint *checkpoint, struct error *err);

#endif
