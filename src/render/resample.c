/* The cells are summed into texels (render/mipmap.h) of about a third of a pixel, or single
 * cells when those are larger. A separable filter then averages the texels by area: first down the
 * columns, for a strip of rows of pixels, and then along each row.
 *
 * The filter is a pixel's square, blurred by a second box. The square alone would show a regular
 * pattern as sharp where it lines up with the pixels and as soft between, which is moire, and
 * shimmers in a zoom. The blur shrinks to nothing as cells grow large. */
#include "render/resample.h"

#include <math.h>
#include <string.h>

#include "render/mipmap.h"

enum {
    TAPS = 12,              /* the most texels that a pixel depends on, along one axis */
    STRIP_FLOATS = 1 << 18, /* so that a strip stays in the cache */
    RUN = 32,               /* pixels that are skipped together if they are empty */
};

/* The filter is 1 + max_blur pixels wide, which must be at most TAPS - 1 texels. Texels of more
 * than half a pixel would be faster, but a regular pattern beats against them visibly. */
static const double max_blur = 1.5, max_texels_per_pixel = 4.4;

/* The weights of the texels from `first` on in one pixel. They add up to 1. */
struct taps {
    float weights[TAPS];
    int32_t first;
};

struct axis {
    int64_t base;      /* the texel that `first` counts from */
    int64_t texels;    /* from there on, with all the taps of the last pixel */
    struct taps *taps; /* for each pixel */
    float *lines;      /* the share of each pixel that is under a grid line; NULL if none show */
};

struct resampler {
    struct shot_colors *colors;
    struct mipmap *mipmap;
    struct axis across, down;
    int64_t top, bottom; /* the strip's rows of pixels */
    int64_t row_floats;
    float *strip; /* texels, already averaged down the columns */
};

static int level_for(double cells_per_pixel)
{
    return (int)max64(0, ilogb(cells_per_pixel / max_texels_per_pixel) + 1);
}

/* Summing cells into texels also blurs them. The filter leaves out as much variance, so that
 * sharpness does not jump from one level to the next. */
static double blur_for(double cells_per_pixel, int level)
{
    const double cell = 1 / cells_per_pixel, texel = ldexp(cell, level);
    const double blur = max_blur * fmin(1, fmax(0.001, (4 - cell) / 3.5));
    return sqrt(blur * blur - 2 * (texel * texel - cell * cell));
}

/* The share of the filter that lies left of `x` pixels from its centre. */
static double filter_integral(double x, double blur)
{
    const double narrow = fmin(1, blur), wide = fmax(1, blur);
    const double inside = fmax(0, (wide + narrow) / 2 - fabs(x));
    const double tail =
        (inside < narrow ? inside * inside / (2 * narrow) : inside - narrow / 2) / wide;
    return x < 0 ? tail : 1 - tail;
}

/* Grid lines take the first pixel of each cell, as with a whole scale, and fade in as cells grow.
 */
static float line_share(double cell_position, double cell)
{
    const double past = (cell_position - floor(cell_position)) * cell;
    const double covered = fmax(0, 1 - fabs(past - 0.5)) + fmax(0, past + 0.5 - cell);
    return (float)(covered * fmin(1, cell / MIN_GRID_LINES_SCALE * 2 - 1));
}

