#include "render/theme.h"

/* Out of 255: how much of the live colour the faintest shade has. */
enum { FAINTEST = 80, FULL = 255 };

const struct theme theme_mono = {.background = {255, 255, 255}, .live = {0, 0, 0}};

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

void theme_palette(const struct theme *theme, int shades, struct palette *palette)
{
    palette->count = (size_t)shades + 1;
    palette->colors[0] = theme->background;
    for (int shade = 1; shade < shades; shade++) {
        const int share = FAINTEST + (FULL - FAINTEST) * (shade - 1) / (shades - 1);
        palette->colors[shade] = mix(theme->background, theme->live, share);
    }
    palette->colors[shades] = theme->live;
}
