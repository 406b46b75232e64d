/* A large sheet would pass through the cache once per generation. Instead a strip of rows goes
 * through all the generations of the sweep while it is there, moving up by one row each time so
 * that it only needs rows that the strip before it has made:
 *
 *     generation 4   \  |   /   /   /   /  |  |  /   ...
 *     generation 1    \ |  /   /   /   /   / \| /
 *                 seam  ^   strips of a band  ^ seam
 *
 * Rows are those of vectors, so the sheet's last row is always followed by its first, in the next
 * tier or across the grid's edge. Bands of strips are independent, since each gives up a row at
 * both ends per generation, so they are the unit for threads. The seams between them are filled in
 * afterwards, and no cell is computed twice.
 *
 * As the sheet slides up, a band leaves the last two rows of every generation behind, where the
 * seam below finds them. Its first two, its ledge, are always in the same place, so it saves a copy
 * of each for the seam above. When the sheet is to slide down instead, all of this is upside down,
 * and rows are counted from the last. */
#include "engine/dense/sweep.h"

#include <string.h>

enum { FEWEST_GENERATIONS = 32, MOST_GENERATIONS = 128, BANDS_PER_THREAD = 4 };

/* Well within a second-level cache. */
enum { STRIP_BYTES = 256 << 10 };

/* In vectors of Life: what is worth waking a thread for, and what keeps signals waiting. */
#define LEAST_WORK_PER_BAND 6e4
#define MOST_WORK 4.3e8

struct schedule {
    const struct run *run;
    const struct sheet *sheet;
    const struct rim *rim;
    uint64_t *ledges;
    bool upside_down;
    int64_t strip_rows, bands, sweeps, generations; /* the last is for each sweep */
};

/* A band, or the seam above it, in one sweep. */
struct part {
    const struct schedule *schedule;
    int64_t start; /* generations made by the sweeps before */
    int64_t band, top, bottom;
};

static ptrdiff_t onward(const struct schedule *schedule)
{
    return (schedule->upside_down ? -1 : 1) * (ptrdiff_t)schedule->sheet->shape.stride;
}

/* Where the sheet begins in generation t of the sweep. */
static uint64_t *memory_at(const struct part *part, int64_t t)
{
    return part->schedule->sheet->memory - (part->start + t) * onward(part->schedule);
}

static uint64_t *row_at(const struct part *part, int64_t t, int64_t row)
{
    const struct sheet *sheet = part->schedule->sheet;
    return memory_at(part, t) +
           sheet_row(sheet, part->schedule->upside_down ? sheet->rows - 1 - row : row);
}

/* Makes generation t + 1 of these rows. */
static void step_rows(const struct part *part, int64_t t, int64_t first, int64_t end)
{
    const struct run *run = part->schedule->run;
    const struct sheet *sheet = part->schedule->sheet;
    const unsigned parity = (run_parity(run) + (unsigned)(part->start + t)) % 2;
    sheet->kernel->step(&run->circuits, parity, row_at(part, t, first), onward(part->schedule),
                        &sheet->shape, end - first);
}

static size_t ledge_words(const struct sheet *sheet)
{
    return 2 * sheet->shape.stride;
}

enum direction { SAVE, RESTORE };

static void copy_ledge(const struct part *part, int64_t t, enum direction direction)
{
    const struct schedule *schedule = part->schedule;
    const struct sheet *sheet = schedule->sheet;
    uint64_t *ledge =
        row_at(part, 0, part->top + schedule->upside_down) - sheet->kernel->vector_words;
    uint64_t *copy = schedule->ledges +
                     (size_t)(part->band * (schedule->generations + 1) + t) * ledge_words(sheet);
    memcpy(direction == SAVE ? copy : ledge, direction == SAVE ? ledge : copy,
           ledge_words(sheet) * sizeof *copy);
}

static void make_band(const struct part *part)
{
    const struct schedule *schedule = part->schedule;
    for (int64_t strip = part->top; strip < part->bottom; strip += schedule->strip_rows) {
        const int64_t next = min64(strip + schedule->strip_rows, part->bottom);
        for (int64_t t = 0; t < schedule->generations; t++) {
            const int64_t highest = part->top + t + 1, end = next - t - 1;
            const int64_t first = max64(strip - t - 1, highest);
            if (first >= end)
                break;
            if (first == highest)
                copy_ledge(part, t, SAVE);
            step_rows(part, t, first, end);
        }
    }
}

/* The seam above the first band is also the one below the last. */
static void make_seam(const struct part *part)
{
    const struct schedule *schedule = part->schedule;
    const struct sheet *sheet = schedule->sheet;
    copy_ledge(part, schedule->generations, SAVE);
    for (int64_t t = 0; t < schedule->generations; t++) {
        copy_ledge(part, t, RESTORE);
        if (part->band == 0) {
            if (part->start + t > 0)
                rim_fill(schedule->rim, sheet, memory_at(part, t));
            step_rows(part, t, sheet->rows - t - 1, sheet->rows);
        }
        step_rows(part, t, max64(part->top - t - 1, 0), part->top + t + 1);
    }
    copy_ledge(part, schedule->generations, RESTORE);
}

