/* Stepped one generation at a time, a large bit grid would pass through the cache once for each.
 * Instead a strip of rows goes through all the generations of a sweep while it is in the cache
 * (time skewing). It moves up by one row each generation, so that it needs only rows that the strip
 * before it has computed:
 *
 *     generation 4   \  |   /   /   /   /  |  |  /   ...
 *     generation 1    \ |  /   /   /   /   / \| /
 *                 seam  ^   strips of a band  ^ seam
 *
 * A row here is a row of vectors, so the last row is always followed by the first, in the subgrid
 * below or across the grid's edge. A band is a run of consecutive strips. It shrinks by a row at
 * both ends per generation, which makes bands independent of each other, so they are the unit of
 * work for threads. The triangular seams between them are filled in afterwards, and no cell is
 * computed twice.
 *
 * As the bit grid slides up, a band leaves the last two rows of every generation behind in memory,
 * where the seam below reads them. Its first two rows, the boundary rows, are overwritten in every
 * generation, so it saves copies of them for the seam above. When the bit grid slides down instead,
 * all of this is upside down, and rows are counted from the last. */
#include "engine/dense/sweep.h"

#include <string.h>

#include "base/array.h"

enum { MIN_SWEEP_GENERATIONS = 32, MAX_SWEEP_GENERATIONS = 128, BANDS_PER_THREAD = 4 };

/* Well within a second-level cache. */
enum { STRIP_BYTES = 256 << 10 };

/* The least work that is worth waking a thread for, and the most that may delay the response to a
 * signal. The unit is that of work_per_generation. */
#define MIN_WORK_PER_BAND 6e4
#define MAX_WORK_PER_CALL 4.3e8

/* What a plane of states adds to sweep_cost. */
#define PLANE_COST 1.0

struct sweep_schedule {
    const struct engine_context *ctx;
    const struct bitgrid *bitgrid;
    const struct halo *halo;
    const struct plane_rule *rule;
    const struct sweep_buffers *buffers;
    bool upside_down;
    int64_t strip_rows, bands, sweeps, generations; /* `generations` is per sweep */
};

/* A band, or the seam above it, in one sweep. */
struct sweep_task {
    const struct sweep_schedule *schedule;
    int64_t start; /* generations done by earlier sweeps */
    int64_t band, top, bottom;
};

static ptrdiff_t row_step(const struct sweep_schedule *schedule)
{
    return (schedule->upside_down ? -1 : 1) * (ptrdiff_t)schedule->bitgrid->shape.stride;
}

/* Where the bit grid begins in generation t of the sweep. */
static uint64_t *memory_at(const struct sweep_task *task, int64_t t)
{
    return task->schedule->bitgrid->memory - (task->start + t) * row_step(task->schedule);
}

static uint64_t *row_at(const struct sweep_task *task, int64_t t, int64_t row)
{
    const struct bitgrid *bitgrid = task->schedule->bitgrid;
    return memory_at(task, t) +
           bitgrid_row_offset(bitgrid, task->schedule->upside_down ? bitgrid->rows - 1 - row : row);
}

/* Computes generation t + 1 of these rows. */
static void step_rows(const struct sweep_task *task, int64_t t, int64_t first, int64_t end)
{
    const struct sweep_schedule *schedule = task->schedule;
    const struct engine_context *ctx = schedule->ctx;
    const struct bitgrid *bitgrid = schedule->bitgrid;
    const unsigned parity = (context_parity(ctx) + (unsigned)(task->start + t)) % 2;
    const struct row_shape *shape = &bitgrid->shape;
    uint64_t *row = row_at(task, t, first);
    if (shape->planes == 1)
        bitgrid->kernel->step(&ctx->circuits, parity, row, row_step(schedule), shape, end - first);
    else /* a band and its seam never run at the same time, so they share their scratch space */
        bitgrid->kernel->step_planes(schedule->rule, row, row_step(schedule), shape, end - first,
                                     schedule->buffers->scratch +
                                         (size_t)task->band * scratch_words(shape));
}

