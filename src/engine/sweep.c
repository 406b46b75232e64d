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

enum { MOST_GENERATIONS = 64, BANDS_PER_THREAD = 4 };

/* In cell updates: what is worth waking a thread for, and what keeps signals waiting. */
#define LEAST_WORK_PER_BAND 16e6
#define MOST_WORK 8e10

struct schedule {
    struct sweep sweep;
    int64_t height, bands, generations;
};

static void make_rows(const struct sweep *sweep, int64_t generation, int64_t first, int64_t end)
{
    if (first >= end)
        return;
    const struct sheet *from = &sweep->sheets[(generation - 1) % 2];
    const struct sheet *to = &sweep->sheets[generation % 2];
    const unsigned parity = (run_parity(sweep->run) + (unsigned)generation - 1) % 2;
    to->kernel->step(&sweep->run->circuits, parity, sheet_vector(from, 0, first),
                     sheet_vector(to, 0, first), sheet_strip(to, end - first));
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
    for (int64_t strip = top; strip < bottom; strip += rows)
        for (int64_t lag = 0; lag < schedule->generations; lag++)
            make_rows(&schedule->sweep, lag + 1, max64(strip - lag, top + lag),
                      min64(strip + rows, bottom) - lag);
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
            make_rows(sweep, lag + 1, schedule->height - lag, schedule->height);
        }
        make_rows(sweep, lag + 1, max64(middle - lag, 0), middle + lag);
    }
}

static struct schedule plan(struct sweep sweep, int64_t wanted)
{
    const struct sheet *sheet = sweep.sheets;
    const int64_t height = rect_height(sheet->area);
    const double effort = sweep.run->circuits.network == NETWORK_GENERAL ? 32 : 1;
    const double work = (double)rect_width(sheet->area) * (double)height * effort;
    int64_t generations = min64(min64(wanted, MOST_GENERATIONS), 1 + (int64_t)(MOST_WORK / work));
    if (!rim_is_local(sweep.rim))
        generations = 1;
    const int64_t threads = (int64_t)pool_threads(sweep.run->pool);
    const int64_t worthwhile = (int64_t)(work * (double)generations / LEAST_WORK_PER_BAND);
    int64_t bands = threads == 1 ? 1 : min64(worthwhile, threads * BANDS_PER_THREAD);
    bands = max64(1, min64(bands, height / (2 * generations)));
    if (bands > threads)
        bands -= bands % threads;
    if (bands == 1 && height <= sheet->strip_rows)
        generations = 1;
    return (struct schedule){sweep, height, bands,
                             max64(1, min64(generations, height / bands / 2))};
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
