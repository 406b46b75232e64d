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

void message_at(const char *source, struct location location, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    message_erase();
    fputs("life: ", stderr);
    if (source)
        print_location(source, location);
    print_escaped(text);
    fputc('\n', stderr);
}

void message_failure(const char *source, enum status status, const struct error *err)
{
    /* An I/O error names its own file, which need not be the source. */
    if (status != STATUS_OK && status != STATUS_STOPPED)
        message_at(status == STATUS_IO ? NULL : source, err->location, "%s", err->message);
}

void message_transient(const char *text)
{
    fprintf(stderr, "\r%s\033[K", text);
    fflush(stderr);
    transient_shown = *text != '\0';
}

void message_erase(void)
{
    if (transient_shown)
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
