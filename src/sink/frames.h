/* The sink that turns frames into pictures. */
#ifndef LIFE_SINK_FRAMES_H
#define LIFE_SINK_FRAMES_H

#include "base/pool.h"
#include "render/encode/picture_formats.h"
#include "sink/sink.h"

/* All zeros asks for the defaults. Pictures that are too large are refused by the sink. */
struct picture_options {
    struct camera_options camera;
    struct style style;
    const char *label;                             /* the template of the caption, or NULL */
    void (*warn)(void *context, const char *text); /* may be NULL; the context is NULL */
    double fps;                                    /* must be set for a movie */
};

/* The sink copies `options` and borrows the rest. It may hold frames back until the job's `end`,
 * and uses `pool`, which may be NULL, only during its own calls. On failure *out is NULL. */
MUST_CHECK enum status frames_sink_new(struct sink **out, const struct picture_format *format,
                                       const struct picture_options *options,
                                       struct destination *destination, struct budget *budget,
                                       struct pool *pool, struct error *err);

/* Changes the size of later frames. It must not be used for a movie. */
MUST_CHECK enum status frames_sink_resize(struct sink *sink, struct size size, struct error *err);

#endif
