/* Messages on standard error. Control characters are escaped, so that a file's contents or name
 * cannot send commands to the terminal. */
#ifndef LIFE_CLI_TERMINAL_MESSAGE_H
#define LIFE_CLI_TERMINAL_MESSAGE_H

#include "base/error.h"

/* Prints "life: SOURCE:LINE:COLUMN: text", without the parts that are NULL or 0. */
void message_at(const char *source, struct location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define message(source, ...) message_at(source, (struct location){0, 0}, __VA_ARGS__)

/* Prints "life: warning: ...", unless the latest call printed the same. */
void message_warn_once(const char *warning);

/* Prints the error, unless `status` is STATUS_OK or STATUS_STOPPED. `source` may be NULL. */
void message_failure(const char *source, enum status status, const struct error *err);

/* Shows a status line that is erased by the next message, or by message_erase. */
void message_transient(const char *text);
void message_erase(void);

/* What one of the calls above would print. */
struct message {
    enum { MESSAGE_PLAIN, MESSAGE_ONCE, MESSAGE_TRANSIENT } kind;
    const char *source;
    struct location location;
    const char *text;
};

struct message_handler {
    void (*take)(void *context, const struct message *message);
    void *context;
};

/* Gives this thread's messages to `handler` instead of printing them, or prints them again if it is
 * NULL. Returns the handler before. Only the main thread may print. */
const struct message_handler *message_divert(const struct message_handler *handler);

/* Prints the message, even if this thread's are diverted. */
void message_print(const struct message *message);

/* Describes errno as a failure of the file `name`, or gives STATUS_STOPPED if a signal is the
 * cause. Leaves errno as it was. */
MUST_CHECK enum status fail_on_file(struct error *err, const char *name);

#endif
