/* There are two proofs. On the plane, ash_classify may show that only periodic objects remain, and
 * that they never meet. On any grid and under any rule, the whole pattern may repeat. Both cost far
 * more than advancing the pattern, so the population is used to choose when to try them. It is
 * never part of the proof.
 *
 * Where there can be ash, a quick check is made often: it looks for ash with short periods, and
 * only if the population is steady. A thorough check is made each time the length of the run has
 * doubled: it allows longer periods, and also looks for a repeat of the whole pattern. */
#include "analysis/settle/proof.h"

#include <math.h>

#include "analysis/objects/apgcode.h"
#include "pattern/compare.h"
#include "pattern/torus.h"
#include "rule/long_range.h"

enum {
    PERIOD_MULTIPLE = 12,       /* a multiple of the common periods */
    LONG_PERIOD_MULTIPLE = 840, /* a multiple of nearly all periods in the ash of a large soup */
    STEADY_REPEATS = 3,         /* times that the population must repeat */
    EXTRA_GENERATIONS = 256,    /* past the limit, for spaceships to get clear of the rest */
    /* A run with fewer generations and fewer cells than these stays on the tile engine, because
     * ENGINE_AUTO would spend more on timing the engines than its choice saves. */
    SHORT_RUN = 8192,
    FEW_CELLS = 4096,
    MANY_CELLS = 1 << 15, /* with this many, a thorough check needs a steady population */
    MAX_OBJECT_PERIOD = 1 << 20,
    SPREADING_SHARE = 8, /* one cell in this many is active */
    SPREADING_PACE = 16, /* generations for each cell of distance */
    /* The rest are for find_cycle. */
    MIN_DURATION = 128, /* generations */
    LONG_STRIDE = 512,  /* generations */
    GIANT_STEP = 256,   /* generations */
    MIN_GIANT_STEPS = 4,
    MAX_SHORT_STRIDE_WORK = 1 << 25, /* the most cells times generations in one call */
    MAX_COMPARED_CELLS = 1 << 21,    /* cells that one call may compare in short strides */
};

struct proof_search {
    struct proof *proof;
    struct lookahead *lookahead;
    const struct proof_options *options;
    int64_t first_generation;
    int64_t first_side;         /* the longer side of the pattern then */
    enum engine_kind kind;      /* the engine that the caller asked for */
    struct lookahead reference; /* the generation that find_cycle compares with */
};

enum status proof_compare(const struct lookahead *earlier, const struct lookahead *later,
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
    const struct grid *grid = &earlier->pattern.grid;
    struct cells *moved;
    TRY(torus_repeat(&moved, earlier->pattern.cells, grid->size, displacement, grid_rect(grid),
                     budget, err));
    const enum status status = cells_equal(moved, later->pattern.cells, equal, budget, err);
    cells_free(moved);
    return status;
}

static enum status compare_with_reference(struct proof_search *search, struct rect reference_box,
                                          struct error *err)
{
    const struct pattern *pattern = &search->lookahead->pattern;
    const struct grid *grid = &pattern->grid;
    struct rect box;
    TRY(cells_bounds(pattern->cells, &box, err));
    const struct point moved = {box.left - reference_box.left, box.top - reference_box.top};
    /* A displacement along a bounded axis is a symmetry only on a torus without a shift. */
    const bool along_bounded_axis = (moved.x && grid->size.width) || (moved.y && grid->size.height);
    if (rect_width(box) != rect_width(reference_box) ||
        rect_height(box) != rect_height(reference_box) ||
        (along_bounded_axis && !grid_is_plain_torus(grid)) ||
        !long_range_allows_move(pattern->rule, grid, moved))
        return STATUS_OK;
    bool equal;
    TRY(proof_compare(&search->reference, search->lookahead, moved, &equal, err));
    const int64_t since = search->reference.pattern.generation;
    if (equal)
        *search->proof = (struct proof){PROOF_CYCLE, since, pattern->generation - since, moved};
    return STATUS_OK;
}

/* Whether a repeat of the whole pattern is the only proof there is. */
static bool needs_cycle(const struct pattern *pattern)
{
    return grid_has_edges(&pattern->grid) || !rule_has_objects(pattern->rule);
}

/* On the plane, chaos that keeps spreading would make the rest of an attempt very slow. */
static bool has_outgrown_reference(const struct proof_search *search)
{
    const struct pattern *pattern = &search->lookahead->pattern;
    return !grid_has_edges(&pattern->grid) && needs_cycle(pattern) &&
           search->lookahead->population > 2 * search->reference.population + FEW_CELLS;
}

