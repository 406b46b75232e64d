#include "render/theme.h"

#include <math.h>
#include <stdlib.h>

#include "base/number.h"

/* How much of a colour, out of FULL, is mixed into the background for the faintest shade, for a
 * sample of dead cells and for a grid line. */
enum { FAINTEST_SHARE = 80, DEAD_SAMPLE_SHARE = 180, GRID_LINE_SHARE = 34, FULL = 255 };

#define RGB(hex)                                                                                   \
    {                                                                                              \
        (hex) >> 16, (hex) >> 8 & 0xff, (hex)&0xff                                                 \
    }
#define DARK_BLUE RGB(0x0b0e1a)

/* The colours of a theme differ in lightness, so that colour-blind people can tell them apart. */
static const struct theme themes[] = {
    {"mono", .background = RGB(0xffffff), .live = RGB(0x000000)},
    {"dark", .background = DARK_BLUE, .live = RGB(0xe4eeff)},
    {"change", .background = DARK_BLUE, .live = RGB(0x4a94f0), .heat_bits = 1,
     .born = {2, {RGB(0xffe680), RGB(0x5fd6b0)}}, .died = {1, {RGB(0x7d2f3a)}}},
    {"age", .background = DARK_BLUE, .live = RGB(0x2f5fe0), .heat_bits = 6,
     .born = {4, {RGB(0xfff6c2), RGB(0xffb84d), RGB(0xfa7080), RGB(0xac5cd9)}},
     .starts_as_born = true},
    {"trail", .background = DARK_BLUE, .live = RGB(0xf4fdff), .heat_bits = 6,
     .died = {4, {RGB(0x2cb5e0), RGB(0x2378d4), RGB(0x3043ad), RGB(0x2a1f6b)}}},
};

const struct theme *theme_at(size_t index)
{
    return index < COUNT_OF(themes) ? &themes[index] : NULL;
}

/* Whether the luma, roughly 0.3 red + 0.6 green + 0.1 blue, is above one half. */
static bool is_light(struct color color)
{
    return 3 * color.red + 6 * color.green + color.blue > 5 * FULL;
}

static bool look_alike(struct color a, struct color b)
{
    const int min_difference = FULL / 4;
    return abs(a.red - b.red) < min_difference && abs(a.green - b.green) < min_difference &&
           abs(a.blue - b.blue) < min_difference;
}

static struct color contrast_to(struct color color)
{
    return is_light(color) ? (struct color)RGB(0x000000) : (struct color)RGB(0xffffff);
}

struct theme theme_for(const struct style *style)
{
    struct theme theme = themes[style->theme];
    if (style->has_live)
        theme.live = style->live;
    if (style->has_background)
        theme.background = style->background;
    if (!style->has_live && look_alike(theme.live, theme.background))
        theme.live = contrast_to(theme.background);
    if (!style->has_background && look_alike(theme.live, theme.background))
        theme.background = contrast_to(theme.live);
    theme.transparent = style->transparent;
    return theme;
}

static uint8_t mix_channel(int from, int to, int share)
{
    return (uint8_t)((from * (FULL - share) + to * share + FULL / 2) / FULL);
}

static struct color mix(struct color from, struct color to, int share)
{
    return (struct color){mix_channel(from.red, to.red, share),
                          mix_channel(from.green, to.green, share),
                          mix_channel(from.blue, to.blue, share)};
}

/* Most cells change again within a few generations, so those generations get most of the ramp. */
double theme_recency(const struct theme *theme, int heat)
{
    return heat == 0 ? 0 : 1 - log2(1 + theme_max_heat(theme) - heat) / theme->heat_bits;
}

static struct color ramp_color(const struct ramp *ramp, struct color base, double recency)
{
    const int position = (int)lround((1 - recency) * ramp->count * FULL), stop = position / FULL;
    if (stop == ramp->count)
        return base;
    return mix(ramp->stops[stop], stop + 1 < ramp->count ? ramp->stops[stop + 1] : base,
               position % FULL);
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
        is_light(background) ? (struct color)RGB(0x000000) : (struct color)RGB(0xb0c0ff);
    palette->colors[palette->count] = mix(background, line, GRID_LINE_SHARE);
    return (uint8_t)palette->count++;
}

static void add_shades(struct palette *palette, struct color full)
{
    for (int step = 0; step < DENSITY_SHADES; step++) {
        const int share = FAINTEST_SHARE + (FULL - FAINTEST_SHARE) * step / (DENSITY_SHADES - 1);
        palette->colors[palette->count++] = mix(palette->colors[0], full, share);
    }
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
        palette->colors[palette->count++] = mix(theme->background, full, DEAD_SAMPLE_SHARE);
    }
}
