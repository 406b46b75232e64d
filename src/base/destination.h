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

/* Where bytes go; the command line implements it. A sink brackets every result with open and
 * close. Under a template each gets its own file; otherwise they follow each other in one stream,
 * which gets its final name only when the process has finished with it. */
struct destination {
    /* *fresh says that nothing has been written to this stream yet. */
    enum status (*open)(struct destination *destination, struct frame_id frame, struct output **out,
                        bool *fresh, struct error *err);
    /* `status` is that of writing the result; a file with a failed result is discarded. Returns
     * `status`, or else the failure to close. */
    enum status (*close)(struct destination *destination, enum status status, struct error *err);
    bool file_per_frame; /* every open is fresh */
    bool unbuffered;     /* each result must have left when its frame is done: hold none back */
};

#endif
