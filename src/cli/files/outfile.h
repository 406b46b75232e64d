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
    bool direct, terminal, durable;
    bool anonymous;  /* it gets even its temporary name only when it is whole */
    off_t committed; /* bytes that stand under the final name whatever happens; -1 until it has that
                      */
    char temporary[PATH_MAX], final[PATH_MAX]; /* unless direct */
    struct output output;
};

/* The end of a file at some moment. */
struct file_end {
    int64_t length;
    int64_t crc; /* of the last bytes, to tell the file from another of its name */
};

/* `path` must outlive the file; NULL is standard output. A name that ends in .gz is compressed.
 * On failure there is nothing to close, and errno tells the cause of STATUS_IO. */
MUST_CHECK enum status outfile_open(struct outfile *file, const char *path, struct error *err);

/* For a file that is not direct and must survive a bad day: it is
 * on the disk before it replaces the old one, and leaves nothing behind if the process is killed,
 * where the file system has files without a name. */
MUST_CHECK enum status outfile_open_durable(struct outfile *file, const char *path,
                                            struct error *err);

/* Appends to the file, or makes it. If the file goes on past `end`, that part is dropped first. */
MUST_CHECK enum status outfile_open_to_append(struct outfile *file, const char *path,
                                              struct file_end end, struct error *err);

/* From now on the output is y4m, and the file gets what ffmpeg makes of it. */
MUST_CHECK enum status outfile_use_ffmpeg(struct outfile *file, enum container container,
                                          struct error *err);

/* Keeps the file if `status` is STATUS_OK and all of it could be written; otherwise an older file
 * of that name stays as it was. Returns `status`, or else the failure to close. */
MUST_CHECK enum status outfile_close(struct outfile *file, enum status status, struct error *err);

/* For a file that is not direct: puts what has been written so far on the disk, under the final
 * name. A later failure cuts it back to this end. */
MUST_CHECK enum status outfile_commit(struct outfile *file, struct file_end *end,
                                      struct error *err);

/* For a file that is not direct: notes its length, and cuts it back to a noted length. */
MUST_CHECK enum status outfile_mark(struct outfile *file, off_t *mark, struct error *err);
MUST_CHECK enum status outfile_rewind(struct outfile *file, off_t mark, struct error *err);

#endif
