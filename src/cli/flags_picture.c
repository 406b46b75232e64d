#include "cli/options.h"

#include <string.h>

#include "cli/values.h"

/* The picture sink has tighter limits, which depend on the view. */
enum { MOST_PIXELS = INT32_MAX };

static enum status take_scale(struct settings *settings, const char *value, struct error *err)
{
    struct scale *scale = &settings->picture.camera.scale;
    *scale = (struct scale){1, 1};
    const enum status status = strncmp(value, "1/", 2) == 0
                                   ? parse_count(&scale->cells, value + 2, 1, MAX_GENERATION, err)
                                   : parse_count(&scale->pixels, value, 1, MOST_PIXELS, err);
    if (status != STATUS_OK)
        return fail(err, status, "expected pixels per cell as N or 1/N, such as 8 or 1/64");
    return STATUS_OK;
}

static enum status take_size(struct settings *settings, const char *value, struct error *err)
{
    return parse_size(&settings->picture.camera.size, value, MOST_PIXELS, err);
}

static enum status take_view(struct settings *settings, const char *value, struct error *err)
{
    struct camera_options *camera = &settings->picture.camera;
    camera->view = strcmp(value, "fit") == 0 ? VIEW_FIT : VIEW_WINDOW;
    camera->window = (struct rect){0};
    return camera->view == VIEW_WINDOW ? parse_rect(&camera->window, value, err) : STATUS_OK;
}

static enum status take_margin(struct settings *settings, const char *value, struct error *err)
{
    settings->picture.camera.has_margin = true;
    return parse_count(&settings->picture.camera.margin, value, 0, GRID_MAX_SIDE, err);
}

static const struct flag flags[] = {
    {'z', "scale", "N|1/N", "pixels per cell (default: about 800 pixels across)", take_scale},
    {0, "size", "WxH", "the exact size of each frame, in pixels", take_size},
    {0, "view", "VIEW", "fit (default), or the window X,Y,W,H", take_view},
    {0, "margin", "CELLS", "space around a fitted view (default 2)", take_margin},
};

const struct flag_group picture_flags = {"Pictures", flags, COUNT_OF(flags), NULL};
