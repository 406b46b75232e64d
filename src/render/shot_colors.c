#include "render/shot_colors.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A label and GIF's transparency need a few entries of the palette. */
enum { MAX_COLORS = MAX_PALETTE_COLORS - 4, SHADES = 128, MAX_HUES = 12 };

/* Values are whole multiples of 1 / UNIT, so that their sums are exact. */
enum { UNIT = 256 };

/* The faintest weight that shows, in cells to a pixel. */
static const double min_cells = 1.0 / 512;

/* The tone of a pixel that is `density` alive. Close up that is the density itself, which smooths
 * the edges of cells. From afar even a crowded pattern is only a few percent alive, and a lone ship
 * next to nothing, so three curves are blended: one that shows whether there are cells at all, one
 * that tells their orders of magnitude apart, and one that spreads out the densities of ash and
 * machinery. All depend on the scale alone, and smoothly, so that brightness is steady. */
static double tone_of(double density, double cells_per_pixel)
{
    if (cells_per_pixel <= 0.5)
        return density;
    const double distance = 1 - 0.5 / cells_per_pixel; /* from 0 to 1 */
    const double gain = 8 * pow(distance, 3) + 28 * pow(distance, 16);
    const double area = cells_per_pixel * cells_per_pixel, cells = density * area;
    const double presence = cells / (cells + 0.25) * (area + 0.25) / area;
    const double magnitude = log1p(cells) / log1p(area);
    const double spread = density * (1 + gain) / (1 + gain * density);
    return spread + pow(distance, 8) * (0.2 * (presence - spread) + 0.2 * (magnitude - spread));
}

static size_t tone_slot(float weight)
{
    uint32_t bits;
    memcpy(&bits, &weight, sizeof bits);
    return (bits + (1U << (TONE_SHIFT - 1))) >> TONE_SHIFT;
}

static void fill_tones(struct shot_colors *colors, double cells_per_pixel, double texel_area)
{
    const double faintest = min_cells / fmax(1, cells_per_pixel * cells_per_pixel);
    const size_t full = tone_slot((float)texel_area);
    for (size_t slot = tone_slot((float)(faintest * texel_area)); slot <= full + 1; slot++) {
        const uint32_t bits = (uint32_t)slot << TONE_SHIFT;
        float weight;
        memcpy(&weight, &bits, sizeof weight);
        colors->tones[slot] = (float)tone_of(fmin(1, weight / texel_area), cells_per_pixel);
        colors->shades[slot] = (uint8_t)lroundf(colors->tones[slot] * (SHADES - 1));
    }
}

static float4 value_of(struct color color, struct color background)
{
    const float4 value = {UNIT, (float)(color.red - background.red),
                          (float)(color.green - background.green),
                          (float)(color.blue - background.blue)};
    return value / UNIT;
}

static float contrast_of(float4 value)
{
    return fmaxf(fabsf(value[1]), fmaxf(fabsf(value[2]), fabsf(value[3])));
}

