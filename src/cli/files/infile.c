#include "cli/files/infile.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/system/signals.h"
#include "cli/terminal/message.h"
#include "format/gunzip.h"
#include "format/limits.h"

enum { NO_WAIT = 0, WAIT_FOR_EVER = -1 };

static const struct idle_work *idle_work;

void infile_set_idle_work(const struct idle_work *work)
{
    idle_work = work;
}

static bool is_readable(const struct infile *infile, int milliseconds)
{
    return poll(&(struct pollfd){.fd = infile->descriptor, .events = POLLIN}, 1, milliseconds) > 0;
}

static enum status read_bytes(void *source, uint8_t *bytes, size_t capacity, size_t *count,
                              struct error *err)
{
    const struct infile *infile = source;
    for (bool has_more = idle_work; has_more && !is_readable(infile, NO_WAIT);)
        TRY(idle_work->step(idle_work->context, &has_more));
    ssize_t got;
    /* Another program that shares a pipe may have made it non-blocking. */
    do {
        if (signals_caught())
            return STATUS_STOPPED;
        got = read(infile->descriptor, bytes, capacity);
    } while (got < 0 && errno == EAGAIN && is_readable(infile, WAIT_FOR_EVER));
    if (got < 0)
        return fail_on_file(err, infile->path ? infile->path : "standard input");
    *count = (size_t)got;
    return STATUS_OK;
}

enum status infile_open(struct infile *infile, const char *path, struct input *in,
                        struct error *err)
{
    /* Opening a named pipe waits for its writer. */
    struct stat about;
    if (idle_work && path && stat(path, &about) == 0 && S_ISFIFO(about.st_mode))
        for (bool has_more = true; has_more;)
            TRY(idle_work->step(idle_work->context, &has_more));
    const int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (descriptor < 0)
        return fail_on_file(err, path);
    *infile = (struct infile){.path = path, .descriptor = descriptor};
    input_init(in, read_bytes, infile);
    const enum status status = gunzip_attach(&infile->gunzip, in, err);
    if (status != STATUS_OK)
        infile_close(infile);
    return status;
}

void infile_close(struct infile *infile)
{
    gunzip_free(infile->gunzip);
    if (infile->path)
        close(infile->descriptor);
    *infile = (struct infile){0};
}

enum status infile_check_rest(struct infile *infile, struct error *err)
{
    if (!infile->gunzip)
        return STATUS_OK;
    uint8_t discarded[INPUT_BUFFER_SIZE];
    for (size_t total = 0, count; total < MAX_FILLER_BYTES; total += count) {
        if (gunzip_has_ended(infile->gunzip) ||
            (gunzip_needs_input(infile->gunzip) && !is_readable(infile, NO_WAIT)))
            break;
        TRY(gunzip_step(infile->gunzip, discarded, sizeof discarded, &count, err));
    }
    return STATUS_OK;
}