static size_t boundary_words(const struct bitgrid *bitgrid)
{
    return 2 * bitgrid->shape.stride;
}

enum boundary_action { SAVE, RESTORE };

static void copy_boundary(const struct sweep_task *task, int64_t t, enum boundary_action action)
{
    const struct sweep_schedule *schedule = task->schedule;
    const struct bitgrid *bitgrid = schedule->bitgrid;
    uint64_t *boundary =
        row_at(task, 0, task->top + schedule->upside_down) - bitgrid->kernel->vector_words;
    uint64_t *copy =
        schedule->buffers->boundaries +
        (size_t)(task->band * (schedule->generations + 1) + t) * boundary_words(bitgrid);
    memcpy(action == SAVE ? copy : boundary, action == SAVE ? boundary : copy,
           boundary_words(bitgrid) * sizeof *copy);
}

static void step_band(const struct sweep_task *task)
{
    const struct sweep_schedule *schedule = task->schedule;
    for (int64_t strip = task->top; strip < task->bottom; strip += schedule->strip_rows) {
        const int64_t next = min64(strip + schedule->strip_rows, task->bottom);
        for (int64_t t = 0; t < schedule->generations; t++) {
            const int64_t highest = task->top + t + 1, end = next - t - 1;
            const int64_t first = max64(strip - t - 1, highest);
            if (first >= end)
                break;
            if (first == highest)
                copy_boundary(task, t, SAVE);
            step_rows(task, t, first, end);
        }
    }
}

/* The seam above the first band is also the one below the last. */
static void step_seam(const struct sweep_task *task)
{
    const struct sweep_schedule *schedule = task->schedule;
    const struct bitgrid *bitgrid = schedule->bitgrid;
    copy_boundary(task, schedule->generations, SAVE);
    for (int64_t t = 0; t < schedule->generations; t++) {
        copy_boundary(task, t, RESTORE);
        if (task->band == 0) {
            if (task->start + t > 0)
                halo_fill(schedule->halo, bitgrid, memory_at(task, t));
            step_rows(task, t, bitgrid->rows - t - 1, bitgrid->rows);
        }
        step_rows(task, t, max64(task->top - t - 1, 0), task->top + t + 1);
    }
    copy_boundary(task, schedule->generations, RESTORE);
}

/* Tasks run in waves, which alternate between all the bands and all the seams. Each sweep begins
 * one band further down, so that the tasks that a task waits for began early in the previous
 * wave. */
static void run_task(void *context, size_t index)
{
    const struct sweep_schedule *schedule = context;
    const int64_t bands = schedule->bands, height = schedule->bitgrid->rows;
    const int64_t wave = (int64_t)index / bands, band = ((int64_t)index + (wave + 1) / 2) % bands;
    const struct sweep_task task = {schedule, wave / 2 * schedule->generations, band,
                                    height * band / bands, height * (band + 1) / bands};
    if (wave % 2 == 0)
        step_band(&task);
    else
        step_seam(&task);
}

/* Divides `total` into the fewest equal shares of at most `limit`, and returns their size. */
static int64_t equal_share(int64_t total, int64_t limit)
{
    return 1 + (total - 1) / (1 + (total - 1) / limit);
}

double sweep_cost(const struct engine_context *ctx)
{
    const unsigned planes = planes_for(rule_states(ctx->pattern->rule));
    return ctx->circuits.cost + (planes == 1 ? 0 : planes * PLANE_COST);
}

/* The unit is the time that one vector of cells takes under B3/S23. */
static double work_per_generation(const struct engine_context *ctx, const struct bitgrid *bitgrid)
{
    return (double)bitgrid->shape.columns * (double)bitgrid->rows * sweep_cost(ctx);
}

