#include "render/theme.h"

#include <math.h>

#include "base/number.h"

/* How much of a colour, out of FULL_SHARE, is mixed into the background for the faintest shade, for
 * a sample of dead cells and for a grid line. */
enum { FAINTEST_SHARE = 80, DEAD_SAMPLE_SHARE = 180, GRID_LINE_SHARE = 34 };

#define DARK_BLUE RGB(0x0b0e1a)

/* The colours of a theme differ in lightness, so that colour-blind people can tell them apart. */
static const struct theme themes[] = {
    {"mono", .background = RGB(0xffffff), .live = RGB(0x000000), .decay = {1, {RGB(0x000000)}}},
    {"dark", .background = DARK_BLUE, .live = RGB(0xe4eeff),
     .shades = {4, {RGB(0xe4eeff), RGB(0x84c8f4), RGB(0x4484d8), RGB(0x27408c)}},
     .decay = {4, {RGB(0xe4eeff), RGB(0x62d0f5), RGB(0x4673e8), RGB(0x4a2a9c)}}},
    {"change", .background = DARK_BLUE, .live = RGB(0x4a94f0), .heat_bits = 1,
     .born = {2, {RGB(0xffe680), RGB(0x5fd6b0)}}, .died = {1, {RGB(0x7d2f3a)}},
     .decay = {4, {RGB(0xffe680), RGB(0x5fd6b0), RGB(0x2a8fb0), RGB(0x2f4088)}}},
    {"age", .background = DARK_BLUE, .live = RGB(0x2f5fe0), .heat_bits = 6,
     .born = {4, {RGB(0xfff6c2), RGB(0xffb84d), RGB(0xfa7080), RGB(0xac5cd9)}},
     .decay = {4, {RGB(0xfff6c2), RGB(0xffa845), RGB(0xdc466e), RGB(0x64268c)}},
     .starts_as_born = true},
    {"trail", .background = DARK_BLUE, .live = RGB(0xf4fdff), .heat_bits = 6,
     .died = {4, {RGB(0x2cb5e0), RGB(0x2378d4), RGB(0x3043ad), RGB(0x2a1f6b)}},
     .decay = {4, {RGB(0xf4fdff), RGB(0x2cb5e0), RGB(0x2368c8), RGB(0x2a2a80)}}},
};

const struct theme *theme_at(size_t index)
{
    return index < COUNT_OF(themes) ? &themes[index] : NULL;
}

struct theme theme_for(const struct style *style)
{
    struct theme theme = themes[style->theme];
    if (style->has_live)
        theme.live = style->live;
    if (style->has_background)
        theme.background = style->background;
    if (!style->has_live && colors_look_alike(theme.live, theme.background))
        theme.live = color_contrast(theme.background);
    if (!style->has_background && colors_look_alike(theme.live, theme.background))
        theme.background = color_contrast(theme.live);
    if (style->has_live || style->has_background)
        theme.shades.count = 0;
    theme.transparent = style->transparent;
    return theme;
}

/* Most cells change again within a few generations, so those generations get most of the ramp. */
double theme_recency(const struct theme *theme, int heat)
{
    return heat == 0 ? 0 : 1 - log2(1 + theme_max_heat(theme) - heat) / theme->heat_bits;
}

void theme_cell_palette(const struct theme *theme, struct palette *palette)
{
    *palette = (struct palette){.transparent = theme->transparent};
    for (int heat = 0; heat <= theme_max_heat(theme); heat++) {
        const double recency = theme_recency(theme, heat);
        palette->colors[palette->count++] = ramp_color(&theme->died, theme->background, recency);
        palette->colors[palette->count++] = ramp_color(&theme->born, theme->live, recency);
    }
}

uint8_t theme_add_grid_line(const struct theme *theme, struct palette *palette)
{
    const struct color background = theme->background;
    const struct color line =
        color_is_light(background) ? (struct color)RGB(0x000000) : (struct color)RGB(0xb0c0ff);
    if (palette->count < MAX_PALETTE_COLORS)
        palette->count++;
    palette->colors[palette->count - 1] = color_mix(background, line, GRID_LINE_SHARE);
    return (uint8_t)(palette->count - 1);
}

struct color theme_shade(struct color background, struct color full, int step, int shades)
{
    return color_mix(background, full,
                     FAINTEST_SHARE + (FULL_SHARE - FAINTEST_SHARE) * step / (shades - 1));
}

static void add_shades(struct palette *palette, struct color full)
{
    for (int step = 0; step < DENSITY_SHADES; step++)
        palette->colors[palette->count++] =
            theme_shade(palette->colors[0], full, step, DENSITY_SHADES);
}

void theme_density_palette(const struct theme *theme, struct palette *palette)
{
    *palette = (struct palette){1, theme->transparent, {theme->background}};
    const int hues = theme->heat_bits == 0 ? 1 : DENSITY_HUES;
    for (int hue = 0; hue < hues; hue++)
        add_shades(palette, ramp_color(&theme->born, theme->live, hue / (DENSITY_HUES - 1.0)));
    /* Samples of dead cells are dimmed, so that they do not outshine those with a few live
     * cells. */
    for (int heat = 1; heat <= theme_max_heat(theme); heat += 2) {
        const struct color full =
            ramp_color(&theme->died, theme->background, theme_recency(theme, heat));
        palette->colors[palette->count++] = color_mix(theme->background, full, DEAD_SAMPLE_SHARE);
    }
}
