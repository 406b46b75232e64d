/* A file or standard input, plain or gzipped, as bytes for the readers. */
#ifndef LIFE_CLI_FILES_INFILE_H
#define LIFE_CLI_FILES_INFILE_H

#include "base/input.h"

/* A zeroed infile counts as closed. */
struct infile {
    const char *path; /* NULL for standard input */
    int descriptor;
    struct gunzip *gunzip; /* NULL for plain data */
};

/* Connects `in` to `path`, or to standard input if that is NULL, and waits for the first bytes. On
 * failure there is nothing to close. */
MUST_CHECK enum status infile_open(struct infile *infile, const char *path, struct input *in,
                                   struct error *err);
void infile_close(struct infile *infile);

/* Work to do instead of waiting for input. `step` does some. If it fails, which it may only with
 * STATUS_STOPPED, so does the read. */
struct idle_work {
    enum status (*step)(void *context, bool *has_more);
    void *context;
};

/* For all files, until it is called with NULL. */
void infile_set_idle_work(const struct idle_work *work);

/* Call this after reading only part of the input. The checksum of gzip data is at its end, so this
 * decompresses and discards up to MAX_FILLER_BYTES more in order to reach it. It never waits for
 * input. */
MUST_CHECK enum status infile_check_rest(struct infile *infile, struct error *err);

#endif
