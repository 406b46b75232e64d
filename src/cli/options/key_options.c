#include "cli/options/key_options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "cli/options/values.h"
#include "cli/output_format.h"

enum { MAX_KEY_SECONDS = 86400, MAX_FIELD = 80 };

static enum status parse_key_view(struct key *key, const char *text, struct error *err)
{
    key->view = strchr(text, ',') ? KEY_WINDOW : strcmp(text, "core") == 0 ? KEY_CORE : KEY_FIT;
    if (key->view == KEY_FIT && strcmp(text, "fit") != 0)
        return fail(err, STATUS_USAGE, "expected fit, core or X,Y,W,H as the view");
    return key->view == KEY_WINDOW ? parse_rect(&key->window, text, err) : STATUS_OK;
}

enum status take_key(struct settings *settings, const char *value, struct error *err)
{
    char seconds[MAX_FIELD + 1], generation[MAX_FIELD + 1];
    int view = 0;
    if (sscanf(value, "%80[^:]:%80[^:]:%n", seconds, generation, &view) != 2 || view == 0)
        return fail(err, STATUS_USAGE, "expected SECONDS:GENERATION:VIEW, such as 2.5:100:fit");
    struct key key = {.text = value};
    if (parse_real(&key.seconds, seconds, 0, MAX_KEY_SECONDS, err) != STATUS_OK)
        return fail(err, STATUS_USAGE, "expected seconds from 0 to %d", MAX_KEY_SECONDS);
    if (parse_count(&key.generation, generation, 0, MAX_GENERATION, err) != STATUS_OK)
        return fail(err, STATUS_USAGE, "expected a generation from 0 to 2^62, such as 100 or 4e5");
    TRY(parse_key_view(&key, value + view, err));
    struct keys *keys = &settings->picture.camera.keys;
    TRY(ARRAY_RESERVE(settings->budget, keys->list, settings->key_capacity, keys->count + 1, err));
    keys->list[keys->count++] = key;
    return STATUS_OK;
}

/* Gives each key its frame, and drops one that only repeats the key before. */
static enum status place_keys(struct keys *keys, double fps, struct error *err)
{
    size_t kept = 0;
    for (size_t i = 0; i < keys->count; i++) {
        struct key key = keys->list[i];
        key.frame = (uint64_t)llround(key.seconds * fps);
        const struct key *last = kept > 0 ? &keys->list[kept - 1] : NULL;
        if (last && key.seconds < last->seconds)
            return fail(err, STATUS_USAGE, "--key %.80s: its time is before that of --key %.80s",
                        key.text, last->text);
        if (last && key.generation < last->generation)
            return fail(err, STATUS_USAGE,
                        "--key %.80s: its generation is before that of --key %.80s", key.text,
                        last->text);
        if (!last || key.frame > last->frame)
            keys->list[kept++] = key;
        else if (key.generation != last->generation || key.view != last->view ||
                 !rect_equal(key.window, last->window))
            return fail(err, STATUS_USAGE,
                        "--key %.80s: it falls on the same frame as --key %.80s, at --fps %g",
                        key.text, last->text, fps);
    }
    keys->count = kept;
    return STATUS_OK;
}

/* The first option that the keys leave no room for, or NULL. */
static const char *rival_of_keys(const struct settings *settings)
{
    const struct run_settings *run = &settings->run;
    const struct camera_options *camera = &settings->picture.camera;
    const struct {
        const char *name;
        bool is_given;
    } rivals[] = {
        {"-s", run->until_stable},
        {"-n", run->goal == GOAL_RELATIVE},
        {"--to", run->goal == GOAL_ABSOLUTE},
        {"-e", run->every > settings->output.name.by_frame}, /* a %d in -o implies -e 1 */
        {"--view", settings->output.has_view},
        {"--scale", camera->scale.pixels != 0},
        {"--checkpoint", run->checkpoint != NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        if (rivals[i].is_given)
            return rivals[i].name;
    return NULL;
}

enum status check_moving_camera(const struct settings *settings, struct error *err)
{
    const struct camera_options *camera = &settings->picture.camera;
    const struct output_settings *output = &settings->output;
    if (camera->view == VIEW_AUTO && camera->scale.pixels != 0)
        return fail(err, STATUS_USAGE, "--view auto chooses the scale; use --size instead");
    if (camera->view == VIEW_AUTO && output->play && settings->run.goal == GOAL_NONE)
        return fail(err, STATUS_USAGE, "--view auto plans the whole run; give --play an end by -n");
    if (camera->keys.count == 0)
        return STATUS_OK;
    const char *rival = rival_of_keys(settings);
    if (rival)
        return fail(err, STATUS_USAGE, "--key sets the generations and the views; leave out %s",
                    rival);
    struct output_format format;
    TRY(output_format_choose(&format, settings, err));
    if (!format.picture && !output->play)
        return fail(err, STATUS_USAGE, "--key makes pictures, as with -o film.mp4 or -o %%04d.png");
    if (output->name.by_frame && !output->name.by_index)
        return fail(err, STATUS_USAGE,
                    "with --key a generation may have several frames; number the files by %%d");
    return STATUS_OK;
}

enum status complete_keys(struct settings *settings, struct error *err)
{
    struct camera_options *camera = &settings->picture.camera;
    if (camera->keys.count == 0)
        return STATUS_OK;
    TRY(place_keys(&camera->keys, settings->picture.fps, err));
    camera->view = VIEW_KEYS;
    settings->run.goal = GOAL_ABSOLUTE;
    settings->run.generations = camera->keys.list[camera->keys.count - 1].generation;
    return STATUS_OK;
}
