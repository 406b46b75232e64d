/* Where the results of a run are written. */
#ifndef LIFE_BASE_DESTINATION_H
#define LIFE_BASE_DESTINATION_H

#include "base/output.h"

/* What an output name's template can refer to. */
struct frame_id {
    const char *source; /* as the user named it */
    uint64_t index;     /* 0, 1, 2, ... within the job */
    int64_t generation;
};

/* The interface through which sinks get their output streams. A sink calls `open` before each
 * result and `close` after it. If the output name is a template, each result gets its own file.
 * Otherwise all go to one stream, which is renamed to its final name only when it is complete. */
struct destination {
    /* Sets *fresh if nothing has been written to this stream yet. */
    enum status (*open)(struct destination *destination, struct frame_id frame, struct output **out,
                        bool *fresh, struct error *err);
    /* `status` is that of writing the result; a file with a failed result is discarded. Returns
     * `status`, or else the failure to close. */
    enum status (*close)(struct destination *destination, enum status status, struct error *err);
    bool file_per_frame; /* every `open` starts a new file */
    bool unbuffered;     /* a sink must write each result at once, not with a later frame */
};

#endif
