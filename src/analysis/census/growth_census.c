/* The instances that are not periodic, with all others within a margin of them, form the growing
 * parts. The margin is doubled until the division holds: the rest is ash, and the parts and the
 * rest, each run alone for GROWTH_GENERATIONS, add up to the population of the whole soup. Each
 * part must then have a yl code, and a core that growth_find proves.
 *
 * Most of the ash is what the cores have emitted, and its amount only tells how long the soup was
 * run. So an object is left out if it is followed by copies of itself, one for each period of a
 * core. */
#include "analysis/census/growth_census.h"

#include <math.h>

#include "analysis/census/growth_code.h"
#include "analysis/identify/growth.h"

enum {
    MAX_PARTS = 16,
    MAX_ACTIVE_CELLS = 4096, /* in instances that are not periodic */
    FIRST_MARGIN = 8,
    MAX_MARGIN = 512,
    MAX_GAIN_RATIO = 3,     /* between the gains in population over equal times */
    MAX_FLUCTUATION = 1024, /* cells */
    STRIDE = GROWTH_PERIOD_LIMIT / 10,
    COPIES = 8, /* growth_find's periods are so short that this many fit in GROWTH_GENERATIONS */
};

/* The ash may have objects of several clusters, or with long periods. */
#define ASH_LIMITS ((struct ash_limits){32, 512})

struct growing_part {
    char code[GROWTH_CODE_SIZE];
    struct motion core;
};

struct growth_census {
    struct ash *whole;
    struct lookahead start, *end; /* the soup, and the same GROWTH_GENERATIONS later */
    struct cell_list end_cells;   /* in reading order */
    struct union_find groups;     /* of the instances of `whole` */
    struct growing_part parts[MAX_PARTS];
    size_t part_count;
    struct ash rest;
    struct cell_list list;       /* a part, or the rest */
    struct lookahead alone, run; /* the same cells, and a later generation of them */
    int32_t *populations;        /* of a part, in GROWTH_GENERATIONS generations */
};

/* Advances by GROWTH_GENERATIONS, unless the population fails to rise at a roughly steady rate, or
 * rises much faster than it has on average. That spares replicators and chaos the costlier
 * tests. */
static enum status advance_while_linear(struct lookahead *soup, bool *linear, struct error *err)
{
    const double start = (double)soup->population;
    const double max_rate = 1.5 * start / (double)soup->pattern.generation;
    double before = start, least = INFINITY, most = 0;
    *linear = true;
    for (int time = STRIDE; time <= GROWTH_GENERATIONS && *linear; time += STRIDE) {
        TRY(lookahead_advance(soup, STRIDE, err));
        const double now = (double)soup->population;
        if (time % GROWTH_PERIOD_LIMIT == 0) {
            least = fmin(least, now - before);
            most = fmax(most, now - before);
            before = now;
        }
        *linear = least > 0 && most <= MAX_GAIN_RATIO * least &&
                  now <= start + max_rate * time + MAX_FLUCTUATION;
    }
    return STATUS_OK;
}

static bool join(void *context, size_t instance, size_t other, struct interval when)
{
    (void)when;
    union_find_join(context, instance, other);
    return true;
}

static enum status form_groups(struct growth_census *growth, int64_t margin, struct error *err)
{
    struct ash *whole = growth->whole;
    TRY(box_tree_build(&whole->tree, whole->instances, whole->count, growth->list.budget, err));
    TRY(union_find_reset(&growth->groups, whole->count, growth->list.budget, err));
    for (size_t i = 0; i < whole->count; i++)
        if (!instance_is_periodic(whole->instances[i]))
            box_tree_search(&whole->tree, i, margin, (struct interval){0, 0}, join,
                            &growth->groups);
    union_find_link_members(&growth->groups);
    return STATUS_OK;
}

static bool is_in_rest(const struct growth_census *growth, size_t instance)
{
    const struct union_find_item item = growth->groups.items[instance];
    return item.parent == instance && item.next == NO_ITEM &&
           instance_is_periodic(growth->whole->instances[instance]);
}

/* Makes `alone` and `run` hold the cells of `list`, and empties that. */
static enum status start_alone(struct growth_census *growth, struct error *err)
{
    struct cells *cells;
    TRY(cell_list_to_cells(&cells, &growth->list, err));
    growth->list.count = 0;
    lookahead_release(&growth->alone);
    lookahead_adopt(&growth->alone, &growth->start.pattern, cells, &growth->whole->cache.options);
    return lookahead_restart(&growth->run, &growth->alone.pattern, &growth->alone.options, err);
}

/* Adds the group that begins with instance `first` to the parts, if it grows linearly. */
static enum status add_part(struct growth_census *growth, size_t first, bool *added,
                            struct error *err)
{
    *added = false;
    if (growth->part_count == MAX_PARTS)
        return STATUS_OK;
    for (size_t i = first; i != NO_ITEM; i = growth->groups.items[i].next)
        TRY(instance_append_cells(&growth->list, growth->whole->instances[i], err));
    TRY(start_alone(growth, err));
    struct lookahead *run = &growth->run;
    for (int time = 0; time < GROWTH_GENERATIONS; time++) {
        TRY(lookahead_advance(run, 1, err));
        if (run->population > 2 * growth->end->population)
            return STATUS_OK;
        growth->populations[time] = (int32_t)run->population;
    }
    struct growing_part *part = &growth->parts[growth->part_count];
    if (!growth_code(part->code, growth->populations))
        return STATUS_OK;
    struct growth_proof proof;
    TRY(growth_find(&proof, &growth->alone.pattern, &run->pattern, &run->options, err));
    part->core = proof.core;
    *added = part->core.period != 0;
    growth->part_count += *added;
    return STATUS_OK;
}

