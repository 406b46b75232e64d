/* A question that has no answer costs the whole limit. So all are asked together, in rounds that
 * look ever further, and the time follows the generation at which the answer shows. */
#include "analysis/identify/identify.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis/identify/growth.h"
#include "analysis/lookahead.h"
#include "analysis/objects/apgcode.h"
#include "analysis/objects/apgcode_plane.h"
#include "analysis/settle/settle.h"

enum {
    FIRST_REACH = 64,
    REACH_FACTOR = 4,
    TELLING_GAIN = 1 << 15,
    FEW_CELLS = 256,
    FIRST_FATE_OF_MANY = 1 << 16,
    SETTLED_REACH = 4096, /* even under a lower limit, a lone object must not pass for debris */
    /* Chaos that keeps spreading would take hours and all the memory there is. */
    MOST_GAIN = 1 << 19,
    /* More cells than this may be held by a quadtree that must not be taken apart. */
    MANY_CELLS = 1 << 22,
};

struct inquiry {
    struct verdict *verdict;
    const struct pattern *start;
    struct identify_limits limits;
    struct engine_options options;
    double gain, earlier_gain; /* cells a generation, in this round and the one before */
    struct trial run;          /* at the verdict's age */
};

const char *kind_name(enum kind kind)
{
    static const char *const names[KINDS] = {
        [KIND_UNKNOWN] = "unknown",       [KIND_EMPTY] = "empty",
        [KIND_STILL_LIFE] = "still-life", [KIND_OSCILLATOR] = "oscillator",
        [KIND_SPACESHIP] = "spaceship",   [KIND_GUN] = "gun",
        [KIND_PUFFER] = "puffer",         [KIND_DIES] = "dies",
        [KIND_SETTLES] = "settles",
    };
    return names[kind];
}

/* Runs on to `reach`, unless the pattern grows so much that patience ends on the way. */
static enum status run_ahead(struct inquiry *inquiry, int64_t reach, struct error *err)
{
    struct verdict *verdict = inquiry->verdict;
    struct trial *run = &inquiry->run;
    const double population = (double)run->population;
    const int64_t age = verdict->age;
    do {
        const int64_t leap = min64(reach - verdict->age, max64(verdict->age / 2, FIRST_REACH));
        TRY(trial_advance(run, leap, err));
        verdict->age += leap;
        if (inquiry->limits.stops_if_large && run->population > 2 * verdict->population + MOST_GAIN)
            inquiry->limits.generations = reach = verdict->age;
    } while (verdict->age < reach);
    inquiry->earlier_gain = inquiry->gain;
    inquiry->gain = ((double)run->population - population) / (double)max64(reach - age, 1);
    return STATUS_OK;
}

static enum status ask_period(struct inquiry *inquiry, int64_t longest, struct error *err)
{
    struct verdict *verdict = inquiry->verdict;
    TRY(period_find(&verdict->motion, inquiry->start, longest, &inquiry->options, err));
    if (motion_moves(verdict->motion))
        verdict->kind = KIND_SPACESHIP;
    else if (verdict->motion.period != 0)
        verdict->kind = verdict->motion.period == 1 ? KIND_STILL_LIFE : KIND_OSCILLATOR;
    return STATUS_OK;
}

static bool has_dwindled(const struct inquiry *inquiry)
{
    return inquiry->run.population < inquiry->verdict->population / 2;
}

static enum status ask_fate(struct inquiry *inquiry, struct error *err)
{
    struct verdict *verdict = inquiry->verdict;
    const int64_t first = inquiry->start->generation;
    struct settling settling;
    /* Failing to settle a large pattern costs far more than the other questions. */
    if (verdict->population > FEW_CELLS &&
        verdict->age < min64(FIRST_FATE_OF_MANY, inquiry->limits.generations))
        return STATUS_OK;
    TRY(settle(&settling, inquiry->start, first + verdict->age, &inquiry->options, err));
    if (!settling.settled)
        return STATUS_OK;
    *verdict = (struct verdict){.kind = settling.population == 0 ? KIND_DIES : KIND_SETTLES,
                                .age = settling.generation - first,
                                .population = settling.population};
    if (verdict->age != 0)
        return STATUS_OK;
    /* Objects of short periods can have a long one together. */
    return ask_period(inquiry, max64(inquiry->limits.generations, SETTLED_REACH), err);
}

/* Guns and puffers grow evenly, and the output of a breeder is slow to survey. */
static bool grows_ever_faster(const struct inquiry *inquiry)
{
    return inquiry->run.population > 2 * inquiry->verdict->population + TELLING_GAIN &&
           inquiry->gain > 1.5 * inquiry->earlier_gain;
}

