#include "sink/frame_queue.h"

#include <string.h>

#include "base/array.h"

enum {
    /* A slot holds one queued picture and its encoded bytes. With several for each thread, threads
     * synchronise less often, and a slow picture delays the others less. */
    SLOTS_PER_THREAD = 4,
    MAX_QUEUE_BYTES = 256 << 20,
    /* About what an encoder and its buffers take, whatever the picture. */
    SLOT_OVERHEAD = 512 << 10,
};

struct queued_frame {
    struct frame_id frame;
    struct picture picture;
    struct budget *budget;
    uint8_t *encoded;
    size_t length, capacity;
    enum status status;
    struct error error;
};

/* The queue may take an eighth of the free memory, which leaves the rest to the engine. */
static size_t slots_to_use(const struct frame_queue *queue, const struct camera *camera)
{
    const bool one_by_one = queue->format->movie || queue->destination->unbuffered;
    const size_t threads = one_by_one ? 1 : pool_threads(queue->pool);
    const size_t room = min_size(budget_left(queue->budget) / 8, MAX_QUEUE_BYTES);
    const size_t slot_bytes = 2 * picture_bytes(camera, DEPTH_BYTE) + SLOT_OVERHEAD;
    return threads == 1 ? 1 : max_size(1, min_size(threads * SLOTS_PER_THREAD, room / slot_bytes));
}

static enum status append_encoded(void *target, const uint8_t *bytes, size_t count,
                                  struct error *err)
{
    struct queued_frame *slot = target;
    TRY(ARRAY_RESERVE(slot->budget, slot->encoded, slot->capacity, slot->length + count, err));
    memcpy(slot->encoded + slot->length, bytes, count);
    slot->length += count;
    return STATUS_OK;
}

static void encode_slot(void *context, size_t index)
{
    const struct frame_queue *queue = context;
    struct queued_frame *slot = &queue->slots[index];
    struct output out;
    output_init(&out, append_encoded, slot);
    slot->budget = queue->budget;
    slot->length = 0;
    slot->status = queue->format->encode(&slot->picture, &out, queue->budget, &slot->error);
    if (slot->status == STATUS_OK)
        slot->status = output_flush(&out, &slot->error);
}

static enum status write_slot(const struct frame_queue *queue, const struct queued_frame *slot,
                              struct error *err)
{
    if (slot->status != STATUS_OK) {
        *err = slot->error;
        return slot->status;
    }
    struct destination *destination = queue->destination;
    struct output *out;
    bool fresh;
    TRY(destination->open(destination, slot->frame, &out, &fresh, err));
    if (!fresh && queue->format->separator)
        output_text(out, queue->format->separator);
    output_bytes(out, slot->encoded, slot->length);
    return destination->close(destination, output_check(out, err), err);
}

enum status frame_queue_next(struct frame_queue *queue, const struct camera *camera,
                             struct picture **out, struct error *err)
{
    if (!queue->slots) {
        queue->capacity = slots_to_use(queue, camera);
        queue->slots = budget_alloc(queue->budget, queue->capacity, sizeof *queue->slots, err);
        if (!queue->slots)
            return STATUS_LIMIT;
    }
    *out = &queue->slots[queue->count].picture;
    return STATUS_OK;
}

static enum status flush(struct frame_queue *queue, struct error *err)
{
    const size_t count = queue->count;
    queue->count = 0;
    pool_run(queue->pool, count, encode_slot, queue);
    for (size_t i = 0; i < count; i++)
        TRY(write_slot(queue, &queue->slots[i], err));
    return STATUS_OK;
}

/* Starts the movie if need be, adds `picture` unless it is NULL, and finishes if `is_last`. */
static enum status encode_movie(struct frame_queue *queue, const struct picture *picture,
                                bool is_last, struct error *err)
{
    const struct movie_encoder *encoder = queue->format->movie;
    struct movie *movie = &queue->movie;
    if (!movie->state) {
        movie->fps = queue->fps;
        movie->budget = queue->budget;
        TRY(encoder->start(movie, picture, err));
    }
    if (picture)
        TRY(encoder->add(movie, picture, err));
    if (is_last && encoder->finish)
        TRY(encoder->finish(movie, err));
    return output_check(movie->out, err);
}

static enum status write_movie(struct frame_queue *queue, const struct picture *picture,
                               bool is_last, struct error *err)
{
    struct destination *destination = queue->destination;
    bool fresh;
    enum status status =
        destination->open(destination, queue->slots->frame, &queue->movie.out, &fresh, err);
    if (status == STATUS_OK)
        status = destination->close(destination, encode_movie(queue, picture, is_last, err), err);
    if (queue->movie.state && (is_last || status != STATUS_OK)) {
        queue->format->movie->release(&queue->movie);
        queue->movie.state = NULL;
    }
    return status;
}

enum status frame_queue_add(struct frame_queue *queue, struct frame_id frame, struct error *err)
{
    queue->slots[queue->count].frame = frame;
    queue->slots[queue->count].picture.title = queue->title;
    if (queue->format->movie)
        return write_movie(queue, &queue->slots->picture, queue->destination->file_per_frame, err);
    return ++queue->count == queue->capacity ? flush(queue, err) : STATUS_OK;
}

enum status frame_queue_finish(struct frame_queue *queue, struct error *err)
{
    return queue->movie.state ? write_movie(queue, NULL, true, err) : flush(queue, err);
}

void frame_queue_release(struct frame_queue *queue)
{
    for (size_t i = 0; queue->slots && i < queue->capacity; i++) {
        budget_free(queue->slots[i].picture.samples);
        budget_free(queue->slots[i].encoded);
    }
    budget_free(queue->slots);
    queue->slots = NULL;
    queue->count = 0;
}