/* What a move leaves unchanged, and is cheap to measure. */
struct extent {
    uint128 population;
    int64_t width, height;
};

static enum status measure(struct extent *extent, const struct lookahead *lookahead,
                           struct error *err)
{
    struct rect box;
    TRY(cells_bounds(lookahead->pattern.cells, &box, err));
    *extent = (struct extent){lookahead->population, rect_width(box), rect_height(box)};
    return STATUS_OK;
}

/* Generations that are affordable in short strides, up to `duration`. */
static int64_t short_strides_length(const struct lookahead *lookahead, int64_t duration)
{
    const int64_t affordable =
        MIN_DURATION + (int64_t)(MAX_SHORT_STRIDE_WORK / (lookahead->population + 1));
    return ((min64(duration, affordable) - 1) / LOOKAHEAD_STRIDE + 1) * LOOKAHEAD_STRIDE;
}

/* Searches `duration` generations for a repeat of the reference by baby steps and giant steps,
 * which lets HashLife take a replicator in long steps. A repeat comes during the baby steps, or
 * makes some giant step end on a copy of one. If that may be so, or the population is steady, it
 * goes back to the reference and *decided is false. */
static enum status search_in_giant_steps(struct proof_search *search, struct rect reference_box,
                                         int64_t duration, bool *decided, struct error *err)
{
    struct lookahead *lookahead = search->lookahead;
    struct extent early[GIANT_STEP / LOOKAHEAD_STRIDE], now;
    size_t comparisons = 0;
    *decided = true;
    for (size_t i = 0; i < COUNT_OF(early) && *decided; i++) {
        TRY(measure(&early[i], lookahead, err));
        TRY(lookahead_advance(lookahead, LOOKAHEAD_STRIDE, err));
        if (lookahead->population != search->reference.population)
            continue;
        TRY(compare_with_reference(search, reference_box, err));
        if (search->proof->kind != PROOF_NONE)
            return STATUS_OK;
        *decided = ++comparisons < COUNT_OF(early) / 4;
    }
    for (int64_t time = GIANT_STEP; time < duration && *decided; time += GIANT_STEP) {
        TRY(lookahead_advance(lookahead, min64(GIANT_STEP, duration - time), err));
        TRY(measure(&now, lookahead, err));
        for (size_t i = 0; i < COUNT_OF(early); i++)
            *decided &= now.population != early[i].population || now.width != early[i].width ||
                        now.height != early[i].height;
    }
    if (*decided)
        return STATUS_OK;
    return lookahead_restart(lookahead, &search->reference.pattern, &search->reference.options,
                             err);
}

/* Advances by up to `duration` generations, until the present cells recur. A stride is the number
 * of generations between comparisons. It uses short strides while that is cheap. If there is no
 * other proof, it then goes on at long strides: a glider's trip around a grid makes for a long
 * period. */
static enum status find_cycle(struct proof_search *search, int64_t duration, struct error *err)
{
    struct lookahead *lookahead = search->lookahead;
    TRY(lookahead_restart(&search->reference, &lookahead->pattern, &lookahead->options, err));
    struct rect reference_box;
    TRY(cells_bounds(search->reference.pattern.cells, &reference_box, err));
    const int64_t short_strides_end = short_strides_length(&search->reference, duration);
    int64_t comparisons = MIN_DURATION / LOOKAHEAD_STRIDE +
                          (int64_t)(MAX_COMPARED_CELLS / (search->reference.population + 1));
    bool decided = false;
    if (!needs_cycle(&lookahead->pattern) &&
        short_strides_end > (int64_t)MIN_GIANT_STEPS * GIANT_STEP)
        TRY(search_in_giant_steps(search, reference_box, short_strides_end, &decided, err));
    for (int64_t time = 0; !decided && time < duration && search->proof->kind == PROOF_NONE;) {
        const bool short_stride = time < short_strides_end && comparisons > 0;
        if ((!short_stride && !needs_cycle(&lookahead->pattern)) || has_outgrown_reference(search))
            break;
        const int64_t stride = short_stride ? LOOKAHEAD_STRIDE : LONG_STRIDE - time % LONG_STRIDE;
        TRY(lookahead_advance(lookahead, stride, err));
        time += stride;
        if (lookahead->population == search->reference.population) {
            comparisons--;
            TRY(compare_with_reference(search, reference_box, err));
        }
    }
    return STATUS_OK;
}

static int64_t elapsed(const struct proof_search *search)
{
    return search->lookahead->pattern.generation - search->first_generation;
}

