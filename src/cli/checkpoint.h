/* The file of --checkpoint: an ordinary pattern file, replaced as the run goes on. */
#ifndef LIFE_CLI_CHECKPOINT_H
#define LIFE_CLI_CHECKPOINT_H

#include "cli/settings.h"

struct checkpoint {
    const struct run_settings *run;
    struct budget *budget;
    int64_t saved, tried; /* the generations in the file, and of the latest attempt */
    double due;           /* on the clock of seconds_now */
    enum status status;   /* of the latest attempt */
};

/* Refuses a name that cannot hold a checkpoint. */
MUST_CHECK enum status checkpoint_check_name(const char *path, struct error *err);

/* Saves the start, so that whatever stands in the way shows at once. Without --checkpoint, this
 * and the functions below do nothing. */
MUST_CHECK enum status checkpoint_start(struct checkpoint *checkpoint,
                                        const struct run_settings *run, struct budget *budget,
                                        const struct pattern *start, struct error *err);

bool checkpoint_is_due(const struct checkpoint *checkpoint, int64_t generation);

/* A failure is told at once and ends nothing: the file stays as it was, and the disk may have room
 * again by the next time. */
void checkpoint_save(struct checkpoint *checkpoint, const struct pattern *pattern);

/* Fails if the latest save did. */
MUST_CHECK enum status checkpoint_outcome(const struct checkpoint *checkpoint, struct error *err);

#endif
