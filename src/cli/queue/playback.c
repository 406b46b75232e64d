#include "cli/queue/playback.h"

#include <stdio.h>
#include <string.h>

/* If the number of columns is unchanged, so are the columns. The old ones then stay, because the
 * header has set their widths. */
static void take_columns(struct playback *playback, struct event **event)
{
    struct table *table = &playback->table;
    snprintf(table->title, sizeof table->title, "%s", (*event)->table.title);
    if (table->column_count == (*event)->count)
        return;
    table->options = (*event)->table.options;
    table->options.budget = playback->budget;
    table->options.format = playback->router->format->table;
    table->options.destination = &playback->router->destination;
    table->column_count = (*event)->count;
    memcpy(table->columns, (*event)->data, table->column_count * sizeof(struct column));
    struct event *replaced = playback->columns;
    playback->columns = *event;
    *event = replaced;
}

/* The router returns any failure that it is `told` of, but writes a message only for its own. This
 * keeps only the router's own. */
static enum status own_failure(enum status told, enum status status, const struct error *err)
{
    return status != told || *err->message ? status : STATUS_OK;
}

static struct frame_id renumbered(struct playback *playback, struct frame_id frame)
{
    if (frame.labels) {
        playback->labels = *frame.labels;
        playback->labels.index -= playback->dropped;
        frame.labels = &playback->labels;
    }
    return frame;
}

static enum status end_output(struct playback *playback, enum status status, struct error *err)
{
    playback->is_under_way = false;
    return router_end_job(playback->router, table_end_job(&playback->table, status, err), err);
}

/* The caller frees *taken, which this may have replaced by another event or by NULL. */
static enum status play(struct playback *playback, struct event **taken, struct error *err)
{
    const struct event *event = *taken;
    struct router *router = playback->router;
    struct destination *destination = &router->destination;
    const struct frame_id frame = renumbered(playback, event->frame);
    bool fresh;
    *err->message = '\0';
    switch (event->kind) {
    case EVENT_MESSAGE:
        message_print(&event->message);
        break;
    case EVENT_BEGIN_JOB:
        TRY(router_begin_job(router, frame, event->count, err));
        playback->is_under_way = true;
        break;
    case EVENT_OPEN:
        playback->has_opened = true;
        return destination->open(destination, frame, &playback->out, &fresh, err);
    case EVENT_BYTES:
        output_bytes(playback->out, event->data, event->count);
        return output_check(playback->out, err);
    case EVENT_CLOSE:
        return own_failure(event->status, destination->close(destination, event->status, err), err);
    case EVENT_COLUMNS:
        take_columns(playback, taken);
        break;
    case EVENT_ROW:
        return table_write_row(&playback->table, frame,
                               event->count > 0 ? (const void *)event->data : NULL, err);
    case EVENT_END_JOB:
        return own_failure(event->status, end_output(playback, event->status, err), err);
    }
    return STATUS_OK;
}

void playback_show_status(struct recording *recording)
{
    if (recording->has_status_line)
        message_print(&(struct message){MESSAGE_TRANSIENT, .text = recording->status_line});
    recording->has_status_line = false;
}

void playback_play(struct playback *playback, struct recording *recording)
{
    const struct message_handler *before = message_divert(NULL);
    for (struct event *event; (event = recording_take(recording)); budget_free(event)) {
        if (playback->to_skip > 0 && event->kind != EVENT_END_JOB)
            playback->to_skip--;
        else if (playback->status == STATUS_OK)
            playback->status = play(playback, &event, &playback->error);
        playback->played++;
    }
    if (recording->is_incomplete && playback->status == STATUS_OK)
        playback->status = fail_out_of_memory(&playback->error);
    playback_show_status(recording);
    message_divert(before);
}

void playback_begin_job(struct playback *playback, uint64_t dropped)
{
    playback->dropped = dropped;
    playback->is_under_way = playback->has_opened = false;
    playback->played = playback->to_skip = 0;
}

void playback_restart_job(struct playback *playback)
{
    playback->to_skip = playback->played;
    playback->played = 0;
}

enum status playback_end_job(struct playback *playback, enum status status, struct error *err)
{
    if (playback->status != STATUS_OK) {
        status = playback->status;
        *err = playback->error;
    }
    if (playback->is_under_way)
        status = end_output(playback, status, err);
    playback->status = STATUS_OK;
    return status;
}

void playback_release(struct playback *playback)
{
    budget_free(playback->columns);
}