/* The middle of `pixels` is `offset` cells past the start of the cell `origin`. */
static enum status axis_init(struct axis *axis, int64_t origin, double offset, int64_t pixels,
                             double cells_per_pixel, bool grid_lines, struct budget *budget,
                             struct error *err)
{
    const int level = level_for(cells_per_pixel);
    const double step = ldexp(cells_per_pixel, -level); /* texels to a pixel */
    const double blur = blur_for(cells_per_pixel, level), reach = (1 + blur) / 2 * step;
    const double middle = ldexp((double)(origin & ((INT64_C(1) << level) - 1)) + offset, -level);
    const double start = middle - (double)(pixels - 1) / 2 * step, base = floor(start - reach);
    axis->base = (origin >> level) + (int64_t)base;
    axis->taps = budget_alloc(budget, (size_t)pixels, sizeof *axis->taps, err);
    if (!axis->taps)
        return STATUS_LIMIT;
    if (grid_lines && cells_per_pixel * MIN_GRID_LINES_SCALE < 2) {
        axis->lines = budget_alloc(budget, (size_t)pixels, sizeof *axis->lines, err);
        if (!axis->lines)
            return STATUS_LIMIT;
    }
    for (int64_t i = 0; i < pixels; i++) {
        const double centre = start - base + (double)i * step;
        struct taps *taps = &axis->taps[i];
        taps->first = (int32_t)(centre - reach);
        double before = 0;
        for (int tap = 0; tap < TAPS && before < 1; tap++) {
            const double through = filter_integral((taps->first + tap + 1 - centre) / step, blur);
            taps->weights[tap] = (float)fmax(0, through - before);
            before = through;
        }
        if (axis->lines)
            axis->lines[i] = line_share(centre, 1 / cells_per_pixel);
    }
    axis->texels = axis->taps[pixels - 1].first + TAPS;
    return STATUS_OK;
}

static void add_scaled(float *sums, const float *values, int64_t count, float factor)
{
    int64_t i = 0;
    for (; i + 4 <= count; i += 4)
        *(float4 *)(sums + i) += *(const float4 *)(values + i) * factor;
    for (; i < count; i++)
        sums[i] += values[i] * factor;
}

