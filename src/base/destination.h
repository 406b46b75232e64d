/* Where the results of a run are written. */
#ifndef LIFE_BASE_DESTINATION_H
#define LIFE_BASE_DESTINATION_H

#include "base/output.h"

#define NO_JOB_INDEX UINT64_MAX

/* What tells a job from the others, for --with and %i. A text is NULL if the job has none. */
struct job_labels {
    uint64_t index; /* 0, 1, 2, ... among all the jobs; or NO_JOB_INDEX */
    const char *name, *rule, *density, *seed, *symmetry;
};

/* Identifies a frame. An output name that is a template, such as frame%d.png, is filled in from
 * these members. */
struct frame_id {
    const char *source; /* as the user named it */
    uint64_t index;     /* 0, 1, 2, ... within the job */
    int64_t generation;
    const struct job_labels *labels; /* or NULL */
};

struct chart;

/* The interface through which sinks get their output streams. A sink calls `open` before each piece
 * of output, such as a pattern, picture or row, and `close` after it. If the output name is a
 * template, it chooses the file for each piece. Otherwise all go to one stream. A file gets its
 * final name only when it is complete. */
struct destination {
    /* Sets *fresh if nothing has been written to this stream yet. */
    enum status (*open)(struct destination *destination, struct frame_id frame, struct output **out,
                        bool *fresh, struct error *err);
    /* `status` says whether the piece was written; if not, its file is discarded. Returns `status`
     * if that is a failure, and otherwise the status of closing. */
    enum status (*close)(struct destination *destination, enum status status, struct error *err);
    bool file_per_frame; /* every `open` starts a new file */
    bool unbuffered;     /* a sink must write each piece at once, not with a later frame */
    /* The first call, which must precede all other output, starts the open stream with these bytes.
     * A later one replaces them with as many others, or sets *done to false if it cannot. */
    enum status (*set_header)(struct destination *destination, const uint8_t *bytes, size_t count,
                              bool *done, struct error *err);
    /* Collects the jobs of a chart, which the destination draws when the open stream ends. */
    struct chart *chart;
};

#endif
