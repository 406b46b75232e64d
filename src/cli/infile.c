#include "cli/infile.h"

#include <string.h>
#include <unistd.h>

#include "cli/message.h"
#include "cli/signals.h"

static enum status read_file(void *source, uint8_t *bytes, size_t capacity, size_t *count,
                             struct error *err)
{
    const struct infile *infile = source;
    if (signals_caught())
        return STATUS_STOPPED;
    const int got = gzread(infile->file, bytes, (unsigned)capacity);
    int problem;
    gzerror(infile->file, &problem);
    switch (problem) {
    case Z_OK:
        *count = (size_t)got;
        return STATUS_OK;
    case Z_ERRNO:
        return fail_on_file(err, infile->path);
    case Z_MEM_ERROR:
        return fail_out_of_memory(err);
    case Z_BUF_ERROR:
        return fail(err, STATUS_BAD_INPUT, "the gzip data ends early: the file was cut");
    default:
        return fail(err, STATUS_BAD_INPUT, "the gzip data is damaged");
    }
}

/* Not through gzread, which would wait on a pipe until its buffer is full. */
static enum status read_standard_input(void *source, uint8_t *bytes, size_t capacity, size_t *count,
                                       struct error *err)
{
    (void)source;
    if (signals_caught())
        return STATUS_STOPPED;
    const ssize_t got = read(STDIN_FILENO, bytes, capacity);
    if (got < 0)
        return fail_on_file(err, "standard input");
    *count = (size_t)got;
    return STATUS_OK;
}

static enum status refuse_gzip(struct input *in, struct error *err)
{
    static const uint8_t magic[] = {0x1f, 0x8b};
    TRY(input_fill(in, sizeof magic, err));
    if (input_available(in) >= sizeof magic && memcmp(in->next, magic, sizeof magic) == 0)
        return fail(err, STATUS_BAD_INPUT,
                    "this is gzip data; pipe it through zcat, or name the file");
    return STATUS_OK;
}

enum status infile_open(struct infile *infile, const char *path, struct input *in,
                        struct error *err)
{
    *infile = (struct infile){.path = path};
    input_init(in, path ? read_file : read_standard_input, infile);
    if (!path)
        return refuse_gzip(in, err);
    infile->file = gzopen(path, "rbe");
    return infile->file ? STATUS_OK : fail_on_file(err, path);
}

void infile_close(struct infile *infile)
{
    if (infile->file)
        gzclose(infile->file);
}
