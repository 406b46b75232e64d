#include "render/color.h"

#include <math.h>
#include <stdlib.h>

double color_luma(struct color color)
{
    return (3 * color.red + 6 * color.green + color.blue) / (10.0 * UINT8_MAX);
}

bool color_is_light(struct color color)
{
    return color_luma(color) > 0.5;
}

bool colors_look_alike(struct color a, struct color b)
{
    const int min_difference = UINT8_MAX / 4;
    return abs(a.red - b.red) < min_difference && abs(a.green - b.green) < min_difference &&
           abs(a.blue - b.blue) < min_difference;
}

struct color color_contrast(struct color color)
{
    return color_is_light(color) ? (struct color)RGB(0x000000) : (struct color)RGB(0xffffff);
}

static uint8_t mix_channel(int from, int to, int share)
{
    return (uint8_t)((from * (FULL_SHARE - share) + to * share + FULL_SHARE / 2) / FULL_SHARE);
}

struct color color_mix(struct color from, struct color to, int share)
{
    return (struct color){mix_channel(from.red, to.red, share),
                          mix_channel(from.green, to.green, share),
                          mix_channel(from.blue, to.blue, share)};
}

struct color ramp_color(const struct ramp *ramp, struct color base, double strength)
{
    const int position = (int)lround((1 - strength) * ramp->count * FULL_SHARE),
              stop = position / FULL_SHARE;
    if (stop == ramp->count)
        return base;
    return color_mix(ramp->stops[stop], stop + 1 < ramp->count ? ramp->stops[stop + 1] : base,
                     position % FULL_SHARE);
}