/* Waves of bands and of seams take turns. Each sweep begins one band further down, so that what a
 * part waits for was begun early in the wave before. */
static void make_part(void *context, size_t task)
{
    const struct schedule *schedule = context;
    const int64_t bands = schedule->bands, height = schedule->sheet->rows;
    const int64_t wave = (int64_t)task / bands, band = ((int64_t)task + (wave + 1) / 2) % bands;
    const struct part part = {schedule, wave / 2 * schedule->generations, band,
                              height * band / bands, height * (band + 1) / bands};
    if (wave % 2 == 0)
        make_band(&part);
    else
        make_seam(&part);
}

/* The size of the fewest equal shares that are at most `most`, so that the last is not short. */
static int64_t equal_share(int64_t total, int64_t most)
{
    return 1 + (total - 1) / (1 + (total - 1) / most);
}

/* In vectors of Life. */
static double work_per_generation(const struct run *run, const struct sheet *sheet)
{
    static const double effort[] = {[NETWORK_LIFE] = 1,
                                    [NETWORK_TOTALISTIC] = 3,
                                    [NETWORK_PARTIAL] = 4,
                                    [NETWORK_GENERAL] = 16};
    return (double)sheet->shape.columns * (double)sheet->rows * effort[run->circuits.network];
}

/* Returns false if the sheet is best stepped in one piece. */
static bool plan(struct schedule *schedule, int64_t wanted, size_t affordable_ledges)
{
    const struct sheet *sheet = schedule->sheet;
    const int64_t height = sheet->rows, threads = (int64_t)pool_threads(schedule->run->pool);
    const double work = work_per_generation(schedule->run, sheet);
    const int64_t most =
        min64(max64(sheet->spare_above, sheet->spare_below), 1 + (int64_t)(MOST_WORK / work));
    int64_t bands = threads == 1 ? 1 : threads * BANDS_PER_THREAD;
    /* Longer sweeps touch the sheet less often, but leave more to the ledges and seams. */
    const int64_t apt = min64(max64(height / (8 * bands), FEWEST_GENERATIONS), MOST_GENERATIONS);
    const int64_t affordable = max64((int64_t)affordable_ledges / bands - 1, 1);
    const int64_t generations = equal_share(wanted, min64(min64(apt, affordable), most));
    const int64_t worthwhile = (int64_t)(work * (double)generations / LEAST_WORK_PER_BAND);
    const int64_t least_height = 2 * generations + 2; /* the last ledge must be left */
    bands = min64(min64(bands, max64(worthwhile, 1)), height / least_height);
    schedule->bands = threads > 0 && bands > threads ? bands - bands % threads : bands;
    schedule->generations = generations;
    schedule->sweeps = min64(wanted, most) / generations;
    /* An even number, because the kernel makes two at a time. */
    const size_t two_rows = ledge_words(sheet) * sizeof *sheet->memory;
    schedule->strip_rows = 2 * max64(1, (int64_t)(STRIP_BYTES / two_rows));
    return bands > 1 || (bands == 1 && generations > 1 && height > schedule->strip_rows);
}

enum status sweep_advance(const struct run *run, struct sheet *sheet, const struct rim *rim,
                          struct ledges *ledges, int64_t *generations, struct error *err)
{
    struct schedule schedule = {run, sheet, rim,
                                .upside_down = sheet->spare_below > sheet->spare_above};
    rim_fill(rim, sheet, sheet->memory);
    const size_t ledge_bytes = ledge_words(sheet) * sizeof *ledges->words;
    const size_t affordable =
        max_size(ledges->capacity, budget_left(run->budget) / 2 / ledge_bytes);
    if (plan(&schedule, rim_is_local(rim) ? *generations : 1, affordable)) {
        const size_t count = (size_t)(schedule.bands * (schedule.generations + 1));
        schedule.ledges =
            budget_reserve(run->budget, ledges->words, &ledges->capacity, count, ledge_bytes, err);
        if (!schedule.ledges)
            return STATUS_LIMIT;
        ledges->words = schedule.ledges;
        pool_run_waves(run->pool, 2 * (size_t)schedule.sweeps, (size_t)schedule.bands, make_part,
                       &schedule);
        *generations = schedule.sweeps * schedule.generations;
    } else {
        step_rows(&(struct part){.schedule = &schedule}, 0, 0, sheet->rows);
        *generations = 1;
    }
    sheet_slide(sheet, schedule.upside_down ? *generations : -*generations);
    return STATUS_OK;
}
