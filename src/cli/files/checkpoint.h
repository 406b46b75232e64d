/* The file of --checkpoint: an ordinary pattern file, replaced as the run goes on. */
#ifndef LIFE_CLI_FILES_CHECKPOINT_H
#define LIFE_CLI_FILES_CHECKPOINT_H

#include "cli/files/resume.h"
#include "cli/options/settings.h"

struct target;

struct checkpoint {
    const struct run_settings *run;
    struct budget *budget;
    int64_t saved, tried;        /* the generations in the file, and of the latest attempt */
    double due;                  /* on the clock of seconds_now */
    enum status status;          /* of the latest attempt */
    struct resume_record record; /* the job keeps its frames up to date */
    int64_t frames_tried;
    /* If there is a record, the job sets these once the sink has begun. */
    struct sink *sink;
    struct target *target;
};

/* Refuses a name that cannot hold a checkpoint. */
MUST_CHECK enum status checkpoint_check_name(const char *path, struct error *err);

/* `checkpoint` is zeroed but for its record. Saves the start, so that whatever stands in the way
 * shows at once. Without --checkpoint, this and the functions below do nothing. */
MUST_CHECK enum status checkpoint_start(struct checkpoint *checkpoint,
                                        const struct run_settings *run, struct budget *budget,
                                        struct pattern *start, struct error *err);

bool checkpoint_is_due(const struct checkpoint *checkpoint, int64_t generation);

/* First makes sure of the output, so that the checkpoint is never ahead of it, and fails only if
 * that does. A failure to save is told at once and ends nothing: the file stays as it was, and the
 * disk may have room again by the next time. */
MUST_CHECK enum status checkpoint_save(struct checkpoint *checkpoint, struct pattern *pattern,
                                       struct error *err);

/* Fails if the latest save did. */
MUST_CHECK enum status checkpoint_outcome(const struct checkpoint *checkpoint, struct error *err);

#endif