static bool is_too_large(const struct proof_search *search)
{
    return search->options->max_population &&
           search->lookahead->population > search->options->max_population;
}

static bool is_thorough(const struct proof_search *search)
{
    return search->options->thorough_after != NEVER_THOROUGH;
}

enum engine_kind proof_engine(const struct rule *rule, enum engine_kind wanted, int64_t generations,
                              uint128 population)
{
    const bool is_small = generations < SHORT_RUN && population < FEW_CELLS;
    return wanted == ENGINE_AUTO && rule->family == FAMILY_TWO_STATE && is_small ? ENGINE_TILES
                                                                                 : wanted;
}

/* When the population would pass its bound, if it grew as an area does. ENGINE_AUTO sizes its
 * trials by this; with no end in sight, it spends more on them than chaos takes to get there. */
static int64_t expected_end(const struct proof_search *search)
{
    const double room =
        (double)search->options->max_population / (double)(search->lookahead->population + 1);
    const double time = fmin((double)elapsed(search) * sqrt(room),
                             (double)(search->options->limit - search->first_generation));
    return search->first_generation + (int64_t)time;
}

static void choose_engine(struct proof_search *search)
{
    struct lookahead *lookahead = search->lookahead;
    if (search->options->max_population)
        lookahead->options.last_generation = expected_end(search);
    if (proof_engine(lookahead->pattern.rule, search->kind, elapsed(search),
                     lookahead->population) == search->kind)
        lookahead_change_engine(lookahead, search->kind);
}

static enum status take_snapshot(const struct proof_search *search, struct error *err)
{
    struct lookahead *snapshots = search->options->snapshots;
    if (!snapshots)
        return STATUS_OK;
    lookahead_release(&snapshots[0]);
    snapshots[0] = snapshots[1]; /* safe to copy: no engine points into it */
    snapshots[1] = (struct lookahead){0};
    return lookahead_restart(&snapshots[1], &search->lookahead->pattern,
                             &search->lookahead->options, err);
}

/* Brent's cycle detection: each attempt lasts as long as all the earlier ones together. */
static enum status prove_by_cycle(struct proof_search *search, struct error *err)
{
    const int64_t limit = search->options->limit;
    for (int64_t duration = MIN_DURATION;
         search->proof->kind == PROOF_NONE && !is_too_large(search);) {
        const int64_t now = search->lookahead->pattern.generation;
        if (now >= limit && !is_thorough(search))
            break;
        choose_engine(search);
        TRY(take_snapshot(search, err));
        TRY(find_cycle(
            search, now < limit ? min64(duration, limit - now) : max64(duration, SHORT_RUN), err));
        if (now >= limit)
            break;
        duration = max64(duration, elapsed(search));
    }
    return STATUS_OK;
}

static enum status check_ash(const struct proof_search *search, struct ash *ash,
                             struct ash_limits limits, struct error *err)
{
    const struct pattern *pattern = &search->lookahead->pattern;
    TRY(ash_classify(ash, pattern->cells, pattern->generation, limits, err));
    if (ash->settled)
        *search->proof = (struct proof){.kind = PROOF_ASH, .generation = pattern->generation};
    return STATUS_OK;
}

/* Advances by `period` a few times, for as long as the population stays the same. */
static enum status check_population(struct lookahead *lookahead, int64_t period, bool *steady,
                                    struct error *err)
{
    const uint128 population = lookahead->population;
    *steady = true;
    for (int i = 0; i < STEADY_REPEATS && *steady; i++) {
        TRY(lookahead_advance(lookahead, period, err));
        *steady = lookahead->population == population;
    }
    return STATUS_OK;
}

static enum status check_quickly(const struct proof_search *search, struct ash *ash,
                                 struct error *err)
{
    bool steady;
    TRY(check_population(search->lookahead, PERIOD_MULTIPLE, &steady, err));
    return steady ? check_ash(search, ash, QUICK_LIMITS, err) : STATUS_OK;
}

/* Whether much of the pattern is active, over a distance that keeps pace with its age. */
static enum status check_spreading(const struct proof_search *search, struct ash *ash,
                                   bool *spreading, struct error *err)
{
    const struct pattern *pattern = &search->lookahead->pattern;
    TRY(ash_classify(ash, pattern->cells, pattern->generation, (struct ash_limits){0}, err));
    const struct active_part active = ash_active_part(ash);
    *spreading =
        active.population > search->lookahead->population / SPREADING_SHARE &&
        rect_longer_side(active.box) - search->first_side > elapsed(search) / SPREADING_PACE;
    return STATUS_OK;
}

