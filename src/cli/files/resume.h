/* How far the output of a run with several frames had got when its checkpoint was saved. The record
 * travels as a comment line, so the checkpoint stays an ordinary pattern file. */
#ifndef LIFE_CLI_FILES_RESUME_H
#define LIFE_CLI_FILES_RESUME_H

#include "cli/files/outfile.h"
#include "job/schedule.h"

struct resume_record {
    char format[16]; /* of the output; empty if there is no record */
    struct frames_written written;
    struct file_end end; /* of a single -o file, or zeros */
    struct sink_state state;
};

/* Adds the record as the pattern's last comment. */
MUST_CHECK enum status resume_record_attach(const struct resume_record *record,
                                            struct pattern *pattern, struct budget *budget,
                                            struct error *err);

/* Removes the record from the pattern's comments, and returns it; all zeros if there is none. */
struct resume_record resume_record_detach(struct pattern *pattern);

#endif
