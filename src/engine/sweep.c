/* A large sheet would pass through the cache once per generation. Instead a strip of rows goes
 * through all the generations of the sweep while it is there, moving up by one row each time so
 * that it only needs rows that the strip before it has made:
 *
 *     generation 4   \  |   /   /   /   /  |  |  /   ...
 *     generation 1    \ |  /   /   /   /   / \| /
 *                 seam  ^   strips of a band  ^ seam
 *
 * Rows are those of vectors, so the sheet's last row is always followed by its first, in the next
 * panel or across the grid's edge. Bands of strips are independent, since each gives up a row at
 * both ends per generation, so they are the unit for threads. The seams between them are filled in
 * afterwards. No cell is computed twice, and two sheets suffice. */
#include "engine/sweep.h"

enum { FEWEST_GENERATIONS = 32, MOST_GENERATIONS = 128, BANDS_PER_THREAD = 4 };

/* Of both sheets in a strip: well within a second-level cache. */
enum { STRIP_BYTES = 192 << 10 };

/* In vectors of Life: what is worth waking a thread for, and what keeps signals waiting. */
#define LEAST_WORK_PER_BAND 6e4
#define MOST_WORK 4.3e8

struct schedule {
    struct sweep sweep;
    int64_t height, strip_rows, bands, generations;
};

static void make_rows(const struct sweep *sweep, int64_t generation, int64_t first, int64_t end)
{
    if (first >= end)
        return;
    const struct sheet *from = &sweep->sheets[(generation - 1) % 2];
    const struct sheet *to = &sweep->sheets[generation % 2];
    const unsigned parity = (run_parity(sweep->run) + (unsigned)generation - 1) % 2;
    const size_t at = sheet_row(to, first);
    to->kernel->step(&sweep->run->circuits, parity, from->memory + at, to->memory + at, &to->shape,
                     (size_t)(end - first));
}

static int64_t band_top(const struct schedule *schedule, size_t band)
{
    return schedule->height * (int64_t)band / schedule->bands;
}

static void make_band(void *context, size_t band)
{
    const struct schedule *schedule = context;
    const int64_t top = band_top(schedule, band), bottom = band_top(schedule, band + 1);
    for (int64_t strip = top; strip < bottom; strip += schedule->strip_rows) {
        const int64_t next = min64(strip + schedule->strip_rows, bottom);
        for (int64_t lag = 0; lag < schedule->generations; lag++)
            make_rows(&schedule->sweep, lag + 1, max64(strip - lag, top + lag), next - lag);
    }
}

/* The seam above the first band is also the one below the last. */
static void make_seam(void *context, size_t band)
{
    const struct schedule *schedule = context;
    const struct sweep *sweep = &schedule->sweep;
    const int64_t middle = band_top(schedule, band);
    for (int64_t lag = 1; lag < schedule->generations; lag++) {
        if (band == 0) {
            rim_fill(sweep->rim, &sweep->sheets[lag % 2]);
            make_rows(sweep, lag + 1, schedule->height - lag, schedule->height);
        }
        make_rows(sweep, lag + 1, max64(middle - lag, 0), middle + lag);
    }
}

static int64_t count_generations(struct sweep sweep, int64_t bands, double work, int64_t wanted)
{
    if (!rim_is_local(sweep.rim))
        return 1;
    /* Longer sweeps touch memory less, but leave more to the seams. */
    const int64_t height = sweep.sheets->rows;
    int64_t most = min64(max64(height / (4 * bands), FEWEST_GENERATIONS), MOST_GENERATIONS);
    most = max64(1, min64(min64(most, height / (bands == 1 ? 2 : 4)), (int64_t)(MOST_WORK / work)));
    return 1 + (wanted - 1) / (1 + (wanted - 1) / most); /* equal sweeps, not a short last one */
}

static struct schedule plan(struct sweep sweep, int64_t wanted)
{
    static const double effort[] = {[NETWORK_LIFE] = 1,
                                    [NETWORK_TOTALISTIC] = 3,
                                    [NETWORK_PARTIAL] = 4,
                                    [NETWORK_GENERAL] = 16};
    const struct sheet *sheet = sweep.sheets;
    const int64_t height = sheet->rows, threads = (int64_t)pool_threads(sweep.run->pool);
    const double work =
        (double)sheet->shape.columns * (double)height * effort[sweep.run->circuits.network];
    int64_t bands = threads == 1 ? 1 : threads * BANDS_PER_THREAD;
    const int64_t generations = count_generations(sweep, bands, work, wanted);
    const int64_t worthwhile = (int64_t)(work * (double)generations / LEAST_WORK_PER_BAND);
    bands = max64(1, min64(min64(bands, worthwhile), height / (2 * generations)));
    if (threads > 0 && bands > threads)
        bands -= bands % threads;
    const int64_t row_bytes = (int64_t)(sheet->shape.stride * sizeof *sheet->memory);
    /* An even number, because the kernel makes two at a time. */
    const int64_t strip_rows = 2 * max64(1, STRIP_BYTES / (4 * row_bytes));
    const bool stays_in_cache = bands == 1 && height <= strip_rows;
    return (struct schedule){sweep, height, strip_rows, bands, stays_in_cache ? 1 : generations};
}

int64_t sweep_advance(struct sweep sweep, int64_t wanted)
{
    struct schedule schedule = plan(sweep, wanted);
    rim_fill(sweep.rim, &sweep.sheets[0]);
    pool_run(sweep.run->pool, (size_t)schedule.bands, make_band, &schedule);
    if (schedule.generations > 1)
        pool_run(sweep.run->pool, (size_t)schedule.bands, make_seam, &schedule);
    return schedule.generations;
}