static enum status check_thoroughly(struct proof_search *search, struct ash *ash, bool grown,
                                    bool is_last, struct error *err)
{
    if (grown && search->lookahead->population > FEW_CELLS)
        return STATUS_OK;
    struct ash_limits limits = THOROUGH_LIMITS;
    while (limits.max_period < min64(elapsed(search) / 4, MAX_OBJECT_PERIOD))
        limits.max_period *= 2;
    /* Classifying a large pattern that is still active takes seconds. So before the last check, it
     * is done only if the population repeats after LONG_PERIOD_MULTIPLE generations. */
    bool promising = is_last || search->lookahead->population < MANY_CELLS;
    if (!promising)
        TRY(check_population(search->lookahead, LONG_PERIOD_MULTIPLE, &promising, err));
    /* Replicators are dear to check, since each group of them takes long to prove aperiodic. What
     * has settled stays so, and is still found by the last check. The run goes on from where
     * find_cycle would have left it, so that max_population is tested in the same generations. */
    bool spreading = false;
    if (promising && !is_last && search->options->max_population)
        TRY(check_spreading(search, ash, &spreading, err));
    const int64_t duration = max64(elapsed(search) / 4, MIN_DURATION);
    if (spreading)
        return lookahead_advance(search->lookahead,
                                 short_strides_length(search->lookahead, duration), err);
    if (promising)
        TRY(check_ash(search, ash, limits, err));
    if (search->proof->kind != PROOF_NONE)
        return STATUS_OK;
    return find_cycle(search, duration, err);
}

static enum status prove_by_ash(struct proof_search *search, struct ash *ash, struct error *err)
{
    struct lookahead *lookahead = search->lookahead;
    const int64_t last =
        min64(search->options->limit, MAX_GENERATION - SHORT_RUN) + EXTRA_GENERATIONS;
    /* The populations at the two latest thorough checks. A pattern that has grown by half since the
     * latest one (at the last check, since the one before) is taken to be still growing. */
    uint128 populations[2] = {lookahead->population, lookahead->population};
    int64_t snapshot_due = MIN_DURATION;
    for (int64_t due = search->options->thorough_after; !is_too_large(search);) {
        choose_engine(search);
        const bool is_last = lookahead->pattern.generation >= last;
        /* Bisection reruns the pattern from a snapshot, so a recent one saves most of that. */
        if (elapsed(search) >= snapshot_due && lookahead->population < MANY_CELLS) {
            snapshot_due = elapsed(search) + elapsed(search) / 4;
            TRY(take_snapshot(search, err));
        }
        TRY(check_quickly(search, ash, err));
        if (search->proof->kind == PROOF_NONE && is_thorough(search) &&
            (is_last || elapsed(search) >= due)) {
            const uint128 before = populations[!is_last];
            populations[0] = populations[1];
            populations[1] = lookahead->population;
            due = 2 * min64(elapsed(search), MAX_GENERATION / 2);
            TRY(take_snapshot(search, err));
            TRY(check_thoroughly(search, ash, lookahead->population > before + before / 2, is_last,
                                 err));
        }
        if (search->proof->kind != PROOF_NONE || is_last)
            break;
        const int64_t step = min64(elapsed(search) / 8, last - lookahead->pattern.generation);
        TRY(lookahead_advance(lookahead, LOOKAHEAD_STRIDE * max64(step / LOOKAHEAD_STRIDE, 1),
                              err));
    }
    return STATUS_OK;
}

enum status proof_find(struct proof *proof, struct lookahead *lookahead, struct ash *ash,
                       const struct proof_options *options, struct error *err)
{
    *proof = (struct proof){.kind = PROOF_NONE};
    struct proof_search search = {.proof = proof,
                                  .lookahead = lookahead,
                                  .options = options,
                                  .first_generation = lookahead->pattern.generation,
                                  .kind = lookahead->options.kind};
    TRY(cells_population(lookahead->pattern.cells, &lookahead->population, err));
    struct rect box;
    TRY(cells_bounds(lookahead->pattern.cells, &box, err));
    search.first_side = rect_longer_side(box);
    lookahead_change_engine(lookahead, proof_engine(lookahead->pattern.rule, search.kind, 0, 0));
    const enum status status = needs_cycle(&lookahead->pattern) ? prove_by_cycle(&search, err)
                                                                : prove_by_ash(&search, ash, err);
    lookahead_release(&search.reference);
    return status;
}