static enum status divide(struct growth_census *growth, int64_t margin, bool *holds,
                          struct error *err)
{
    const struct ash *whole = growth->whole;
    TRY(form_groups(growth, margin, err));
    for (size_t i = 0; i < whole->count; i++)
        if (is_in_rest(growth, i))
            TRY(instance_append_cells(&growth->list, whole->instances[i], err));
    TRY(start_alone(growth, err));
    const struct pattern *rest = &growth->alone.pattern;
    TRY(ash_classify(&growth->rest, rest->cells, rest->generation, ASH_LIMITS, err));
    *holds = growth->rest.settled;
    if (!*holds)
        return STATUS_OK;
    TRY(lookahead_advance(&growth->run, GROWTH_GENERATIONS, err));
    uint128 population = growth->run.population;
    growth->part_count = 0;
    for (size_t i = 0; i < whole->count && *holds; i++)
        if (growth->groups.items[i].parent == i && !is_in_rest(growth, i)) {
            TRY(add_part(growth, i, holds, err));
            population += growth->run.population;
        }
    *holds = *holds && growth->part_count > 0 && population == growth->end->population;
    return STATUS_OK;
}

static bool is_emitted(const struct growth_census *growth, struct instance instance,
                       struct motion core)
{
    if (same_velocity(instance.type->motion, core))
        return false;
    for (int64_t copy = 1; copy <= COPIES; copy++) {
        const struct object_phase phase =
            instance_at(instance, GROWTH_GENERATIONS - copy * core.period);
        for (size_t i = 0; i < phase.count; i++) {
            const struct point cell = {
                phase.cells[i].x + phase.offset.x + copy * core.displacement.x,
                phase.cells[i].y + phase.offset.y + copy * core.displacement.y};
            if (!points_contain(growth->end_cells.points, growth->end_cells.count, cell))
                return false;
        }
    }
    return true;
}

static enum status count_division(struct growth_census *growth, struct census *census,
                                  struct error *err)
{
    TRY(cell_list_read(&growth->end_cells, growth->end->pattern.cells, err));
    points_sort(growth->end_cells.points, growth->end_cells.count);
    struct ash *rest = &growth->rest;
    for (size_t part = 0; part < growth->part_count; part++) {
        TRY(tally_add(census->tally, growth->parts[part].code, 1, census->sample, err));
        size_t kept = 0;
        for (size_t i = 0; i < rest->count; i++)
            if (!is_emitted(growth, rest->instances[i], growth->parts[part].core))
                rest->instances[kept++] = rest->instances[i];
        rest->count = kept;
    }
    return census_of_ash(census, rest, err);
}

static enum status count_growth(struct growth_census *growth, struct census *census, bool *counted,
                                struct error *err)
{
    const struct pattern *start = &growth->start.pattern;
    TRY(lookahead_restart(&growth->start, &growth->end->pattern, &growth->end->options, err));
    bool linear;
    TRY(advance_while_linear(growth->end, &linear, err));
    if (!linear)
        return STATUS_OK;
    TRY(ash_classify(growth->whole, start->cells, start->generation, ASH_LIMITS, err));
    if (ash_active_part(growth->whole).population > MAX_ACTIVE_CELLS)
        return STATUS_OK;
    growth->populations =
        budget_alloc(growth->list.budget, GROWTH_GENERATIONS, sizeof *growth->populations, err);
    if (!growth->populations)
        return STATUS_LIMIT;
    for (int64_t margin = FIRST_MARGIN; margin <= MAX_MARGIN && !*counted; margin *= 2)
        TRY(divide(growth, margin, counted, err));
    return *counted ? count_division(growth, census, err) : STATUS_OK;
}

enum status census_of_growth(struct census *census, struct ash *ash, struct lookahead *soup,
                             bool *counted, struct error *err)
{
    const struct pattern *pattern = &soup->pattern;
    *counted = false;
    /* A soup that was given up this young is exploding, or was hardly run. */
    if (pattern->generation < GROWTH_PERIOD_LIMIT || grid_has_edges(&pattern->grid) ||
        !rule_has_objects(pattern->rule))
        return STATUS_OK;
    struct budget *budget = soup->options.budget;
    struct growth_census growth = {
        .whole = ash, .end = soup, .end_cells.budget = budget, .list.budget = budget};
    ash_init(&growth.rest, pattern->rule, &soup->options);
    const enum status status = count_growth(&growth, census, counted, err);
    lookahead_release(&growth.start);
    lookahead_release(&growth.alone);
    lookahead_release(&growth.run);
    cell_list_release(&growth.end_cells);
    cell_list_release(&growth.list);
    ash_release(&growth.rest);
    budget_free(growth.groups.items);
    budget_free(growth.populations);
    return status;
}
