#include "format/state_runs.h"

#include "pattern/planes.h"

enum status state_runs_new(struct state_runs **out, struct budget *budget, struct error *err)
{
    *out = budget_alloc(budget, 1, sizeof **out, err);
    if (!*out)
        return STATUS_LIMIT;
    (*out)->budget = budget;
    return STATUS_OK;
}

enum status state_runs_add(struct state_runs *runs, struct point *at, uint64_t length,
                           unsigned state, struct error *err)
{
    if (length > (uint64_t)(WHOLE_PLANE.right - at->x))
        return fail(err, STATUS_LIMIT, "this run passes coordinate 2^62");
    for (; state >> runs->plane_count != 0; runs->plane_count++) {
        struct run_buffer *plane = &runs->planes[runs->plane_count];
        plane->budget = runs->budget;
        TRY(blocks_new(&plane->blocks, runs->budget, err));
    }
    const struct live_run run = {at->x, (int64_t)length};
    for (; state != 0; state &= state - 1)
        TRY(run_buffer_add(&runs->planes[__builtin_ctz(state)], at->y, &run, 1, err));
    at->x += run.length;
    return STATUS_OK;
}

enum status state_runs_finish(struct state_runs *runs, enum status status, struct cells **out,
                              struct error *err)
{
    struct planes planes = {.count = runs->plane_count};
    for (unsigned i = 0; i < planes.count; i++) {
        if (status == STATUS_OK)
            status = run_buffer_finish(&runs->planes[i], err);
        planes.at[i] = blocks_cells(runs->planes[i].blocks);
        run_buffer_release(&runs->planes[i]);
    }
    if (status == STATUS_OK)
        status = planes_join(out, &planes, runs->budget, err);
    planes_release(&planes);
    budget_free(runs);
    return status;
}
