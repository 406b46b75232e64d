#include "analysis/properties/phases.h"

#include "analysis/identify/period_torus.h"
#include "pattern/compare.h"
#include "pattern/edit.h"

void phases_release(struct phases *phases)
{
    lookahead_release(&phases->run);
    cells_free(phases->cut_open);
    cell_list_release(&phases->scratch);
}

static enum status choose_cut(struct phases *phases, struct cells *cells, struct error *err)
{
    TRY(cell_list_read(&phases->scratch, cells, err));
    phases->cut =
        torus_cut_open(&phases->scratch, &phases->run.pattern.grid, rect_corner(phases->box));
    return STATUS_OK;
}

/* Moves a ship that has been cut open to where it would be had it never crossed an edge. */
static enum status continue_from(struct phases *phases, struct rect earlier, struct error *err)
{
    const struct point jump = {phases->box.left - earlier.left, phases->box.top - earlier.top};
    const struct point step = torus_shorten(&phases->run.pattern.grid, jump);
    const struct point offset = {step.x - jump.x, step.y - jump.y};
    phases->box = rect_moved(phases->box, offset);
    TRY(cells_move(&phases->cut_open, offset, phases->scratch.budget, err));
    phases->cells = phases->cut_open;
    return STATUS_OK;
}

static enum status read_phase(struct phases *phases, struct error *err)
{
    const struct pattern *pattern = &phases->run.pattern;
    const bool moves = motion_moves(phases->subject->verdict->motion);
    const struct rect earlier = phases->box;
    phases->cells = pattern->cells;
    if (phases->needs_cut) {
        if (moves)
            TRY(choose_cut(phases, pattern->cells, err));
        cells_free(phases->cut_open);
        phases->cut_open = NULL;
        TRY(torus_cut_cells(&phases->cut_open, pattern, phases->cut, &phases->scratch, err));
        phases->cells = phases->cut_open;
    }
    TRY(cells_bounds(phases->cells, &phases->box, err));
    return phases->needs_cut && moves ? continue_from(phases, earlier, err) : STATUS_OK;
}

static enum status choose_cut_for_oscillator(struct phases *phases, struct error *err)
{
    struct cells *all;
    TRY(find_union_of_phases(&all, phases->subject, err));
    enum status status = cells_bounds(all, &phases->box, err);
    phases->needs_cut = !torus_is_in_one_piece(&phases->run.pattern.grid, phases->box);
    if (status == STATUS_OK && phases->needs_cut)
        status = choose_cut(phases, all, err);
    cells_free(all);
    return status;
}

enum status phases_start(struct phases *phases, const struct subject *subject, struct error *err)
{
    *phases = (struct phases){.subject = subject,
                              .scratch.budget = subject->options.budget,
                              .needs_cut = subject->start->grid.topology == TOPOLOGY_TORUS};
    TRY(lookahead_restart(&phases->run, subject->start, &subject->options, err));
    if (phases->needs_cut && !motion_moves(subject->verdict->motion))
        TRY(choose_cut_for_oscillator(phases, err));
    return read_phase(phases, err);
}

enum status phases_advance(struct phases *phases, int64_t generations, struct error *err)
{
    TRY(lookahead_advance(&phases->run, generations, err));
    return read_phase(phases, err);
}

enum status phases_match(bool *equal, const struct phases *a, const struct phases *b,
                         enum orientation orientation, struct error *err)
{
    const struct rect oriented = rect_oriented(a->box, orientation);
    *equal =
        rect_width(oriented) == rect_width(b->box) && rect_height(oriented) == rect_height(b->box);
    if (!*equal)
        return STATUS_OK;
    struct budget *budget = a->scratch.budget;
    struct cells *image;
    TRY(cells_copy(&image, a->cells, budget, err));
    enum status status = cells_orient(&image, orientation, budget, err);
    const struct point offset = {b->box.left - a->box.left, b->box.top - a->box.top};
    if (status == STATUS_OK)
        status = cells_move(&image, offset, budget, err);
    if (status == STATUS_OK)
        status = cells_equal(image, b->cells, equal, budget, err);
    cells_free(image);
    return status;
}
