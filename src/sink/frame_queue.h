/* Encodes pictures in parallel. Only one thread can read the cells, but drawing is the small part
 * of the work. So a few pictures are drawn, then encoded on all threads, then written in order. The
 * frames of a movie depend on each other, and are encoded and written one by one. */
#ifndef LIFE_SINK_FRAME_QUEUE_H
#define LIFE_SINK_FRAME_QUEUE_H

#include "base/pool.h"
#include "render/encode/picture_formats.h"
#include "sink/sink.h"

/* The owner sets the members up to and including `title`, and zeroes the rest. */
struct frame_queue {
    const struct picture_format *format;
    double fps;
    struct destination *destination;
    struct budget *budget;
    struct pool *pool;
    char title[PATTERN_NAME_SIZE];
    struct queued_frame *slots;
    size_t count, capacity;
    struct movie movie; /* its `state` is set while a movie is unfinished */
};

/* Gives the picture to draw next. The first call chooses the length of the queue from the size of
 * `camera`'s pictures, so later ones should be of about that size. */
MUST_CHECK enum status frame_queue_next(struct frame_queue *queue, const struct camera *camera,
                                        struct picture **out, struct error *err);

/* Adds the picture just drawn. If the queue is then full, encodes and writes all its pictures. */
MUST_CHECK enum status frame_queue_add(struct frame_queue *queue, struct frame_id frame,
                                       struct error *err);

/* Writes the waiting pictures, stopping at the first failure, or finishes the movie. */
MUST_CHECK enum status frame_queue_finish(struct frame_queue *queue, struct error *err);

/* Frees all memory. The queue can be used again. */
void frame_queue_release(struct frame_queue *queue);

#endif
