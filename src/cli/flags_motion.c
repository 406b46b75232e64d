#include "cli/options.h"

#include "cli/product.h"
#include "cli/values.h"

static enum status take_fps(struct settings *settings, const char *value, struct error *err)
{
    return parse_real(&settings->picture.fps, value, 0.01, 1000, err);
}

static enum status complete_movie(struct settings *settings, const struct picture_format *format,
                                  struct error *err)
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

static enum status complete(struct settings *settings, struct error *err)
{
    struct product product;
    TRY(product_choose(&product, settings, err));
    return product_is_movie(&product) ? complete_movie(settings, product.picture, err) : STATUS_OK;
}

static const struct flag flags[] = {
    {0, "fps", "N", "frames a second (default 30; 10 for gif)", take_fps},
};

const struct flag_group motion_flags = {"Motion", flags, COUNT_OF(flags), complete};
