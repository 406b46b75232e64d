/* A rising population proves nothing: the gliders may yet hit a block a million cells away. The
 * proof is an induction over periods, in a frame that moves with the core.
 *
 * The core holds all that is not a periodic body. Around it lies a yard, two periods wide. Light
 * from the core crosses half of that in a period, and nothing from outside reaches that half, so
 * all beyond it is bodies going their way. If the yard is the same a period later, and no body ever
 * enters it or meets another, then it is the same after every period. And if a body leaves the
 * yard, then one more does so each time. */
#include "analysis/identify/growth.h"

#include <math.h>

#include "analysis/identify/growth_escape.h"
#include "analysis/identify/growth_trail.h"

enum {
    /* Gliders need this many periods to cross the yard. */
    PERIODS_IN_AGE = 8,
    /* Most answers come sooner, and should not wait for a second survey. */
    SLOW_OUTPUT_AGE = 1 << 14,
};

/* For output that is in several pieces, or has a period of up to 128. */
#define SLOW_OUTPUT_EFFORT ((struct effort){32, 512})

struct study {
    const struct pattern *now;
    const struct engine_options *options;
    int64_t age;
    int64_t leeway; /* cells: ever more, yet ever less beside the way that anything has come */
    struct rect start_box, widest_box;
    struct rect active_box; /* of the bodies that are not periodic */
    struct rect suspect;    /* what is being tried as a core or a trail */
    struct ash ash;
    struct motion found;
};

/* `box`, and all of each body that reaches into it. */
static struct rect with_whole_bodies(const struct ash *ash, struct rect box)
{
    struct rect whole = box;
    for (size_t i = 0; i < ash->count; i++)
        if (rect_overlaps(body_reach(ash->bodies[i]), box))
            whole = rect_union(whole, body_reach(ash->bodies[i]));
    return whole;
}

static enum status try_core(struct study *study, struct motion pace, struct error *err)
{
    /* Much of a gun may be at rest just now, but it was there at the start. */
    const struct rect origin = rect_moved(study->start_box, motion_after(pace, study->age));
    struct works works = {.core = rect_grown(rect_union(study->suspect, origin), study->leeway)};
    TRY(period_find_in_window(&works.motion, study->now, works.core, pace,
                              study->age / PERIODS_IN_AGE, study->options, err));
    const int64_t period = works.motion.period;
    if (period == 0)
        return STATUS_OK;
    works.yard = rect_grown(with_whole_bodies(&study->ash, works.core), 2 * period + 2 * FENCE);
    struct motion again;
    TRY(period_find_in_window(&again, study->now, with_whole_bodies(&study->ash, works.yard),
                              works.motion, period, study->options, err));
    if (again.period != 0 && output_escapes(&works, &study->ash))
        study->found = works.motion;
    return catalogue_may_go_on(&study->ash.catalogue) ? STATUS_OK : STATUS_STOPPED;
}

static enum status try_trail(struct study *study, struct motion pace, struct error *err)
{
    return trail_prove(&study->found, study->now, &study->ash, study->suspect, pace, study->options,
                       err);
}

typedef enum status attempt_fn(struct study *study, struct motion pace, struct error *err);

/* Tries ever better fractions for the pace of something that has taken the middle of the start to
 * the middle of `to` in this many generations. */
static enum status try_paces(struct study *study, attempt_fn *attempt, struct rect to, int64_t time,
                             struct error *err)
{
    const struct rect from = study->start_box;
    const double x = (double)(to.left + to.right - from.left - from.right) / (double)(2 * time);
    const double y = (double)(to.top + to.bottom - from.top - from.bottom) / (double)(2 * time);
    double least_miss = rect_is_empty(to) ? 0 : fmin(fmax(fabs(x), fabs(y)), 1);
    for (int64_t period = 1; period <= study->leeway && study->found.period == 0; period++) {
        const double far_x = x * (double)period;
        const double far_y = y * (double)period;
        const double miss = fmax(fabs(far_x - round(far_x)), fabs(far_y - round(far_y)));
        if (miss >= least_miss)
            continue;
        least_miss = miss;
        TRY(attempt(study, (struct motion){period, {llround(far_x), llround(far_y)}}, err));
    }
    return STATUS_OK;
}

