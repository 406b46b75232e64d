/* Looking at cells costs far more than advancing them, so the population says when to look. It
 * proves nothing. */
#include "analysis/settle/proof.h"

#include "pattern/blocks.h"
#include "pattern/compare.h"

enum {
    PULSE = 12,       /* generations: a multiple of the common periods */
    SLOW_PULSE = 840, /* and of nearly all that a large soup leaves */
    STEADY_PULSES = 3,
    CLEARING = 256,   /* generations past the limit, for ships to get clear of the rest */
    SHORT_RUN = 8192, /* generations that do not repay the trials of ENGINE_AUTO... */
    FEW_CELLS = 4096, /* ...for so few cells */
    MANY_CELLS = 1 << 15,
    LONGEST_HORIZON = 1 << 20,
    FIRST_WINDOW = 128, /* generations */
    COARSE_STRIDE = 512,
    FINE_WORK = 1 << 25,      /* cells times generations in short strides, for one window */
    COMPARING_WORK = 1 << 21, /* cells, likewise */
};

struct chase {
    struct proof *proof;
    struct trial *trial;
    const struct pursuit *pursuit;
    int64_t first_generation;
    enum engine_kind kind; /* that the caller asked for */
    struct trial mark;
};

static bool is_plain_torus(const struct grid *grid)
{
    return grid->topology == TOPOLOGY_TORUS && grid->shift.x == 0 && grid->shift.y == 0;
}

/* Along an axis with edges, what leaves on one side comes back on the other. */
static enum status add_moved(struct blocks *blocks, const struct pattern *pattern, struct point by,
                             struct error *err)
{
    const struct size size = pattern->grid.size;
    const struct rect room = grid_rect(&pattern->grid);
    if (!grid_has_edges(&pattern->grid))
        return blocks_add_cells(blocks, pattern->cells, room, by, err);
    for (int64_t down = -(size.height != 0); down <= (size.height != 0); down++) {
        for (int64_t across = -(size.width != 0); across <= (size.width != 0); across++) {
            const struct point offset = {by.x + across * size.width, by.y + down * size.height};
            const struct rect window = rect_intersection(
                room, (struct rect){room.left - offset.x, room.top - offset.y,
                                    room.right - offset.x, room.bottom - offset.y});
            if (!rect_is_empty(window))
                TRY(blocks_add_cells(blocks, pattern->cells, window, offset, err));
        }
    }
    return STATUS_OK;
}

enum status proof_compare(const struct trial *earlier, const struct trial *later,
                          struct point displacement, bool *equal, struct error *err)
{
    struct budget *budget = earlier->options.budget;
    *equal = false;
    if (earlier->population != later->population)
        return STATUS_OK;
    if (earlier->population > budget->limit)
        return fail_over_budget(budget, err);
    if (displacement.x == 0 && displacement.y == 0)
        return cells_equal(earlier->pattern.cells, later->pattern.cells, equal, budget, err);
    struct blocks *moved;
    TRY(blocks_new(&moved, budget, err));
    enum status status = add_moved(moved, &earlier->pattern, displacement, err);
    if (status == STATUS_OK)
        status = cells_equal(blocks_cells(moved), later->pattern.cells, equal, budget, err);
    cells_free(blocks_cells(moved));
    return status;
}

static enum status compare_with_mark(struct chase *chase, struct rect marked, struct error *err)
{
    const struct pattern *pattern = &chase->trial->pattern;
    const struct grid *grid = &pattern->grid;
    struct rect box;
    TRY(cells_bounds(pattern->cells, &box, err));
    const struct point moved = {box.left - marked.left, box.top - marked.top};
    /* Moving counts only where the grid looks the same from the new place. */
    const bool blocked = (moved.x && grid->size.width) || (moved.y && grid->size.height);
    if (rect_width(box) != rect_width(marked) || rect_height(box) != rect_height(marked) ||
        (blocked && !is_plain_torus(grid)))
        return STATUS_OK;
    bool equal;
    TRY(proof_compare(&chase->mark, chase->trial, moved, &equal, err));
    const int64_t since = chase->mark.pattern.generation;
    if (equal)
        *chase->proof = (struct proof){PROOF_CYCLE, since, pattern->generation - since, moved};
    return STATUS_OK;
}

/* Watches for the present cells to come back: closely while that is cheap, and on a grid with
 * edges, where a glider's round trip is a period, now and then for the rest of the window. */
static enum status watch_window(struct chase *chase, int64_t window, struct error *err)
{
    struct trial *trial = chase->trial;
    TRY(trial_restart(&chase->mark, &trial->pattern, &trial->options, err));
    struct rect marked;
    TRY(cells_bounds(chase->mark.pattern.cells, &marked, err));
    const uint128 cells = chase->mark.population + 1;
    const int64_t fine_time = FIRST_WINDOW + (int64_t)(FINE_WORK / cells);
    int64_t comparisons = FIRST_WINDOW / TRIAL_STRIDE + (int64_t)(COMPARING_WORK / cells);
    for (int64_t time = 0; time < window && chase->proof->kind == PROOF_NONE;) {
        const bool fine = time < fine_time && comparisons > 0;
        if (!fine && !grid_has_edges(&trial->pattern.grid))
            break;
        const int64_t stride = fine ? TRIAL_STRIDE : COARSE_STRIDE - time % COARSE_STRIDE;
        TRY(trial_advance(trial, stride, err));
        time += stride;
        if (trial->population == chase->mark.population) {
            comparisons--;
            TRY(compare_with_mark(chase, marked, err));
        }
    }
    return STATUS_OK;
}

static int64_t elapsed(const struct chase *chase)
{
    return chase->trial->pattern.generation - chase->first_generation;
}

