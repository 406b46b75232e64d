#include "cli/queue/recording.h"

#include <stdio.h>
#include <string.h>

/* Adds a copy of `event` with room for `size` bytes of data. On failure it returns NULL. */
static struct event *add(struct recording *recording, struct event event, size_t size)
{
    struct error ignored;
    struct event *added = recording->is_incomplete
                              ? NULL
                              : budget_alloc(recording->budget, 1, sizeof event + size, &ignored);
    if (!added) {
        recording->is_incomplete = true;
        return NULL;
    }
    *added = event;
    *(recording->first ? &recording->last->next : &recording->first) = added;
    recording->last = added;
    recording->bytes += budget_size(added);
    return added;
}

struct event *recording_take(struct recording *recording)
{
    struct event *event = recording->first;
    if (event) {
        recording->first = event->next;
        recording->bytes -= budget_size(event);
    }
    return event;
}

void recording_clear(struct recording *recording)
{
    while (recording->first)
        budget_free(recording_take(recording));
    recording->has_piece = recording->is_incomplete = recording->has_status_line = false;
}

/* Returns a copy of `text` at *room, and advances *room past it. */
static const char *keep_text(char **room, const char *text)
{
    const char *copy = *room;
    *room = stpcpy(*room, text) + 1;
    return copy;
}

void recording_add_message(void *context, const struct message *message)
{
    struct recording *recording = context;
    if (message->kind == MESSAGE_TRANSIENT) {
        snprintf(recording->status_line, sizeof recording->status_line, "%s", message->text);
        recording->has_status_line = true;
        return;
    }
    const size_t size = strlen(message->text) + 1;
    struct event *event =
        add(recording, (struct event){.kind = EVENT_MESSAGE, .message = *message}, size);
    if (event)
        event->message.text = memcpy(event->data, message->text, size);
}

static enum status record_bytes(void *target, const uint8_t *bytes, size_t count, struct error *err)
{
    (void)err;
    const struct recorder *recorder = target;
    for (size_t done = 0; done < count; done += OUTPUT_BUFFER_SIZE) {
        const size_t size = min_size(count - done, OUTPUT_BUFFER_SIZE);
        struct event *event =
            add(recorder->recording, (struct event){.kind = EVENT_BYTES, .count = size}, size);
        if (event)
            memcpy(event->data, bytes + done, size);
        recorder->has_recorded(recorder->context);
    }
    return STATUS_OK;
}

static enum status open_piece(struct destination *destination, struct frame_id frame,
                              struct output **out, bool *fresh, struct error *err)
{
    (void)err;
    struct recorder *recorder = (struct recorder *)destination;
    add(recorder->recording, (struct event){.kind = EVENT_OPEN, .frame = frame}, 0);
    recorder->recording->has_piece = true;
    *out = &recorder->out;
    *fresh = recorder->is_fresh;
    recorder->is_fresh = destination->file_per_frame;
    return STATUS_OK;
}

static enum status close_piece(struct destination *destination, enum status status,
                               struct error *err)
{
    struct recorder *recorder = (struct recorder *)destination;
    TRY(output_flush(&recorder->out, err));
    add(recorder->recording, (struct event){.kind = EVENT_CLOSE, .status = status}, 0);
    recorder->has_recorded(recorder->context);
    return status;
}

static void record_columns(struct recording *recording, const struct table *table)
{
    const size_t count = table->column_count, size = count * sizeof(struct column);
    size_t text_size = strlen(table->title) + 1;
    for (size_t i = 0; i < count; i++)
        text_size += strlen(table->columns[i].name) + 1;
    struct event *event =
        add(recording,
            (struct event){
                .kind = EVENT_COLUMNS, .count = count, .table = {table->options, table->title}},
            size + text_size);
    if (!event)
        return;
    struct column *columns = memcpy(event->data, table->columns, size);
    char *room = event->data + size;
    event->table.title = keep_text(&room, table->title);
    for (size_t i = 0; i < count; i++)
        columns[i].name = keep_text(&room, table->columns[i].name);
}

static bool has_text(const struct column *column, const struct value *value)
{
    return (column->type != COLUMN_NUMBER || value->is_spelled) && !value->missing;
}

/* Leaves out the labels, which table_write_row adds again in playback. */
static void record_values(struct recording *recording, const struct table *table,
                          const struct value *row)
{
    const size_t labels = table->options.labels.count;
    const size_t count = row ? table->column_count - labels : 0, size = count * sizeof *row;
    size_t text_size = 0;
    for (size_t i = 0; i < count; i++)
        if (has_text(&table->columns[labels + i], &row[labels + i]))
            text_size += strlen(row[labels + i].text) + 1;
    struct event *event =
        add(recording, (struct event){.kind = EVENT_ROW, .frame = table->frame, .count = count},
            size + text_size);
    if (!event || !row)
        return;
    struct value *copies = memcpy(event->data, row + labels, size);
    char *room = event->data + size;
    for (size_t i = 0; i < count; i++)
        if (has_text(&table->columns[labels + i], &row[labels + i]))
            copies[i].text = keep_text(&room, row[labels + i].text);
}

static enum status record_row(struct table *table, const struct value *values, struct error *err)
{
    (void)err;
    struct recorder *recorder = (struct recorder *)table->options.destination;
    if (!recorder->has_columns)
        record_columns(recorder->recording, table);
    recorder->has_columns = true;
    record_values(recorder->recording, table, values);
    recorder->has_recorded(recorder->context);
    return STATUS_OK;
}

const struct table_format recorded_format = {.collect = record_row};

void recorder_start(struct recorder *recorder, struct recording *recording, bool is_fresh)
{
    recorder->destination.open = open_piece;
    recorder->destination.close = close_piece;
    recorder->recording = recording;
    recorder->is_fresh = is_fresh;
    recorder->has_columns = false;
    output_init(&recorder->out, record_bytes, recorder);
}

void recorder_begin_job(struct recorder *recorder, struct frame_id last, uint64_t frames)
{
    add(recorder->recording,
        (struct event){.kind = EVENT_BEGIN_JOB, .frame = last, .count = frames}, 0);
    recorder->has_recorded(recorder->context);
}

void recorder_end_job(struct recorder *recorder, enum status status)
{
    add(recorder->recording, (struct event){.kind = EVENT_END_JOB, .status = status}, 0);
}
