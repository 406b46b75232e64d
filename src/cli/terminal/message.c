#include "cli/terminal/message.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/system/signals.h"

enum { TEXT_SIZE = 1024 };

static bool transient_shown;
static char said_once[TEXT_SIZE];
static _Thread_local const struct message_handler *diversion;

/* Prints printable UTF-8 as it is, and any other byte as \xNN. */
static void print_escaped(const char *text)
{
    while (*text) {
        const size_t length = text_printable_length(text);
        fwrite(text, 1, length, stderr);
        text += length;
        if (length == 0)
            fprintf(stderr, "\\x%02x", (unsigned char)*text++);
    }
}

static void print_location(const char *source, struct location location)
{
    print_escaped(source);
    if (location.line > 0)
        fprintf(stderr, ":%" PRIu64, location.line);
    if (location.line > 0 && location.column > 0)
        fprintf(stderr, ":%" PRIu64, location.column);
    fputs(": ", stderr);
}

static void print_transient(const char *text)
{
    if (!*text && !transient_shown)
        return;
    fprintf(stderr, "\r%s\033[K", text);
    fflush(stderr);
    transient_shown = *text != '\0';
}

void message_print(const struct message *message)
{
    if (message->kind == MESSAGE_TRANSIENT) {
        print_transient(message->text);
        return;
    }
    if (message->kind == MESSAGE_ONCE) {
        if (strcmp(message->text, said_once) == 0)
            return;
        snprintf(said_once, sizeof said_once, "%s", message->text);
    }
    print_transient("");
    fputs("life: ", stderr);
    if (message->source)
        print_location(message->source, message->location);
    print_escaped(message->text);
    fputc('\n', stderr);
}

const struct message_handler *message_divert(const struct message_handler *handler)
{
    const struct message_handler *before = diversion;
    diversion = handler;
    return before;
}

static void deliver(struct message message)
{
    if (diversion)
        diversion->take(diversion->context, &message);
    else
        message_print(&message);
}

void message_at(const char *source, struct location location, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    deliver((struct message){MESSAGE_PLAIN, source, location, text});
}

void message_warn_once(const char *warning)
{
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "warning: %s", warning);
    deliver((struct message){MESSAGE_ONCE, .text = text});
}

void message_failure(const char *source, enum status status, const struct error *err)
{
    /* An I/O error names its own file, which need not be the source. */
    if (status != STATUS_OK && status != STATUS_STOPPED)
        message_at(status == STATUS_IO ? NULL : source, err->location, "%s", err->message);
}

void message_transient(const char *text)
{
    deliver((struct message){MESSAGE_TRANSIENT, .text = text});
}

void message_erase(void)
{
    message_transient("");
}

enum status fail_on_file(struct error *err, const char *name)
{
    if (signals_caught() && (errno == EINTR || errno == EPIPE))
        return STATUS_STOPPED;
    const int cause = errno;
    const enum status status = cause == ENOMEM
                                   ? fail_out_of_memory(err)
                                   : fail(err, STATUS_IO, "%.400s: %s", name, strerror(cause));
    errno = cause;
    return status;
}
