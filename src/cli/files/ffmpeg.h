/* An ffmpeg process that compresses y4m video. It gets descriptors, and never a file's name. */
#ifndef LIFE_CLI_FILES_FFMPEG_H
#define LIFE_CLI_FILES_FFMPEG_H

#include <sys/types.h>

#include "render/encode/picture_formats.h"

struct ffmpeg {
    pid_t process; /* 0 if there is none */
    int input;     /* the descriptor that takes the y4m */
    int output;    /* the caller's, open until ffmpeg_finish */
};

/* `output` is a descriptor; `seekable` says that it is an empty regular file. On failure there is
 * nothing to finish. */
MUST_CHECK enum status ffmpeg_start(struct ffmpeg *ffmpeg, enum container container, int output,
                                    bool seekable, struct error *err);

/* Waits for ffmpeg to finish if `status` is STATUS_OK, and otherwise kills it. Returns `status` if
 * that is a failure, and otherwise ffmpeg's result. `name` is for messages. */
MUST_CHECK enum status ffmpeg_finish(struct ffmpeg *ffmpeg, const char *name, enum status status,
                                     struct error *err);

#endif
