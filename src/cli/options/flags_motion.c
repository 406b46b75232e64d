#include "cli/options/options.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/options/key_options.h"
#include "cli/output_format.h"
#include "cli/terminal/screen.h"

enum { PICTURE_FPS = 30 }; /* for a moving camera whose frames are still pictures */

static const char terminal_format[] = "term";

static enum status complete_play(struct settings *settings, struct error *err)
{
    struct output_settings *output = &settings->output;
    if (output->name.text || settings->report.kind != REPORT_NONE ||
        (output->format && strcmp(output->format, terminal_format) != 0))
        return fail(err, STATUS_USAGE,
                    "--play draws on the terminal; leave out -o, -f and reports");
    if (settings->picture.camera.size.width != 0)
        return fail(err, STATUS_USAGE, "--play fits the window; use --scale rather than --size");
    if (!isatty(STDOUT_FILENO))
        return fail(err, STATUS_USAGE,
                    "--play needs a terminal on standard output; -f term -e 1 writes its frames");
    if (screen_is_dumb())
        return fail(
            err, STATUS_USAGE,
            "--play must move the cursor, and TERM is dumb; -f term -e 1 writes its frames");
    output->format = terminal_format;
    settings->run.quiet = true; /* a progress bar would overwrite the picture */
    if (settings->run.goal == GOAL_NONE) {
        settings->run.goal = GOAL_ABSOLUTE;
        settings->run.generations = MAX_GENERATION;
    }
    return STATUS_OK;
}

/* Sets the defaults of -f term: no colours if NO_COLOR or a dumb terminal rules them out, and one
 * pixel for each cell. */
static void complete_term(struct settings *settings)
{
    struct picture_options *picture = &settings->picture;
    const char *no_color = getenv("NO_COLOR");
    if ((no_color && *no_color) || (screen_is_dumb() && !settings->output.name.text))
        *picture = (struct picture_options){
            .camera = picture->camera, .style = {.has_theme = true}, .fps = picture->fps};
    if (!settings->output.play && picture->camera.scale.pixels == 0 &&
        picture->camera.size.width == 0)
        picture->camera.scale = (struct scale){1, 1};
}

static enum status complete_frame_rate(struct settings *settings,
                                       const struct picture_format *format, struct error *err)
{
    if (settings->run.every == 0)
        settings->run.every = 1;
    if (settings->picture.fps == 0)
        settings->picture.fps = format->default_fps;
    if (format->max_fps != 0 && settings->picture.fps > format->max_fps)
        return fail(err, STATUS_USAGE,
                    "%s plays at most %g frames a second; skip generations with -e instead",
                    format->name, format->max_fps);
    return STATUS_OK;
}

static enum status check_container(const struct settings *settings,
                                   const struct picture_format *format, struct error *err)
{
    const char *name = settings->output.name.text;
    const struct size size = settings->picture.camera.size;
    if (format->container != CONTAINER_NONE && name && path_split(name).gzip)
        return fail(err, STATUS_USAGE, "%s is compressed already; leave out .gz", format->name);
    if (format->container == CONTAINER_MP4 && (size.width % 2 != 0 || size.height % 2 != 0))
        return fail(err, STATUS_USAGE, "mp4 needs even sides; change --size, or write webm");
    return STATUS_OK;
}

static enum status complete_format(struct settings *settings, struct error *err)
{
    if (settings->output.play)
        TRY(complete_play(settings, err));
    if (settings->report.kind != REPORT_NONE) /* a report is never animated */
        return STATUS_OK;
    struct output_format format;
    TRY(output_format_choose(&format, settings, err));
    if (strcmp(format.name, terminal_format) == 0)
        complete_term(settings);
    if (!format.picture || !(format.picture->movie || settings->output.play))
        return STATUS_OK;
    TRY(check_container(settings, format.picture, err));
    return complete_frame_rate(settings, format.picture, err);
}

static enum status check_loop(const struct settings *settings, struct error *err)
{
    if (settings->output.play)
        return fail(err, STATUS_USAGE, "--play goes on for ever without --loop; try --view follow");
    if (camera_has_path(&settings->picture.camera))
        return fail(err, STATUS_USAGE, "--loop moves the camera; leave out --key and --view auto");
    if (settings->run.checkpoint)
        return fail(err, STATUS_USAGE, "--loop cannot be resumed; leave out --checkpoint");
    struct output_format format;
    TRY(output_format_choose(&format, settings, err));
    if (!format.picture)
        return fail(err, STATUS_USAGE, "--loop makes an animation, as with -o loop.gif");
    return STATUS_OK;
}

static enum status complete(struct settings *settings, struct error *err)
{
    if (settings->output.loop)
        TRY(check_loop(settings, err));
    struct picture_options *picture = &settings->picture;
    TRY(check_moving_camera(settings, err));
    TRY(complete_format(settings, err));
    if (picture->fps == 0 && camera_has_path(&picture->camera))
        picture->fps = PICTURE_FPS;
    return complete_keys(settings, err);
}

static const struct flag flags[] = {
    {0, "key", "SEC:GEN:VIEW", "at SEC seconds, show GEN through VIEW; repeatable",
     .take = take_key},
    {0, "fps", "N", "frames a second (default 30; 10 for gif and --play)",
     SETS_REAL(picture.fps, 0.01, 1000), .is_common = true},
    {0, "loop", NULL, "animate exactly one period, following a spaceship", SETS_TRUE(output.loop),
     .is_common = true},
    {0, "play", NULL, "animate in the terminal, until -n or Ctrl-C", SETS_TRUE(output.play),
     .is_common = true},
};

const struct flag_group motion_flags = {"motion", "Motion", flags, COUNT_OF(flags), complete};