static enum status ask_growth(struct inquiry *inquiry, struct error *err)
{
    struct verdict *verdict = inquiry->verdict;
    if (has_dwindled(inquiry) || grows_ever_faster(inquiry))
        return STATUS_OK;
    TRY(growth_find(&verdict->motion, inquiry->start, &inquiry->run.pattern, &inquiry->options,
                    err));
    if (verdict->motion.period != 0)
        verdict->kind = motion_moves(verdict->motion) ? KIND_PUFFER : KIND_GUN;
    return STATUS_OK;
}

/* The answer must not depend on the engine, so it cannot ask in what form the cells are now. */
static bool can_separate(const struct inquiry *inquiry)
{
    const struct verdict *verdict = inquiry->verdict;
    if (cells_tree(inquiry->start->cells))
        return verdict->population <= MANY_CELLS && inquiry->run.population <= MANY_CELLS;
    return inquiry->run.population <= 2 * verdict->population + MANY_CELLS;
}

static enum status ask_in_rounds(struct inquiry *inquiry, struct error *err)
{
    const struct verdict *verdict = inquiry->verdict;
    TRY(trial_restart(&inquiry->run, inquiry->start, &inquiry->options, err));
    int64_t reach = min64(FIRST_REACH, inquiry->limits.generations);
    for (;;) {
        TRY(run_ahead(inquiry, reach, err));
        TRY(ask_period(inquiry, verdict->age, err));
        if (verdict->kind == KIND_UNKNOWN && can_separate(inquiry))
            TRY(ask_growth(inquiry, err));
        if (verdict->kind == KIND_UNKNOWN && can_separate(inquiry))
            TRY(ask_fate(inquiry, err));
        const int64_t limit = inquiry->limits.generations;
        if (verdict->kind != KIND_UNKNOWN || verdict->age == limit)
            return STATUS_OK;
        reach = reach > limit / REACH_FACTOR ? limit : reach * REACH_FACTOR;
    }
}

enum status identify(struct verdict *verdict, const struct pattern *start,
                     struct identify_limits limits, const struct engine_options *options,
                     struct error *err)
{
    *verdict = (struct verdict){0};
    TRY(cells_population(start->cells, &verdict->population, err));
    if (verdict->population == 0) {
        verdict->kind = KIND_EMPTY;
        return STATUS_OK;
    }
    struct inquiry inquiry = {verdict, start, limits, .options = *options};
    inquiry.options.last_generation = 0; /* most answers show long before the limit */
    if (cells_tree(start->cells) && verdict->population > MANY_CELLS &&
        options->kind == ENGINE_AUTO && !grid_has_edges(&start->grid))
        inquiry.options.kind = ENGINE_HASH;
    const enum status status = ask_in_rounds(&inquiry, err);
    trial_stop(&inquiry.run);
    return status;
}

enum status identify_apgcode(char **code, const struct pattern *start,
                             const struct verdict *verdict, const struct engine_options *options,
                             struct error *err)
{
    if (verdict->kind != KIND_EMPTY && grid_has_edges(&start->grid))
        return apgcode_encode_from_grid(code, start, verdict->motion, options, err);
    const int64_t period = verdict->kind == KIND_EMPTY ? 1 : verdict->motion.period;
    return apgcode_encode(code, start, period, motion_moves(verdict->motion), options, err);
}

char *speed_text(struct motion motion, char text[SPEED_TEXT_SIZE])
{
    const int64_t x = llabs(motion.displacement.x), y = llabs(motion.displacement.y);
    const int64_t common = gcd64(gcd64(x, y), motion.period);
    const int64_t major = max64(x, y) / common, minor = min64(x, y) / common;
    const int64_t period = motion.period / common;
    const char *direction = minor == 0 ? "orthogonal" : "diagonal";
    if (minor != 0 && minor != major)
        (void)snprintf(text, SPEED_TEXT_SIZE, "(%" PRId64 ",%" PRId64 ")c/%" PRId64, major, minor,
                       period);
    else if (period == 1)
        (void)snprintf(text, SPEED_TEXT_SIZE, "c %s", direction);
    else if (major == 1)
        (void)snprintf(text, SPEED_TEXT_SIZE, "c/%" PRId64 " %s", period, direction);
    else
        (void)snprintf(text, SPEED_TEXT_SIZE, "%" PRId64 "c/%" PRId64 " %s", major, period,
                       direction);
    return text;
}
