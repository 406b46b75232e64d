#include "sink/frame_queue.h"

#include <string.h>

enum {
    /* More than one, so that threads meet less often and uneven frames even out. */
    SLOTS_PER_THREAD = 4,
    MAX_BATCH_BYTES = 256 << 20,
    /* About what an encoder and its buffers take, whatever the picture. */
    SLOT_OVERHEAD = 512 << 10,
};

struct batch_slot {
    struct frame_id frame;
    struct picture picture;
    struct budget *budget;
    uint8_t *encoded;
    size_t length, capacity;
    enum status status;
    struct error error;
};

/* Most of the memory is left to the engine. */
static size_t slots_to_use(const struct frames_batch *batch, const struct camera *camera)
{
    const bool one_by_one = batch->format->movie || batch->destination->unbuffered;
    const size_t threads = one_by_one ? 1 : pool_threads(batch->pool);
    const size_t room = min_size(budget_left(batch->budget) / 8, MAX_BATCH_BYTES);
    const size_t slot_bytes = 2 * picture_bytes(camera) + SLOT_OVERHEAD;
    return threads == 1 ? 1 : max_size(1, min_size(threads * SLOTS_PER_THREAD, room / slot_bytes));
}

static enum status keep_bytes(void *target, const uint8_t *bytes, size_t count, struct error *err)
{
    struct batch_slot *slot = target;
    uint8_t *encoded =
        budget_reserve(slot->budget, slot->encoded, &slot->capacity, slot->length + count, 1, err);
    if (!encoded)
        return STATUS_LIMIT;
    memcpy(encoded + slot->length, bytes, count);
    slot->encoded = encoded;
    slot->length += count;
    return STATUS_OK;
}

static void encode_slot(void *context, size_t index)
{
    const struct frames_batch *batch = context;
    struct batch_slot *slot = &batch->slots[index];
    struct output out;
    output_init(&out, keep_bytes, slot);
    slot->budget = batch->budget;
    slot->length = 0;
    slot->status = batch->format->encode(&slot->picture, &out, batch->budget, &slot->error);
    if (slot->status == STATUS_OK)
        slot->status = output_flush(&out, &slot->error);
}

static enum status write_slot(const struct frames_batch *batch, const struct batch_slot *slot,
                              struct error *err)
{
    if (slot->status != STATUS_OK) {
        *err = slot->error;
        return slot->status;
    }
    struct destination *destination = batch->destination;
    struct output *out;
    bool fresh;
    TRY(destination->open(destination, slot->frame, &out, &fresh, err));
    if (!fresh && batch->format->separator)
        output_text(out, batch->format->separator);
    output_bytes(out, slot->encoded, slot->length);
    return destination->close(destination, output_check(out, err), err);
}

enum status batch_next(struct frames_batch *batch, const struct camera *camera,
                       struct picture **out, struct error *err)
{
    if (!batch->slots) {
        batch->capacity = slots_to_use(batch, camera);
        batch->slots = budget_alloc(batch->budget, batch->capacity, sizeof *batch->slots, err);
        if (!batch->slots)
            return STATUS_LIMIT;
    }
    *out = &batch->slots[batch->count].picture;
    return STATUS_OK;
}

static enum status flush(struct frames_batch *batch, struct error *err)
{
    const size_t count = batch->count;
    batch->count = 0;
    pool_run(batch->pool, count, encode_slot, batch);
    for (size_t i = 0; i < count; i++)
        TRY(write_slot(batch, &batch->slots[i], err));
    return STATUS_OK;
}

/* Adds `picture` unless it is NULL. */
static enum status encode_movie(struct frames_batch *batch, const struct picture *picture,
                                bool is_last, struct error *err)
{
    const struct movie_encoder *encoder = batch->format->movie;
    struct movie *movie = &batch->movie;
    if (!movie->state) {
        movie->fps = batch->fps;
        movie->budget = batch->budget;
        TRY(encoder->start(movie, picture, err));
    }
    if (picture)
        TRY(encoder->add(movie, picture, err));
    if (is_last && encoder->finish)
        TRY(encoder->finish(movie, err));
    return output_check(movie->out, err);
}

static enum status write_movie(struct frames_batch *batch, const struct picture *picture,
                               bool is_last, struct error *err)
{
    struct destination *destination = batch->destination;
    bool fresh;
    enum status status =
        destination->open(destination, batch->slots->frame, &batch->movie.out, &fresh, err);
    if (status == STATUS_OK)
        status = destination->close(destination, encode_movie(batch, picture, is_last, err), err);
    if (batch->movie.state && (is_last || status != STATUS_OK)) {
        batch->format->movie->release(&batch->movie);
        batch->movie.state = NULL;
    }
    return status;
}

enum status batch_add(struct frames_batch *batch, struct frame_id frame, struct error *err)
{
    batch->slots[batch->count].frame = frame;
    batch->slots[batch->count].picture.title = batch->title;
    if (batch->format->movie)
        return write_movie(batch, &batch->slots->picture, batch->destination->file_per_frame, err);
    return ++batch->count == batch->capacity ? flush(batch, err) : STATUS_OK;
}

enum status batch_finish(struct frames_batch *batch, struct error *err)
{
    return batch->movie.state ? write_movie(batch, NULL, true, err) : flush(batch, err);
}

void batch_release(struct frames_batch *batch)
{
    for (size_t i = 0; batch->slots && i < batch->capacity; i++) {
        picture_release(&batch->slots[i].picture);
        budget_free(batch->slots[i].encoded);
    }
    budget_free(batch->slots);
    batch->slots = NULL;
    batch->count = 0;
}