static bool is_too_large(const struct chase *chase)
{
    return chase->pursuit->most_cells && chase->trial->population > chase->pursuit->most_cells;
}

static void choose_engine(struct chase *chase)
{
    const bool slight = elapsed(chase) < SHORT_RUN && chase->trial->population < FEW_CELLS;
    if (!slight)
        trial_change_engine(chase->trial, chase->kind);
}

static enum status pass_milestone(const struct chase *chase, struct error *err)
{
    struct trial *milestones = chase->pursuit->milestones;
    if (!milestones)
        return STATUS_OK;
    trial_stop(&milestones[0]);
    milestones[0] = milestones[1]; /* it has no engine, so it can move */
    milestones[1] = (struct trial){0};
    return trial_restart(&milestones[1], &chase->trial->pattern, &chase->trial->options, err);
}

static enum status chase_on_grid(struct chase *chase, struct error *err)
{
    const int64_t limit = chase->pursuit->limit;
    for (int64_t window = FIRST_WINDOW; chase->proof->kind == PROOF_NONE && !is_too_large(chase);) {
        const int64_t now = chase->trial->pattern.generation;
        choose_engine(chase);
        TRY(pass_milestone(chase, err));
        TRY(watch_window(chase, now < limit ? min64(window, limit - now) : max64(window, SHORT_RUN),
                         err));
        if (now >= limit)
            break;
        window = max64(window, elapsed(chase));
    }
    return STATUS_OK;
}

static enum status survey(const struct chase *chase, struct ash *ash, struct effort effort,
                          struct error *err)
{
    const struct pattern *pattern = &chase->trial->pattern;
    TRY(ash_classify(ash, pattern->cells, pattern->generation, effort, err));
    if (ash->final)
        *chase->proof = (struct proof){.kind = PROOF_ASH, .generation = pattern->generation};
    return STATUS_OK;
}

static enum status feel_pulse(struct trial *trial, int64_t pulse, bool *steady, struct error *err)
{
    const uint128 population = trial->population;
    *steady = true;
    for (int i = 0; i < STEADY_PULSES && *steady; i++) {
        TRY(trial_advance(trial, pulse, err));
        *steady = trial->population == population;
    }
    return STATUS_OK;
}

static enum status look_quickly(const struct chase *chase, struct ash *ash, struct error *err)
{
    bool steady;
    TRY(feel_pulse(chase->trial, PULSE, &steady, err));
    return steady ? survey(chase, ash, QUICK_EFFORT, err) : STATUS_OK;
}

static enum status look_thoroughly(struct chase *chase, struct ash *ash, bool grown, bool is_last,
                                   struct error *err)
{
    if (grown && chase->trial->population > FEW_CELLS)
        return STATUS_OK;
    struct effort effort = THOROUGH_EFFORT;
    while (effort.horizon < min64(elapsed(chase) / 4, LONGEST_HORIZON))
        effort.horizon *= 2;
    /* Surveying much that is still active takes seconds. Rarer periods wait for the last look. */
    bool promising = is_last || chase->trial->population < MANY_CELLS;
    if (!promising)
        TRY(feel_pulse(chase->trial, SLOW_PULSE, &promising, err));
    if (promising)
        TRY(survey(chase, ash, effort, err));
    if (chase->proof->kind != PROOF_NONE)
        return STATUS_OK;
    return watch_window(chase, max64(elapsed(chase) / 4, FIRST_WINDOW), err);
}

static enum status chase_on_plane(struct chase *chase, struct ash *ash, struct error *err)
{
    struct trial *trial = chase->trial;
    const int64_t last = min64(chase->pursuit->limit, MAX_GENERATION - SHORT_RUN) + CLEARING;
    /* At the last two thorough looks. What has grown by half since is still growing. */
    uint128 populations[2] = {trial->population, trial->population};
    for (int64_t due = chase->pursuit->patience; !is_too_large(chase);) {
        choose_engine(chase);
        const bool is_last = trial->pattern.generation >= last;
        TRY(look_quickly(chase, ash, err));
        if (chase->proof->kind == PROOF_NONE && (is_last || elapsed(chase) >= due)) {
            const uint128 before = populations[!is_last];
            populations[0] = populations[1];
            populations[1] = trial->population;
            due = 2 * min64(elapsed(chase), MAX_GENERATION / 2);
            TRY(pass_milestone(chase, err));
            TRY(look_thoroughly(chase, ash, trial->population > before + before / 2, is_last, err));
        }
        if (chase->proof->kind != PROOF_NONE || is_last)
            break;
        const int64_t leap = min64(elapsed(chase) / 8, last - trial->pattern.generation);
        TRY(trial_advance(trial, TRIAL_STRIDE * max64(leap / TRIAL_STRIDE, 1), err));
    }
    return STATUS_OK;
}

enum status proof_seek(struct proof *proof, struct trial *trial, struct ash *ash,
                       const struct pursuit *pursuit, struct error *err)
{
    *proof = (struct proof){.kind = PROOF_NONE};
    struct chase chase = {.proof = proof,
                          .trial = trial,
                          .pursuit = pursuit,
                          .first_generation = trial->pattern.generation,
                          .kind = trial->options.kind};
    TRY(cells_population(trial->pattern.cells, &trial->population, err));
    if (chase.kind == ENGINE_AUTO)
        trial_change_engine(trial, ENGINE_TILES);
    const enum status status = grid_has_edges(&trial->pattern.grid)
                                   ? chase_on_grid(&chase, err)
                                   : chase_on_plane(&chase, ash, err);
    trial_stop(&chase.mark);
    return status;
}
