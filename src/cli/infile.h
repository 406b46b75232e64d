/* A file, plain or gzipped, or standard input, as bytes for the readers. */
#ifndef LIFE_CLI_INFILE_H
#define LIFE_CLI_INFILE_H

#include <zlib.h>

#include "base/input.h"

struct infile {
    const char *path;
    gzFile file; /* NULL for standard input */
};

/* Connects `in` to `path`, or to standard input if that is NULL. On failure there is nothing to
 * close. */
MUST_CHECK enum status infile_open(struct infile *infile, const char *path, struct input *in,
                                   struct error *err);
void infile_close(struct infile *infile);

#endif
