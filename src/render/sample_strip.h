/* Counts the live cells in each sample of a zoomed-out picture, some rows of samples at a time.
 *
 * While a sample is narrower than DENSITY_COARSE_FROM cells, exactly its own cells are counted. For
 * wider ones that would take time in proportion to the width, even in a quadtree. So their edges
 * are moved, by at most a quarter of a sample, onto aligned squares whose populations a quadtree
 * knows. Two to four such squares span a sample. Every cell still counts exactly once, and the
 * count is divided by the area really counted, so a uniform pattern shows no stripes. */
#ifndef LIFE_RENDER_SAMPLE_STRIP_H
#define LIFE_RENDER_SAMPLE_STRIP_H

#include "pattern/cells.h"
#include "render/camera.h"

enum { DENSITY_COARSE_FROM = 2 * BLOCK_SIDE };

/* How the cells from `first` up to `end` are divided into samples along one axis. The edges between
 * samples are rounded to multiples of `square_side`. */
struct sample_axis {
    int64_t first, end;
    int64_t samples, sample_side;
    int64_t square_side;
};

struct sample_strip {
    struct sample_axis across, down;
    int level;           /* of the squares that are counted; 0 for single cells */
    int64_t top, bottom; /* rows of samples */
    int64_t max_rows;
    uint128 *counts;
};

/* Makes a strip of no rows, above the first. The caller frees `counts`, which is NULL on failure.
 */
MUST_CHECK enum status strip_init(struct sample_strip *strip, const struct camera *camera,
                                  struct budget *budget, struct error *err);

/* Moves down to the next rows, if there are any. The counts stay as they are. */
bool strip_next(struct sample_strip *strip);

/* The cells that the strip's samples count. */
struct rect strip_window(const struct sample_strip *strip);

/* Adds the live cells to the counts. */
MUST_CHECK enum status strip_count(struct sample_strip *strip, struct cells *cells,
                                   struct error *err);

/* The counts of a row of samples, from `top` up to `bottom`. */
uint128 *strip_row(const struct sample_strip *strip, int64_t row);

/* The first cell that a sample counts. */
static inline int64_t sample_start(const struct sample_axis *axis, int64_t sample)
{
    if (sample == 0)
        return axis->first;
    if (sample == axis->samples)
        return axis->end;
    const int64_t exact = axis->first + sample * axis->sample_side;
    return min64((exact + (axis->square_side - 1) / 2) & -axis->square_side, axis->end);
}

/* How many cells a sample counts along the axis. */
static inline double sample_length(const struct sample_axis *axis, int64_t sample)
{
    return (double)(sample_start(axis, sample + 1) - sample_start(axis, sample));
}

#endif