/* Fills in the schedule. Returns false if one plain pass over all rows is better than a sweep. */
static bool plan(struct sweep_schedule *schedule, int64_t wanted, size_t max_boundaries)
{
    const struct bitgrid *bitgrid = schedule->bitgrid;
    const int64_t height = bitgrid->rows, threads = (int64_t)pool_threads(schedule->ctx->pool);
    const double work = work_per_generation(schedule->ctx, bitgrid);
    const int64_t limit = min64(max64(bitgrid->spare_above, bitgrid->spare_below),
                                1 + (int64_t)(MAX_WORK_PER_CALL / work));
    int64_t bands = threads == 1 ? 1 : threads * BANDS_PER_THREAD;
    /* Longer sweeps make fewer passes through memory, but have wider seams and save more rows. */
    const int64_t preferred =
        min64(max64(height / (8 * bands), MIN_SWEEP_GENERATIONS), MAX_SWEEP_GENERATIONS);
    const int64_t affordable = max64((int64_t)max_boundaries / bands - 1, 1);
    const int64_t generations = equal_share(wanted, min64(min64(preferred, affordable), limit));
    const int64_t worthwhile = (int64_t)(work * (double)generations / MIN_WORK_PER_BAND);
    const int64_t min_height = 2 * generations + 2; /* two boundary rows must remain at the end */
    bands = min64(min64(bands, max64(worthwhile, 1)), height / min_height);
    schedule->bands = threads > 0 && bands > threads ? bands - bands % threads : bands;
    schedule->generations = generations;
    schedule->sweeps = min64(wanted, limit) / generations;
    /* The number is even because the kernel computes two rows at a time. */
    const size_t two_rows = boundary_words(bitgrid) * sizeof *bitgrid->memory;
    schedule->strip_rows = 2 * max64(1, (int64_t)(STRIP_BYTES / two_rows));
    return bands > 1 || (bands == 1 && generations > 1 && height > schedule->strip_rows);
}

void sweep_buffers_release(struct sweep_buffers *buffers)
{
    budget_free(buffers->boundaries);
    budget_free(buffers->scratch);
    *buffers = (struct sweep_buffers){0};
}

enum status sweep_advance(const struct engine_context *ctx, struct bitgrid *bitgrid,
                          const struct halo *halo, const struct plane_rule *rule,
                          struct sweep_buffers *buffers, int64_t *generations, struct error *err)
{
    struct sweep_schedule schedule = {
        ctx,  bitgrid, halo,
        rule, buffers, .upside_down = bitgrid->spare_below > bitgrid->spare_above};
    halo_fill(halo, bitgrid, bitgrid->memory);
    const size_t boundary_bytes = boundary_words(bitgrid) * sizeof *buffers->boundaries;
    const size_t affordable = max_size(buffers->boundary_capacity / boundary_words(bitgrid),
                                       budget_left(ctx->budget) / 2 / boundary_bytes);
    const bool in_bands = plan(&schedule, halo_is_local(halo) ? *generations : 1, affordable);
    if (bitgrid->shape.planes > 1)
        TRY(ARRAY_RESERVE(ctx->budget, buffers->scratch, buffers->scratch_capacity,
                          (size_t)max64(schedule.bands, 1) * scratch_words(&bitgrid->shape), err));
    if (in_bands) {
        const size_t count = (size_t)(schedule.bands * (schedule.generations + 1));
        TRY(ARRAY_RESERVE(ctx->budget, buffers->boundaries, buffers->boundary_capacity,
                          count * boundary_words(bitgrid), err));
        pool_run_waves(ctx->pool, 2 * (size_t)schedule.sweeps, (size_t)schedule.bands, run_task,
                       &schedule);
        *generations = schedule.sweeps * schedule.generations;
    } else {
        step_rows(&(struct sweep_task){.schedule = &schedule}, 0, 0, bitgrid->rows);
        *generations = 1;
    }
    bitgrid_slide(bitgrid, schedule.upside_down ? *generations : -*generations);
    return STATUS_OK;
}
