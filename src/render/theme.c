#include "render/theme.h"

#include <math.h>
#include <stdlib.h>

#include "base/number.h"

/* Out of 255: how much of the full colour is in the faintest shade, in a sample of dead cells and
 * in a grid line. */
enum { FAINTEST = 80, EMBERS = 180, GRID_LINE = 34, FULL = 255 };

#define RGB(hex)                                                                                   \
    {                                                                                              \
        (hex) >> 16, (hex) >> 8 & 0xff, (hex)&0xff                                                 \
    }
#define NIGHT RGB(0x0b0e1a)

/* Within a theme, lightness alone tells the colours apart, so that any eye can. */
static const struct theme themes[] = {
    {"mono", .background = RGB(0xffffff), .live = RGB(0x000000)},
    {"dark", .background = NIGHT, .live = RGB(0xe4eeff)},
    {"change", .background = NIGHT, .live = RGB(0x4a94f0), .heat_bits = 1,
     .born = {2, {RGB(0xffe680), RGB(0x5fd6b0)}}, .died = {1, {RGB(0x7d2f3a)}}},
    {"age", .background = NIGHT, .live = RGB(0x2f5fe0), .heat_bits = 6,
     .born = {4, {RGB(0xfff6c2), RGB(0xffb84d), RGB(0xfa7080), RGB(0xac5cd9)}},
     .starts_newborn = true},
    {"trail", .background = NIGHT, .live = RGB(0xf4fdff), .heat_bits = 6,
     .died = {4, {RGB(0x2cb5e0), RGB(0x2378d4), RGB(0x3043ad), RGB(0x2a1f6b)}}},
};

const struct theme *theme_at(size_t index)
{
    return index < COUNT_OF(themes) ? &themes[index] : NULL;
}

static bool is_light(struct color color)
{
    return 3 * color.red + 6 * color.green + color.blue > 5 * FULL;
}

static bool look_alike(struct color a, struct color b)
{
    const int plain_difference = FULL / 4;
    return abs(a.red - b.red) < plain_difference && abs(a.green - b.green) < plain_difference &&
           abs(a.blue - b.blue) < plain_difference;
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

/* Most cells change again within a few generations, so those get most of the ramp. */
double theme_glow(const struct theme *theme, int heat)
{
    return heat == 0 ? 0 : 1 - log2(1 + theme_memory(theme) - heat) / theme->heat_bits;
}

static struct color ramp_color(const struct ramp *ramp, struct color settled, double glow)
{
    const int place = (int)lround((1 - glow) * ramp->count * FULL), stop = place / FULL;
    if (stop == ramp->count)
        return settled;
    return mix(ramp->stops[stop], stop + 1 < ramp->count ? ramp->stops[stop + 1] : settled,
               place % FULL);
}

void theme_cell_palette(const struct theme *theme, struct palette *palette)
{
    *palette = (struct palette){.transparent = theme->transparent};
    for (int heat = 0; heat <= theme_memory(theme); heat++) {
        const double glow = theme_glow(theme, heat);
        palette->colors[palette->count++] = ramp_color(&theme->died, theme->background, glow);
        palette->colors[palette->count++] = ramp_color(&theme->born, theme->live, glow);
    }
}

uint8_t theme_add_grid_line(const struct theme *theme, struct palette *palette)
{
    const struct color ground = theme->background;
    const struct color ink =
        is_light(ground) ? (struct color)RGB(0x000000) : (struct color)RGB(0xb0c0ff);
    palette->colors[palette->count] = mix(ground, ink, GRID_LINE);
    return (uint8_t)palette->count++;
}

static void add_shades(struct palette *palette, struct color full)
{
    for (int step = 0; step < DENSITY_SHADES; step++) {
        const int share = FAINTEST + (FULL - FAINTEST) * step / (DENSITY_SHADES - 1);
        palette->colors[palette->count++] = mix(palette->colors[0], full, share);
    }
}

void theme_density_palette(const struct theme *theme, struct palette *palette)
{
    *palette = (struct palette){1, theme->transparent, {theme->background}};
    const int tones = theme->heat_bits == 0 ? 1 : DENSITY_TONES;
    for (int tone = 0; tone < tones; tone++)
        add_shades(palette, ramp_color(&theme->born, theme->live, tone / (DENSITY_TONES - 1.0)));
    /* Dimmed, so as not to outshine a few live cells. */
    for (int heat = 1; heat <= theme_memory(theme); heat += 2) {
        const struct color full =
            ramp_color(&theme->died, theme->background, theme_glow(theme, heat));
        palette->colors[palette->count++] = mix(theme->background, full, EMBERS);
    }
}
