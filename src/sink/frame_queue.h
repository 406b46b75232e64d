/* Pictures on their way out. Cells can be read by one thread only, but drawing is the small part
 * of the work: so a few pictures are drawn, then encoded side by side, then written in order.
 * The frames of a movie depend on each other, and go out one by one. */
#ifndef LIFE_SINK_FRAME_QUEUE_H
#define LIFE_SINK_FRAME_QUEUE_H

#include "base/pool.h"
#include "render/encode/picture_formats.h"
#include "sink/sink.h"

/* The owner sets the members up to `title`, and zeroes the rest. */
struct frames_batch {
    const struct picture_format *format;
    double fps;
    struct destination *destination;
    struct budget *budget;
    struct pool *pool;
    char title[PATTERN_NAME_SIZE];
    struct batch_slot *slots;
    size_t count, capacity;
    struct movie movie; /* it has a state while it is unfinished */
};

/* The picture to draw next. All up to a batch_release are of about the size of `camera`'s. */
MUST_CHECK enum status batch_next(struct frames_batch *batch, const struct camera *camera,
                                  struct picture **out, struct error *err);

/* Takes the picture just drawn, and flushes if the batch is then full. */
MUST_CHECK enum status batch_add(struct frames_batch *batch, struct frame_id frame,
                                 struct error *err);

/* Writes the waiting pictures, up to one that fails, or the end of the movie. */
MUST_CHECK enum status batch_finish(struct frames_batch *batch, struct error *err);

/* Frees all memory. The batch can be used again. */
void batch_release(struct frames_batch *batch);

#endif
