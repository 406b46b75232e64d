/* One stream of output. A regular file is written under a temporary name and renamed when it is
 * whole; devices, pipes and standard output are written directly. */
#ifndef LIFE_CLI_FILES_OUTFILE_H
#define LIFE_CLI_FILES_OUTFILE_H

#include <sys/types.h>
#include <zlib.h>

#include "base/output.h"
#include "cli/files/ffmpeg.h"
#include "cli/files/path.h"

struct outfile {
    const char *name; /* for messages */
    int descriptor;
    gzFile compressor; /* or NULL */
    struct ffmpeg ffmpeg;
    bool direct; /* a device, a pipe or standard output, which needs no temporary name */
    /* Whether the output is a terminal, and whether outfile_open_durable opened it. */
    bool terminal, durable;
    bool anonymous; /* opened with O_TMPFILE, and not yet linked to a name */
    bool has_header;
    off_t header_offset; /* if it has a header: where that is, or -1 if it cannot be replaced */
    /* The length that a failure truncates the file to, or -1 until the file has its final name. */
    off_t committed;
    char temporary[PATH_MAX], final[PATH_MAX]; /* unless direct */
    struct output output;
};

/* The end of a file at some moment. */
struct file_end {
    int64_t length;
    int64_t crc; /* of the last bytes, to detect that the file was replaced */
};

/* `path` must outlive the file; NULL is standard output. A name that ends in .gz is compressed.
 * On failure there is nothing to close, and errno tells the cause of STATUS_IO. */
MUST_CHECK enum status outfile_open(struct outfile *file, const char *path, struct error *err);

/* Like outfile_open, for a regular file that must survive a crash. It is synced to disk before it
 * replaces the old file. Where O_TMPFILE works, a process that is killed while writing leaves no
 * temporary file. */
MUST_CHECK enum status outfile_open_durable(struct outfile *file, const char *path,
                                            struct error *err);

/* Appends to the file, or makes it. If the file goes on past `end`, that part is dropped first. */
MUST_CHECK enum status outfile_open_to_append(struct outfile *file, const char *path,
                                              struct file_end end, struct error *err);

/* Starts ffmpeg. From now on the caller writes y4m, and the file gets the encoded video. */
MUST_CHECK enum status outfile_use_ffmpeg(struct outfile *file, enum container container,
                                          struct error *err);

/* Implements set_header of struct destination. `count` is at most 256. */
MUST_CHECK enum status outfile_set_header(struct outfile *file, const uint8_t *bytes, size_t count,
                                          bool *done, struct error *err);

/* Keeps the file if `status` is STATUS_OK and all of it could be written; otherwise an older file
 * of that name stays as it was. Returns `status` if that is a failure, and otherwise the status of
 * closing. */
MUST_CHECK enum status outfile_close(struct outfile *file, enum status status, struct error *err);

/* Syncs what has been written so far, and gives the file its final name. A later failure truncates
 * it to this end. The file must not be direct. */
MUST_CHECK enum status outfile_commit(struct outfile *file, struct file_end *end,
                                      struct error *err);

/* outfile_mark returns the current length, and outfile_rewind truncates the file to such a length.
 * The file must not be direct. */
MUST_CHECK enum status outfile_mark(struct outfile *file, off_t *mark, struct error *err);
MUST_CHECK enum status outfile_rewind(struct outfile *file, off_t mark, struct error *err);

#endif
