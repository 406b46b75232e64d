#include "job/loop.h"

#include <inttypes.h>

#include "analysis/identify/identify.h"
#include "analysis/lookahead.h"
#include "job/driver.h"
#include "pattern/edit.h"
#include "pattern/torus.h"

enum {
    /* The generations that a gun's ships are given to cross each cell of the view. The slowest that
     * guns commonly make take 12. */
    GENERATIONS_PER_CELL = 64,
    GUN_MARGIN = 8, /* cells, in the view that a message suggests */
    /* The limits of job_find_motion, which most often finds nothing and must then cost little. */
    MAX_FOLLOWED_PERIOD = 4096,
    MAX_FOLLOW_WORK = 1 << 24, /* cells at the start times generations */
    SHORT_PERIOD = 32,         /* is sought however much the pattern changes in size */
};

struct loop {
    int64_t delay;        /* generations before the frames start to repeat */
    struct motion motion; /* of the view */
};

static enum status refuse_without_period(const struct pattern *start, const struct verdict *verdict,
                                         struct error *err)
{
    const int64_t generation = start->generation + verdict->age;
    const char *const prefix = "--loop needs a pattern with a period";
    if (verdict->kind == KIND_PUFFER)
        return fail(err, STATUS_BAD_INPUT, "%s, and a puffer has none; try --view follow instead",
                    prefix);
    if (verdict->kind == KIND_UNKNOWN)
        return fail(err, STATUS_BAD_INPUT, "%s, and this one shows none by generation %" PRId64,
                    prefix, generation);
    if (verdict->age == 0)
        return fail(err, STATUS_BAD_INPUT, "%s, and the objects of this one do not repeat together",
                    prefix);
    return fail(err, STATUS_BAD_INPUT, "%s, and this one %s at generation %" PRId64 "%s", prefix,
                kind_name(verdict->kind), generation,
                verdict->kind == KIND_SETTLES ? "; -s starts the loop there" : "");
}

/* A view of a gun repeats only once the ships have crossed it. */
static enum status find_gun_loop(struct loop *loop, const struct pattern *start,
                                 const struct verdict *verdict, struct rect window,
                                 const struct engine_options *options, struct error *err)
{
    struct rect box;
    TRY(cells_bounds(start->cells, &box, err));
    if (rect_is_empty(window))
        return fail(err, STATUS_BAD_INPUT,
                    "a gun has a period only in a fixed view; give --loop one, such as "
                    "--view %" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64,
                    box.left - GUN_MARGIN, box.top - GUN_MARGIN, rect_width(box) + 2 * GUN_MARGIN,
                    rect_height(box) + 2 * GUN_MARGIN);
    const int64_t period = verdict->motion.period;
    const int128 crossing =
        verdict->age + (int128)GENERATIONS_PER_CELL * rect_longer_side(rect_union(box, window));
    if (crossing + 2 * period > MAX_GENERATION - start->generation)
        return fail(err, STATUS_LIMIT, "the gun would not fill this view by generation 2^62");
    loop->delay = ((int64_t)crossing / period + 1) * period;

    struct lookahead later = {0};
    enum status status = lookahead_restart(&later, start, options, err);
    if (status == STATUS_OK)
        status = lookahead_advance(&later, loop->delay, err);
    if (status == STATUS_OK)
        status = period_find_in_window(&loop->motion, &later.pattern, window, verdict->motion,
                                       period, options, err);
    lookahead_release(&later);
    if (status == STATUS_OK && loop->motion.period == 0)
        return fail(err, STATUS_BAD_INPUT, "this view does not repeat with the gun's period");
    return status;
}

/* Whether the camera stays where it is, even if the pattern is a spaceship. It cannot follow one
 * across a shifted seam. */
static bool view_is_fixed(const struct grid *grid, struct loop_request request)
{
    return !rect_is_empty(request.window) ||
           (grid_is_finite(grid) && (request.shows_grid || !grid_is_plain_torus(grid)));
}

static enum status find_loop(struct loop *loop, const struct pattern *start,
                             struct loop_request request, const struct engine_options *options,
                             struct error *err)
{
    const int64_t limit = min64(request.max_period, MAX_GENERATION - start->generation);
    struct verdict verdict;
    TRY(identify(&verdict, start, (struct identify_limits){limit, .stops_if_large = true}, options,
                 err));
    if (verdict.kind == KIND_GUN)
        return find_gun_loop(loop, start, &verdict, request.window, options, err);
    if (!kind_is_object(verdict.kind))
        return refuse_without_period(start, &verdict, err);
    loop->motion = verdict.kind == KIND_EMPTY ? (struct motion){.period = 1} : verdict.motion;
    if (verdict.kind != KIND_SPACESHIP || !view_is_fixed(&start->grid, request))
        return STATUS_OK;
    if (start->grid.topology != TOPOLOGY_TORUS)
        return fail(err, STATUS_BAD_INPUT,
                    "a spaceship has no period in a fixed view; leave out --view to follow it");
    TRY(period_find_in_window(&loop->motion, start, grid_rect(&start->grid),
                              (struct motion){.period = verdict.motion.period}, limit, options,
                              err));
    if (loop->motion.period == 0)
        return fail(err, STATUS_BAD_INPUT,
                    "the spaceship does not return to its place within %" PRId64
                    " generations, so a fixed view has no period",
                    limit);
    return STATUS_OK;
}