/* The first row of the strip whose taps reach a row of texels, or else the strip's end. */
static int64_t first_row_reaching(const struct resampler *resampler, int64_t texel)
{
    int64_t low = resampler->top, high = resampler->bottom;
    while (low < high) {
        const int64_t middle = (low + high) / 2;
        if (resampler->down.taps[middle].first + TAPS <= texel)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_patch(void *context, const struct patch *patch)
{
    const struct resampler *resampler = context;
    const int64_t channels = resampler->colors->channels;
    const int64_t left = patch->corner.x - resampler->across.base;
    const int64_t top = patch->corner.y - resampler->down.base;
    const int64_t first = max64(left, 0), end = min64(left + patch->side, resampler->across.texels);
    for (int64_t y = first_row_reaching(resampler, top); y < resampler->bottom; y++) {
        const struct taps *taps = &resampler->down.taps[y];
        const int64_t from = taps->first - top;
        if (from >= patch->side)
            break;
        float *sums = resampler->strip + (y - resampler->top) * resampler->row_floats;
        uint64_t rows = from < 0 ? patch->occupied << -from : patch->occupied >> from;
        for (rows &= low_bits(TAPS); rows != 0; rows &= rows - 1) {
            const int tap = __builtin_ctzll(rows);
            if (taps->weights[tap] == 0)
                continue;
            add_scaled(sums + first * channels,
                       patch->texels + ((from + tap) * patch->side + first - left) * channels,
                       (end - first) * channels, taps->weights[tap]);
        }
    }
}

static void filter_run(const struct taps *taps, int64_t count, int channels, const float *texels,
                       float *pixels)
{
    for (int64_t x = 0; x < count && channels == 1; x++) {
        const float4 *weights = (const float4 *)taps[x].weights;
        const float4 *values = (const float4 *)(texels + taps[x].first);
        const float4 sums =
            weights[0] * values[0] + weights[1] * values[1] + weights[2] * values[2];
        pixels[x] = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    }
    for (int64_t x = 0; x < count && channels != 1; x++) {
        const float4 *values = (const float4 *)texels + taps[x].first;
        float4 sum = values[0] * taps[x].weights[0];
        for (int tap = 1; tap < TAPS && taps[x].weights[tap] != 0; tap++)
            sum += values[tap] * taps[x].weights[tap];
        ((float4 *)pixels)[x] = sum;
    }
}

/* Whether there are only zeros: the first is, and each equals the next. */
static bool are_zeros(const float *values, int64_t count)
{
    return values[0] == 0 && memcmp(values, values + 1, (size_t)(count - 1) * sizeof *values) == 0;
}

static void draw_row(const struct resampler *resampler, const struct picture *picture, int64_t y)
{
    const int channels = resampler->colors->channels;
    const float *texels = resampler->strip + (y - resampler->top) * resampler->row_floats;
    const float *columns = resampler->across.lines, *rows = resampler->down.lines;
    uint8_t *indices = (uint8_t *)picture_row(picture, y);
    /* Most rows of large cells are like the one above. */
    if (y > resampler->top && (!rows || rows[y] == rows[y - 1]) &&
        memcmp(texels, texels - resampler->row_floats,
               (size_t)resampler->row_floats * sizeof *texels) == 0) {
        memcpy(indices, picture_row(picture, y - 1), (size_t)picture->size.width);
        return;
    }
    for (int64_t x = 0; x < picture->size.width; x += RUN) {
        const struct taps *taps = resampler->across.taps + x;
        const int64_t count = min64(RUN, picture->size.width - x);
        if (!columns && are_zeros(texels + taps->first * channels,
                                  (taps[count - 1].first + TAPS - taps->first) * channels))
            continue;
        float pixels[RUN * COLOR_CHANNELS];
        filter_run(taps, count, channels, texels, pixels);
        shot_colors_convert(resampler->colors, pixels, count, columns ? columns + x : NULL,
                            rows ? rows[y] : 0, indices + x);
    }
}

static enum status draw_strips(struct resampler *resampler, const struct picture *picture,
                               struct budget *budget, struct error *err)
{
    const struct axis *across = &resampler->across, *down = &resampler->down;
    resampler->row_floats = across->texels * resampler->colors->channels;
    const int64_t rows = min64(picture->size.height, STRIP_FLOATS / resampler->row_floats + 1);
    const size_t floats = (size_t)(rows * resampler->row_floats);
    resampler->strip = budget_alloc(budget, floats, sizeof(float), err);
    if (!resampler->strip)
        return STATUS_LIMIT;
    for (; resampler->top < picture->size.height; resampler->top += rows) {
        resampler->bottom = min64(resampler->top + rows, picture->size.height);
        const struct rect window = {across->base, down->base + down->taps[resampler->top].first,
                                    across->base + across->texels,
                                    down->base + down->taps[resampler->bottom - 1].first + TAPS};
        TRY(mipmap_visit(resampler->mipmap, window, add_patch, resampler, err));
        for (int64_t y = resampler->top; y < resampler->bottom; y++)
            draw_row(resampler, picture, y);
        memset(resampler->strip, 0, floats * sizeof(float));
    }
    return STATUS_OK;
}

static enum status draw(struct resampler *resampler, struct picture *picture,
                        const struct scene *scene, struct budget *budget, struct error *err)
{
    const struct shot shot = picture->camera.shot;
    /* A pixel of this size is a quarter of the plane, and texels any larger would overflow. */
    const double cells_per_pixel = fmin(shot.cells_per_pixel, 0x1p61);
    const int level = level_for(cells_per_pixel);
    resampler->colors = shot_colors_new(scene, cells_per_pixel, ldexp(1, 2 * level), budget, err);
    if (!resampler->colors)
        return STATUS_LIMIT;
    picture->palette = resampler->colors->palette;
    TRY(mipmap_new(&resampler->mipmap, scene, resampler->colors, level, budget, err));
    TRY(axis_init(&resampler->across, shot.origin.x, shot.x, picture->size.width, cells_per_pixel,
                  scene->grid_lines, budget, err));
    TRY(axis_init(&resampler->down, shot.origin.y, shot.y, picture->size.height, cells_per_pixel,
                  scene->grid_lines, budget, err));
    return draw_strips(resampler, picture, budget, err);
}

enum status resample_draw(struct picture *picture, const struct scene *scene, struct budget *budget,
                          struct error *err)
{
    struct resampler resampler = {0};
    const enum status status = draw(&resampler, picture, scene, budget, err);
    mipmap_free(resampler.mipmap);
    budget_free(resampler.colors);
    budget_free(resampler.strip);
    budget_free(resampler.across.taps);
    budget_free(resampler.across.lines);
    budget_free(resampler.down.taps);
    budget_free(resampler.down.lines);
    return status;
}