static int64_t longer_side(struct rect box)
{
    return max64(rect_width(box), rect_height(box));
}

static bool has_spread(const struct study *study, struct rect box)
{
    return longer_side(box) >= longer_side(study->start_box) + study->leeway;
}

static enum status seek_core(struct study *study, struct rect box, struct error *err)
{
    /* Activity that keeps spreading is no core. */
    if (study->found.period != 0 ||
        longer_side(box) > longer_side(study->start_box) + study->age / 4)
        return STATUS_OK;
    study->suspect = box;
    TRY(try_core(study, (struct motion){.period = 1}, err));
    return try_paces(study, try_core, box, study->age, err);
}

/* A trail is one long body, or several that lie in a row or side by side. */
static enum status seek_trail(struct study *study, struct error *err)
{
    const bool in_pieces = longer_side(study->active_box) >= longer_side(study->widest_box);
    study->suspect = in_pieces ? study->active_box : study->widest_box;
    if (!has_spread(study, study->suspect))
        return STATUS_OK;
    /* The middle of a trail goes half as fast as its head. */
    return try_paces(study, try_trail, study->suspect, study->age / 2, err);
}

static enum status survey(struct study *study, struct effort effort, struct error *err)
{
    struct ash *ash = &study->ash;
    TRY(ash_classify(ash, study->now->cells, study->now->generation, effort, err));
    study->active_box = study->widest_box = (struct rect){0};
    for (size_t i = 0; i < ash->count; i++) {
        const struct rect box = body_reach(ash->bodies[i]);
        if (ash->bodies[i].species->motion.period == 0)
            study->active_box = rect_union(study->active_box, box);
        if (longer_side(box) > longer_side(study->widest_box))
            study->widest_box = box;
    }
    return STATUS_OK;
}

static enum status seek_growth(struct study *study, struct error *err)
{
    TRY(survey(study, QUICK_EFFORT, err));
    if (study->ash.final)
        return STATUS_OK;
    TRY(seek_core(study, study->active_box, err));
    /* Between its reactions, a core may be no more than ships on their way to the next. */
    if (!rect_contains(rect_grown(study->active_box, study->leeway), study->ash.unrest))
        TRY(seek_core(study, study->ash.unrest, err));
    TRY(seek_trail(study, err));
    if (study->found.period != 0 || study->age < SLOW_OUTPUT_AGE ||
        !has_spread(study, study->active_box))
        return STATUS_OK;
    TRY(survey(study, SLOW_OUTPUT_EFFORT, err));
    return seek_core(study, study->active_box, err);
}

enum status growth_find(struct motion *core, const struct pattern *start, const struct pattern *now,
                        const struct engine_options *options, struct error *err)
{
    struct study study = {now, options, .age = now->generation - start->generation};
    study.leeway = (int64_t)sqrt((double)study.age);
    *core = (struct motion){0};
    struct rect box;
    TRY(cells_bounds(now->cells, &box, err));
    TRY(cells_bounds(start->cells, &study.start_box, err));
    /* Within a quarter of the plane's width, no box or distance can overflow. */
    if (grid_has_edges(&now->grid) || study.age < PERIODS_IN_AGE ||
        now->generation > MAX_GENERATION / 16 ||
        !rect_contains(rect_grown(WHOLE_PLANE, -MAX_COORDINATE / 4 * 3),
                       rect_union(box, study.start_box)))
        return STATUS_OK;
    ash_init(&study.ash, now->rule, options);
    const enum status status = seek_growth(&study, err);
    ash_release(&study.ash);
    *core = study.found;
    return status;
}