/* Fails with STATUS_STOPPED at the deadline. */
static enum status advance_job(struct job *job, int64_t generation, struct error *err)
{
    if (generation == job->pattern->generation)
        return STATUS_OK;
    struct driver driver;
    TRY(driver_start(&driver, job->host, ACTIVITY_PRESCAN, job->schedule.plan.source, job->pattern,
                     generation, job->deadline, err));
    const enum status status = driver_advance(&driver, generation, job->deadline, err);
    driver_stop(&driver);
    return status == STATUS_OK && job->pattern->generation < generation ? STATUS_STOPPED : status;
}

static enum status advance_to_loop(struct job *job, struct loop_request request,
                                   struct motion *motion, struct error *err)
{
    TRY(advance_job(job, job->schedule.plan.last_generation, err));
    const int64_t start = job->pattern->generation;
    struct job_watch watch;
    const struct engine_options options = job_watch_begin(
        &watch, job->host, ACTIVITY_ANALYSIS, start, start + request.max_period, job->deadline);
    struct loop loop = {0};
    const enum status status = find_loop(&loop, job->pattern, request, &options, err);
    job_watch_end(&watch, watch.furthest);
    TRY(status);
    *motion = loop.motion;
    return advance_job(job, start + loop.delay, err);
}

enum status job_plan_loop(struct job *job, struct loop_request request, struct error *err)
{
    TRY(job_outcome(job, err)); /* of job_end_when_settled */
    struct motion motion;
    const enum status status = advance_to_loop(job, request, &motion, err);
    if (status == STATUS_STOPPED && !job->host->ops->stop_requested(job->host))
        return fail(err, STATUS_LIMIT, "the time limit ended the search for a period");
    TRY(status);

    const struct job_plan old = job->schedule.plan;
    const int64_t every = max64(1, job->schedule.request.every);
    const int128 span = (int128)(motion.period / gcd64(motion.period, every) - 1) * every;
    const struct schedule_request frames = {span > INT64_MAX ? INT64_MAX : (int64_t)span,
                                            .every = every};
    TRY(schedule_init(&job->schedule, frames, old.source, job->pattern->generation, err));
    job->schedule.plan.labels = old.labels;
    job->schedule.plan.motion = motion;
    job->schedule.plan.is_loop = true;
    return STATUS_OK;
}

static enum status find_short_motion(struct motion *motion, const struct pattern *start,
                                     const struct engine_options *options, struct error *err)
{
    uint128 population;
    struct rect box;
    TRY(cells_population(start->cells, &population, err));
    TRY(cells_bounds(start->cells, &box, err));
    if (population == 0 || population > MAX_FOLLOW_WORK / SHORT_PERIOD)
        return STATUS_OK;
    int64_t limit = min64(min64((int64_t)(MAX_FOLLOW_WORK / population), MAX_FOLLOWED_PERIOD),
                          MAX_GENERATION - start->generation);
    TRY(period_find(motion, start, min64(limit, SHORT_PERIOD / rule_range(start->rule)), options,
                    err));
    if (motion->period != 0)
        return STATUS_OK;
    const int64_t side = min64(rect_longer_side(box), INT32_MAX);
    return period_find_while_steady(motion, start, &limit, 2 * side + SHORT_PERIOD, options, err);
}

enum status job_find_motion(struct job *job, struct error *err)
{
    if (job->schedule.plan.frames < 2)
        return STATUS_OK;
    const struct engine_options options = job_untimed_options(job->host);
    return find_short_motion(&job->schedule.plan.motion, job->pattern, &options, err);
}

/* The cells of the loop's first frame as they were `generations` earlier, a multiple of the period.
 * The caller frees them, after a failure too. */
static enum status copy_earlier(struct cells **out, const struct job *job, int64_t generations,
                                struct error *err)
{
    const struct pattern *start = job->pattern;
    const struct motion motion = job->schedule.plan.motion;
    const struct point back = motion_after(motion, -generations);
    struct budget *budget = job->host->engine.budget;
    if (motion_moves(motion) && start->grid.topology == TOPOLOGY_TORUS)
        return torus_repeat(out, start->cells, start->grid.size, back, grid_rect(&start->grid),
                            budget, err);
    TRY(cells_copy(out, start->cells, budget, err));
    return motion_moves(motion) ? cells_move(out, back, budget, err) : STATUS_OK;
}

enum status job_show_loop_history(struct job *job, int64_t history, struct error *err)
{
    const int64_t period = job->schedule.plan.motion.period;
    const int64_t lead = ((history - 1) / period + 1) * period;
    const struct engine_options options = job_untimed_options(job->host);
    struct cells *cells = NULL;
    enum status status = copy_earlier(&cells, job, lead, err);
    struct lookahead run;
    lookahead_adopt(&run, job->pattern, cells, &options);
    for (int64_t i = 0; i < history && status == STATUS_OK; i++) {
        status = lookahead_advance(&run, i == 0 ? lead - history : 1, err);
        /* Engines count from 0, so the copy runs `lead` generations ahead of what it stands for. */
        struct pattern past = run.pattern;
        past.generation -= lead;
        if (status == STATUS_OK)
            status = job->sink->ops->observe(job->sink, &past, err);
    }
    lookahead_release(&run);
    return status;
}
