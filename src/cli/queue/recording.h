/* A job that runs ahead of its turn may not write or print, so what it would do is recorded, to be
 * played back later (playback.h). Any sink can be recorded: it is given the recorder as its
 * destination. A report is recorded as rows and not as bytes, since its header and the widths of
 * its columns depend on the jobs before. */
#ifndef LIFE_CLI_QUEUE_RECORDING_H
#define LIFE_CLI_QUEUE_RECORDING_H

#include <stdalign.h>

#include "cli/terminal/message.h"
#include "report/table.h"

enum event_kind {
    EVENT_MESSAGE,
    EVENT_BEGIN_JOB, /* router_begin_job */
    EVENT_OPEN,      /* the destination's `open` */
    EVENT_BYTES,
    EVENT_CLOSE,
    EVENT_COLUMNS, /* precedes a job's first row */
    EVENT_ROW,
    EVENT_END_JOB, /* router_end_job */
};

/* Holds copies of all that it points to, except what lasts as long as the job. */
struct event {
    struct event *next;
    enum event_kind kind;
    enum status status;    /* that a piece or the job ends with */
    struct frame_id frame; /* of a piece or row, or the job's last */
    uint64_t count;        /* of the job's frames, or of the items in `data` */
    union {
        struct message message;
        struct {
            struct table_options options;
            const char *title;
        } table; /* of EVENT_COLUMNS */
    };
    alignas(struct value) char data[]; /* bytes, columns or values, and then their texts */
};

enum { STATUS_LINE_SIZE = 160 };

struct recording {
    struct budget *budget;
    struct event *first, *last;
    size_t bytes;       /* that the events take */
    bool has_piece;     /* there has been an EVENT_OPEN */
    bool is_incomplete; /* the system had no memory for an event */
    bool has_status_line;
    char status_line[STATUS_LINE_SIZE]; /* the latest transient message */
};

/* Removes the first event, which the caller frees with budget_free. It is NULL if there is none. */
struct event *recording_take(struct recording *recording);
void recording_clear(struct recording *recording);

/* For a struct message_handler whose context is a recording. */
void recording_add_message(void *context, const struct message *message);

struct recorder {
    struct destination destination;
    struct recording *recording;
    /* Is called after each piece, row or buffer of output, and as the job advances. It may take the
     * events. */
    void (*has_recorded)(void *context);
    void *context;
    bool is_fresh; /* what the next `open` says */
    bool has_columns;
    struct output out;
};

/* The format for a table whose destination is a recorder. */
extern const struct table_format recorded_format;

/* Readies the recorder for a job. `is_fresh` says whether that will find its output empty. */
void recorder_start(struct recorder *recorder, struct recording *recording, bool is_fresh);

/* These stand for router_begin_job and router_end_job. */
void recorder_begin_job(struct recorder *recorder, struct frame_id last, uint64_t frames);
void recorder_end_job(struct recorder *recorder, enum status status);

#endif