static int squared_distance(struct color a, struct color b)
{
    const int red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

static uint8_t nearest_index(const struct palette *palette, struct color color)
{
    int least = INT_MAX;
    size_t nearest = 0;
    for (size_t i = 0; i < palette->count; i++) {
        const int distance = squared_distance(palette->colors[i], color);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return (uint8_t)nearest;
}

static size_t nearest_slot(struct color color)
{
    const int shift = 8 - NEAREST_BITS;
    return (size_t)((color.red >> shift << NEAREST_BITS | color.green >> shift) << NEAREST_BITS |
                    color.blue >> shift);
}

/* Adds a colour, unless the palette is full or has one within `tolerance`. */
static void add_color(struct shot_colors *colors, struct color color, int tolerance)
{
    struct palette *palette = &colors->palette;
    if (palette->count == MAX_COLORS || colors->nearest[nearest_slot(color)] != 0)
        return;
    for (size_t i = 0; i < palette->count && tolerance != 0; i++)
        if (squared_distance(palette->colors[i], color) < tolerance)
            return;
    palette->colors[palette->count++] = color;
    colors->nearest[nearest_slot(color)] = (uint16_t)palette->count;
}

/* The colours of whole cells come first. Then come shades of some of them, and their blends with
 * that of a live cell, in ever finer steps until the palette is full. */
static void fill_palette(struct shot_colors *colors, const struct palette *cells)
{
    const size_t last = cells->count - 1, hues = min_size(last, MAX_HUES);
    for (size_t i = 0; i < cells->count; i++)
        add_color(colors, cells->colors[i], 0);
    for (int steps = 2; steps <= 64 && colors->palette.count < MAX_COLORS; steps *= 2) {
        for (size_t hue = 0; hue < hues; hue++) {
            const struct color color = cells->colors[last - hue * last / hues];
            for (int step = 1; step < steps; step += 2) {
                const int share = step * FULL_SHARE / steps, tolerance = 40000 / (steps * steps);
                add_color(colors, color_mix(cells->colors[0], cells->colors[1], share), tolerance);
                add_color(colors, color_mix(cells->colors[0], color, share), tolerance);
                add_color(colors, color_mix(cells->colors[1], color, share), 4 * tolerance);
            }
        }
    }
}

struct shot_colors *shot_colors_new(const struct scene *scene, double cells_per_pixel,
                                    double texel_area, struct budget *budget, struct error *err)
{
    const struct theme *theme = scene->heat_map->theme;
    struct palette cells;
    if (scene->states)
        cells = scene->states->cells;
    else
        theme_cell_palette(theme, &cells);
    const bool one_color = cells.count == 2 && !scene->grid_lines;
    const size_t slots = one_color ? 0 : 1 << 3 * NEAREST_BITS;
    struct shot_colors *colors =
        budget_alloc(budget, 1, sizeof *colors + slots * sizeof *colors->nearest, err);
    if (!colors)
        return NULL;
    const struct color background = cells.colors[0];
    colors->channels = one_color ? 1 : COLOR_CHANNELS;
    colors->palette.transparent = cells.transparent;
    fill_tones(colors, cells_per_pixel, texel_area);
    for (size_t i = 1; i < cells.count; i++) {
        colors->values[i] = value_of(cells.colors[i], background);
        /* A dead cell weighs less as it fades, or trails would dim the live cells among them. */
        if (!scene->states && i % 2 == 0)
            colors->values[i][0] = fmaxf(contrast_of(colors->values[i]), 1.0F / UNIT);
    }
    if (one_color) {
        const struct ramp shades =
            theme->shades.count != 0 ? theme->shades : (struct ramp){1, {cells.colors[1]}};
        for (int shade = 0; shade < SHADES; shade++)
            colors->palette.colors[colors->palette.count++] =
                ramp_color(&shades, background, shade / (SHADES - 1.0));
        return colors;
    }
    if (scene->grid_lines) {
        struct palette lines = {0};
        const struct color line = lines.colors[theme_add_grid_line(theme, &lines)];
        colors->line = value_of(line, background);
        for (int step = 0; step <= 4; step++)
            add_color(colors, color_mix(background, line, step * FULL_SHARE / 4), 0);
    }
    fill_palette(colors, &cells);
    return colors;
}

static uint8_t index_of_value(struct shot_colors *colors, float4 value)
{
    typedef int int4 __attribute__((vector_size(sizeof(float4))));
    const struct color background = colors->palette.colors[0];
    const float4 base = {0, background.red, background.green, background.blue};
    int4 rgb = __builtin_convertvector(base + value * UNIT + 0.5F, int4);
    /* The tone of fading cells may overshoot. A comparison of vectors gives -1 for true. */
    rgb = (rgb & (rgb > 0)) | (rgb > UINT8_MAX);
    struct color color = {(uint8_t)rgb[1], (uint8_t)rgb[2], (uint8_t)rgb[3]};
    uint16_t *nearest = &colors->nearest[nearest_slot(color)];
    if (*nearest == 0) {
        /* The middle of the slot, so that it does not matter which of its colours came first. */
        const int step = 1 << (8 - NEAREST_BITS);
        color = (struct color){(uint8_t)((color.red & -step) + step / 2),
                               (uint8_t)((color.green & -step) + step / 2),
                               (uint8_t)((color.blue & -step) + step / 2)};
        *nearest = (uint16_t)(1 + nearest_index(&colors->palette, color));
    }
    return (uint8_t)(*nearest - 1);
}

void shot_colors_convert(struct shot_colors *colors, const float *pixels, int64_t count,
                         const float *columns, float row, uint8_t *indices)
{
    if (colors->channels == 1) {
        for (int64_t x = 0; x < count; x++)
            indices[x] = colors->shades[tone_slot(pixels[x])];
        return;
    }
    for (int64_t x = 0; x < count; x++) {
        float4 value = ((const float4 *)pixels)[x];
        const float tone = colors->tones[tone_slot(value[0])];
        const float line = columns ? (columns[x] > row ? columns[x] : row) : 0;
        if (tone == 0 && line == 0) {
            indices[x] = 0;
            continue;
        }
        value *= tone == 0 ? 0 : tone / value[0];
        indices[x] = index_of_value(colors, value + (colors->line - value) * line);
    }
}
