#include "cli/options/options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/options/values.h"
#include "cli/output_format.h"
#include "cli/terminal/message.h"
#include "render/caption_template.h"

/* The picture sink has tighter limits, which depend on the view. */
enum { MAX_PIXELS = INT32_MAX };

static enum status take_scale(struct settings *settings, const char *value, struct error *err)
{
    struct scale *scale = &settings->picture.camera.scale;
    *scale = (struct scale){1, 1};
    const enum status status = strncmp(value, "1/", 2) == 0
                                   ? parse_count(&scale->cells, value + 2, 1, MAX_GENERATION, err)
                                   : parse_count(&scale->pixels, value, 1, MAX_PIXELS, err);
    if (status != STATUS_OK)
        return fail(err, status, "expected pixels per cell as N or 1/N, such as 8 or 1/64");
    return STATUS_OK;
}

static enum status take_size(struct settings *settings, const char *value, struct error *err)
{
    static const struct {
        const char *name, *size;
    } names[] = {{"720p", "1280x720"}, {"1080p", "1920x1080"}, {"4k", "3840x2160"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(value, names[i].name) == 0)
            value = names[i].size;
    if (!strpbrk(value, "xX"))
        return fail(err, STATUS_USAGE, "expected WxH, such as 640x480, or 720p, 1080p or 4k");
    return parse_size(&settings->picture.camera.size, value, MAX_PIXELS, err);
}

static enum status take_view(struct settings *settings, const char *value, struct error *err)
{
    static const struct {
        const char *name;
        enum view_kind kind;
    } views[] = {
        {"core", VIEW_CORE}, {"auto", VIEW_AUTO}, {"fit", VIEW_FIT}, {"follow", VIEW_FOLLOW}};
    struct camera_options *camera = &settings->picture.camera;
    camera->window = (struct rect){0};
    settings->output.has_view = true;
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        camera->view = views[i].kind;
        if (strcmp(value, views[i].name) == 0)
            return STATUS_OK;
    }
    if (!strchr(value, ','))
        return fail(err, STATUS_USAGE,
                    "expected core, auto, fit, follow or X,Y,W,H, such as -10,-10,20,20");
    camera->view = VIEW_WINDOW;
    return parse_rect(&camera->window, value, err);
}

static enum status take_margin(struct settings *settings, const char *value, struct error *err)
{
    settings->picture.camera.has_margin = true;
    return parse_count(&settings->picture.camera.margin, value, 0, MAX_GRID_SIDE, err);
}

static const char *theme_name_at(size_t index)
{
    return theme_at(index) ? theme_at(index)->name : NULL;
}

static enum status take_theme(struct settings *settings, const char *value, struct error *err)
{
    settings->picture.style.has_theme = true;
    return parse_choice(&settings->picture.style.theme, value, theme_name_at, err);
}

/* The sixteen basic colours of CSS, its synonyms grey, magenta and cyan, and orange. */
static const struct {
    const char *name, *digits;
} color_names[] = {
    {"black", "000000"},   {"silver", "c0c0c0"},  {"gray", "808080"},  {"grey", "808080"},
    {"white", "ffffff"},   {"maroon", "800000"},  {"red", "ff0000"},   {"purple", "800080"},
    {"fuchsia", "ff00ff"}, {"magenta", "ff00ff"}, {"green", "008000"}, {"lime", "00ff00"},
    {"olive", "808000"},   {"yellow", "ffff00"},  {"navy", "000080"},  {"blue", "0000ff"},
    {"teal", "008080"},    {"aqua", "00ffff"},    {"cyan", "00ffff"},  {"orange", "ffa500"},
};

/* The # may be left out, since it starts a comment in the shell. */
static bool parse_color(struct color *out, const char *text)
{
    const char *digits = text + (*text == '#');
    for (size_t i = 0; i < COUNT_OF(color_names); i++)
        if (strcasecmp(text, color_names[i].name) == 0)
            digits = color_names[i].digits;
    const size_t length = strlen(digits);
    if ((length != 3 && length != 6) || strspn(digits, "0123456789abcdefABCDEF") != length)
        return false;
    unsigned long value = strtoul(digits, NULL, 16);
    if (length == 3) /* each digit is doubled */
        value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    *out = (struct color){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
    return true;
}

static enum status take_foreground(struct settings *settings, const char *value, struct error *err)
{
    struct style *style = &settings->picture.style;
    style->has_live = parse_color(&style->live, value);
    if (!style->has_live)
        return fail(err, STATUS_USAGE, "expected '#rrggbb', '#rgb' or a name such as red");
    return STATUS_OK;
}

static enum status take_background(struct settings *settings, const char *value, struct error *err)
{
    struct style *style = &settings->picture.style;
    style->transparent = strcmp(value, "none") == 0;
    style->has_background = parse_color(&style->background, value);
    if (!style->transparent && !style->has_background)
        return fail(err, STATUS_USAGE, "expected none, '#rrggbb', '#rgb' or a name such as navy");
    return STATUS_OK;
}

static enum status take_label(struct settings *settings, const char *value, struct error *err)
{
    settings->picture.label = value;
    return caption_template_check(value, err);
}

void warn_of_ignored_picture_flags(const struct settings *settings)
{
    struct output_format format;
    struct error unused; /* the run reports a bad format */
    if (settings->run.quiet || output_format_choose(&format, settings, &unused) != STATUS_OK ||
        format.picture)
        return;
    const struct camera_options *camera = &settings->picture.camera;
    const struct style *style = &settings->picture.style;
    const struct {
        const char *name;
        bool is_ignored;
    } uses[] = {
        {"scale", camera->scale.pixels != 0},
        {"size", camera->size.width != 0},
        {"view", camera->view == VIEW_WINDOW && !format.pattern},
        {"view follow", camera->view == VIEW_FOLLOW},
        {"view core", camera->view == VIEW_CORE},
        {"view auto", camera->view == VIEW_AUTO},
        {"margin", camera->has_margin},
        {"theme", style->theme != 0},
        {"fg", style->has_live},
        {"bg", style->has_background || style->transparent},
        {"grid", style->grid_lines},
        {"fps", settings->picture.fps != 0 && camera->view != VIEW_AUTO},
        {"label", settings->picture.label != NULL},
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (uses[i].is_ignored)
            message(NULL, "warning: --%s has no effect on %s", uses[i].name,
                    format.table ? "a report" : format.name);
}

static const struct flag flags[] = {
    {'z', "scale", "N|1/N", "pixels per cell (default: about 800 pixels across)",
     .take = take_scale, .is_common = true},
    {0, "size", "WxH", "the exact size of each frame, or 720p, 1080p or 4k", .take = take_size,
     .is_common = true},
    {0, "view", "VIEW", "fit (default), core, auto, follow, or X,Y,W,H", .take = take_view,
     .is_common = true},
    {0, "margin", "CELLS", "space around a fitted view (default 2)", .take = take_margin},
    {0, "theme", "NAME", "mono (default), dark, change, age or trail", .take = take_theme,
     .is_common = true},
    {0, "fg", "COLOR", "the colour of live cells: #rrggbb, #rgb or a name",
     .take = take_foreground},
    {0, "bg", "COLOR", "the background, or none for a transparent one", .take = take_background},
    {0, "grid", NULL, "draw lines between cells", SETS_TRUE(picture.style.grid_lines)},
    {0, "label", "TEXT", "a caption: %g generation, %p population, %n name", .take = take_label},
};

const struct flag_group picture_flags = {"pictures", "Pictures", flags, COUNT_OF(flags), NULL};
