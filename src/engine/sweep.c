/* A large sheet would pass through the cache once per generation. Instead a strip of rows goes
 * through all the generations of the sweep while it is there, moving up by one row each time so
 * that it only needs rows that the strip before it has made:
 *
 *     generation 4   \  |   /   /   /   /  |  |  /   ...
 *     generation 1    \ |  /   /   /   /   / \| /
 *                 seam  ^   strips of a band  ^ seam
 *
 * Bands of strips are independent, since each gives up a row at both ends per generation, so they
 * are the unit for threads. The seams between them are filled in afterwards. No cell is computed
 * twice, and two sheets suffice. */
#include "engine/sweep.h"

enum { FEWEST_GENERATIONS = 32, MOST_GENERATIONS = 128, BANDS_PER_THREAD = 4 };

/* In vectors of Life: what is worth waking a thread for, and what keeps signals waiting. */
#define LEAST_WORK_PER_BAND 6e4
#define MOST_WORK 4.3e8

struct schedule {
    struct sweep sweep;
    int64_t height, bands, generations;
};

/* Fetches row `ahead`, which is not before `first`, on the way. */
static void make_rows(const struct sweep *sweep, int64_t generation, int64_t first, int64_t end,
                      int64_t ahead)
{
    if (first >= end)
        return;
    const struct sheet *from = &sweep->sheets[(generation - 1) % 2];
    const struct sheet *to = &sweep->sheets[generation % 2];
    const unsigned parity = (run_parity(sweep->run) + (unsigned)generation - 1) % 2;
    struct strip strip = sheet_strip(to, end - first);
    strip.ahead = (size_t)(ahead - first) * to->kernel->vector_words;
    to->kernel->step(&sweep->run->circuits, parity, sheet_vector(from, 0, first),
                     sheet_vector(to, 0, first), strip);
    rim_fill_sides(sweep->rim, to, first, end - first);
}

static int64_t band_top(const struct schedule *schedule, size_t band)
{
    return schedule->height * (int64_t)band / schedule->bands;
}

static void make_band(void *context, size_t band)
{
    const struct schedule *schedule = context;
    const int64_t top = band_top(schedule, band), bottom = band_top(schedule, band + 1);
    const int64_t rows = schedule->sweep.sheets->strip_rows;
    for (int64_t strip = top; strip < bottom; strip += rows) {
        const int64_t next = min64(strip + rows, bottom);
        /* Meanwhile the next strip trickles in from memory, a row or two each generation. */
        for (int64_t lag = 0; lag < schedule->generations; lag++)
            make_rows(&schedule->sweep, lag + 1, max64(strip - lag, top + lag), next - lag,
                      min64(next + lag * rows / schedule->generations, bottom));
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
            rim_fill_ends(sweep->rim, &sweep->sheets[lag % 2]);
            make_rows(sweep, lag + 1, schedule->height - lag, schedule->height, schedule->height);
        }
        make_rows(sweep, lag + 1, max64(middle - lag, 0), middle + lag, middle);
    }
}

static int64_t count_generations(struct sweep sweep, int64_t height, double work, int64_t wanted)
{
    if (!rim_is_local(sweep.rim))
        return 1;
    /* Longer sweeps touch memory less, but leave more to the seams. */
    int64_t most = min64(max64(height / 64, FEWEST_GENERATIONS), MOST_GENERATIONS);
    most = max64(1, min64(min64(most, height / 2), (int64_t)(MOST_WORK / work)));
    return 1 + (wanted - 1) / (1 + (wanted - 1) / most); /* equal sweeps, not a short last one */
}

static struct schedule plan(struct sweep sweep, int64_t wanted)
{
    static const double effort[] = {
        [NETWORK_LIFE] = 1, [NETWORK_TOTALISTIC] = 4, [NETWORK_GENERAL] = 32};
    const struct sheet *sheet = sweep.sheets;
    const int64_t height = rect_height(sheet->area);
    const double work = (double)(sheet->columns * height) * effort[sweep.run->circuits.network];
    const int64_t generations = count_generations(sweep, height, work, wanted);
    const int64_t threads = (int64_t)pool_threads(sweep.run->pool);
    const int64_t worthwhile = (int64_t)(work * (double)generations / LEAST_WORK_PER_BAND);
    int64_t bands = threads == 1 ? 1 : min64(worthwhile, threads * BANDS_PER_THREAD);
    bands = max64(1, min64(bands, height / (2 * generations)));
    if (threads > 0 && bands > threads)
        bands -= bands % threads;
    const bool stays_in_cache = bands == 1 && height <= sheet->strip_rows;
    return (struct schedule){sweep, height, bands, stays_in_cache ? 1 : generations};
}

int64_t sweep_advance(struct sweep sweep, int64_t wanted)
{
    struct schedule schedule = plan(sweep, wanted);
    rim_fill_ends(sweep.rim, &sweep.sheets[0]);
    pool_run(sweep.run->pool, (size_t)schedule.bands, make_band, &schedule);
    if (schedule.generations > 1)
        pool_run(sweep.run->pool, (size_t)schedule.bands, make_seam, &schedule);
    return schedule.generations;
}
