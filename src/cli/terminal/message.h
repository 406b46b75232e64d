/* Everything that goes to standard error. Control codes in a message are spelled out, so that no
 * file or file name can command the terminal. */
#ifndef LIFE_CLI_TERMINAL_MESSAGE_H
#define LIFE_CLI_TERMINAL_MESSAGE_H

#include "base/error.h"

/* One line: "life: SOURCE:LINE:COLUMN: text", less the parts that are NULL or 0. */
void message_at(const char *source, struct location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define message(source, ...) message_at(source, (struct location){0, 0}, __VA_ARGS__)

/* Tells of a failure, unless it is STATUS_OK or STATUS_STOPPED. `source` may be NULL. */
void message_failure(const char *source, enum status status, const struct error *err);

/* A line on the terminal that the next message, or message_erase, takes away again. */
void message_transient(const char *text);
void message_erase(void);

/* Describes errno as a failure of the file `name`, or gives STATUS_STOPPED if a signal is the
 * cause. Leaves errno as it was. */
MUST_CHECK enum status fail_on_file(struct error *err, const char *name);

#endif
