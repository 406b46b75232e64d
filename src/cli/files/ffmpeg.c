#include "cli/files/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/system/signals.h"
#include "cli/terminal/message.h"

enum { COMMAND_SIZE = 512, MAX_WORDS = 64 };

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX has it in no header */

/* setparams tags the video with the colour matrix of our y4m and with sRGB. Without the tags,
 * players guess them from the frame size. Without -xerror, ffmpeg exits with 0 even if it could not
 * write the end of the file. */
static const char common_options[] =
    "-nostdin -xerror -loglevel error -y -f yuv4mpegpipe -i pipe:0 -pix_fmt yuv420p -vf "
    "setparams=range=tv:colorspace=smpte170m:color_primaries=bt709:color_trc=iec61966-2-1";

/* For "h264" ffmpeg takes the first encoder that it was built with: libx264, else another, such as
 * libopenh264, which ignores -crf and -preset. */
static const char *const codec_options[] = {
    [CONTAINER_MP4] = "-f mp4 -c:v h264 -crf 18 -preset veryfast",
    [CONTAINER_WEBM] = "-f webm -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 5 -row-mt 1",
};

/* An MP4 starts to play sooner with its index in front, but a stream cannot go back to write it.
 * To move the index there, ffmpeg opens its output again and reads it. Only on Linux does
 * /dev/stdout allow that: elsewhere it is the same descriptor, with the same mode and offset. */
static const char *output_options(enum container container, bool seekable)
{
    if (!seekable)
        return container == CONTAINER_MP4 ? "-movflags frag_keyframe+empty_moov pipe:1" : "pipe:1";
#ifdef __linux__
    if (container == CONTAINER_MP4)
        return "-movflags faststart file:/dev/stdout";
#endif
    return "file:/dev/stdout";
}

/* Splits `command` at its spaces. Returns 0, or a value for errno. */
static int spawn(pid_t *process, char *command, int input, int output)
{
    char *words[MAX_WORDS] = {0};
    for (size_t i = 0; command; i++)
        words[i] = strsep(&command, " ");
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    failure = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!failure)
        failure = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!failure)
        failure = posix_spawnp(process, "ffmpeg", &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

enum status ffmpeg_start(struct ffmpeg *ffmpeg, enum container container, int output, bool seekable,
                         struct error *err)
{
    char command[COMMAND_SIZE];
    snprintf(command, sizeof command, "ffmpeg %s %s %s", common_options, codec_options[container],
             output_options(container, seekable));
    int ends[2];
    if (pipe(ends) != 0)
        return fail_on_file(err, "ffmpeg");
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    pid_t process = 0;
    const int failure = spawn(&process, command, ends[0], output);
    close(ends[0]);
    if (!failure) {
        *ffmpeg = (struct ffmpeg){process, ends[1], output};
        return STATUS_OK;
    }
    close(ends[1]);
    if (failure == ENOENT)
        return fail(err, STATUS_IO,
                    "mp4 and webm need ffmpeg, which is not on the PATH; install it, or write gif "
                    "or y4m");
    errno = failure;
    return fail_on_file(err, "ffmpeg");
}

static bool is_empty_file(int descriptor)
{
    struct stat file;
    return fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) && file.st_size == 0;
}

enum status ffmpeg_finish(struct ffmpeg *ffmpeg, const char *name, enum status status,
                          struct error *err)
{
    close(ffmpeg->input);
    int wait_status = -1;
    do {
        if (status != STATUS_OK || signals_caught())
            kill(ffmpeg->process, SIGKILL);
    } while (waitpid(ffmpeg->process, &wait_status, 0) < 0 && errno == EINTR);
    ffmpeg->process = 0;
    if (signals_caught())
        return STATUS_STOPPED;
    if (status != STATUS_OK)
        return status;
    if (WIFSIGNALED(wait_status))
        return fail(err, STATUS_IO, "%.400s: ffmpeg failed: %s", name,
                    strsignal(WTERMSIG(wait_status)));
    if (wait_status != 0)
        return fail(err, STATUS_IO, "%.400s: ffmpeg failed with status %d", name,
                    WEXITSTATUS(wait_status));
    if (is_empty_file(ffmpeg->output))
        return fail(err, STATUS_IO, "%.400s: ffmpeg failed to write anything", name);
    return STATUS_OK;
}
