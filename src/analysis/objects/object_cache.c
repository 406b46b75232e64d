#include "analysis/objects/object_cache.h"

#include "analysis/lookahead.h"

enum {
    CATALOGUE_BYTES = 16 << 20,
    SPECIES_OVERHEAD = 1024, /* bytes, roughly, besides its cells */
    MOST_CELLS_IN_ALL_PHASES = 1 << 22,
    FIRST_REVIEW = 16,  /* generation */
    COMMON_PERIOD = 12, /* a multiple of the periods that debris usually ends in */
    SWELLING = 32,      /* cells */
};

struct listing {
    struct point key; /* a hash, and how many listings had it before */
    struct species *species;
};

struct phase body_at(struct body body, int64_t time)
{
    const struct species *species = body.species;
    const int64_t laps = floor_div(time, species->motion.period);
    const int64_t phase = time - laps * species->motion.period;
    const size_t first = phase == 0 ? 0 : species->phase_ends[phase - 1];
    return (struct phase){species->cells.cells + first,
                          species->phase_ends[phase] - first,
                          {body.corner.x + laps * species->motion.displacement.x,
                           body.corner.y + laps * species->motion.displacement.y}};
}

static void species_free(struct species *species)
{
    shape_release(&species->cells);
    budget_free(species->phase_ends);
    budget_free(species->objects);
    budget_free(species->apgcode);
    budget_free(species);
}

bool catalogue_may_go_on(const struct catalogue *catalogue)
{
    return watch_lets_go_on(&catalogue->watch, catalogue->world.generation);
}

/* The generations of a lone group would mean nothing to whoever watches. */
static bool keep_going(void *context, int64_t generation)
{
    (void)generation;
    return catalogue_may_go_on(context);
}

void catalogue_init(struct catalogue *catalogue, const struct rule *rule,
                    const struct engine_options *options)
{
    *catalogue = (struct catalogue){
        .world.rule = rule,
        .options = {.kind = ENGINE_TILES,
                    .kernel = options->kernel,
                    .budget = options->budget,
                    .watch = {.keep_going = keep_going, .context = catalogue}},
        .watch = options->watch,
        .seen.budget = options->budget,
        .mark.budget = options->budget,
    };
    apgcode_search_start(&catalogue->search, rule, options->budget);
}

static void forget_all(struct catalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->count; i++)
        species_free(catalogue->listings[i].species);
    budget_free(catalogue->index.slots);
    catalogue->index = (struct point_index){0};
    catalogue->count = catalogue->bytes = 0;
}

void catalogue_release(struct catalogue *catalogue)
{
    forget_all(catalogue);
    budget_free(catalogue->listings);
    shape_release(&catalogue->seen);
    shape_release(&catalogue->mark);
    apgcode_search_release(&catalogue->search);
}

void catalogue_turn_to(struct catalogue *catalogue, int64_t generation)
{
    catalogue->world.generation = generation;
    if (catalogue->bytes > min_size(CATALOGUE_BYTES, budget_left(catalogue->options.budget) / 4))
        forget_all(catalogue);
}

/* Whether `seen` is the first `count` of `cells`, somewhere. */
static bool is_copy(const struct shape *seen, const struct point *cells, size_t count)
{
    if (seen->count != count)
        return false;
    const struct point offset = {seen->cells[0].x - cells[0].x, seen->cells[0].y - cells[0].y};
    for (size_t i = 1; i < count; i++)
        if (seen->cells[i].x - cells[i].x != offset.x || seen->cells[i].y - cells[i].y != offset.y)
            return false;
    return true;
}

static enum status look(struct shape *seen, const struct trial *trial, struct error *err)
{
    TRY(shape_read(seen, trial->pattern.cells, err));
    points_sort(seen->cells, seen->count);
    return STATUS_OK;
}

static enum status has_returned(struct catalogue *catalogue, const struct species *species,
                                const struct trial *trial, bool *returned, struct error *err)
{
    *returned = false;
    if (trial->population != species->population)
        return STATUS_OK;
    struct rect box;
    TRY(cells_bounds(trial->pattern.cells, &box, err));
    if (rect_width(box) != species->reach.right || rect_height(box) != species->reach.bottom)
        return STATUS_OK;
    TRY(look(&catalogue->seen, trial, err));
    *returned = is_copy(&catalogue->seen, species->cells.cells, species->population);
    return STATUS_OK;
}

/* Most groups that never return soon die, fly apart, or come to rest as something else. */
static enum status is_hopeless(struct catalogue *catalogue, const struct species *species,
                               const struct trial *trial, int64_t time, bool *hopeless,
                               struct error *err)
{
    struct shape *mark = &catalogue->mark;
    const int64_t review = INT64_C(1) << (63 - __builtin_clzll((uint64_t)time));
    *hopeless = trial->population == 0;
    if (*hopeless || review < FIRST_REVIEW)
        return STATUS_OK;
    if (time == review) {
        TRY(look(mark, trial, err));
        const struct rect box = points_bounds(mark->cells, mark->count);
        const int64_t size = max64(species->reach.right, species->reach.bottom);
        *hopeless = max64(rect_width(box), rect_height(box)) >
                    2 * size + SWELLING + species->horizon / SWELLING;
    } else if (time == review + COMMON_PERIOD && trial->population == mark->count) {
        TRY(look(&catalogue->seen, trial, err));
        *hopeless = is_copy(&catalogue->seen, mark->cells, mark->count);
    }
    return STATUS_OK;
}

static void set_period(struct species *species, int64_t period, struct point displacement)
{
    species->motion = (struct motion){period, displacement};
    for (int64_t time = 1; time < period; time++) {
        const struct phase phase = body_at((struct body){species, {0, 0}}, time);
        const struct rect box = points_bounds(phase.cells, phase.count);
        const struct point way = {displacement.x * time, displacement.y * time};
        species->reach = rect_union(species->reach, (struct rect){
                                                        box.left + floor_div(-way.x, period),
                                                        box.top + floor_div(-way.y, period),
                                                        box.right - floor_div(way.x, period),
                                                        box.bottom - floor_div(way.y, period),
                                                    });
    }
}

/* The trial has just come back to the first phase, after `multiple` generations. */
static enum status record_phases(struct catalogue *catalogue, struct species *species,
                                 struct trial *trial, int64_t multiple, struct error *err)
{
    struct shape *seen = &catalogue->seen;
    struct shape *cells = &species->cells;
    const struct point first = cells->cells[0];
    const struct point back = {first.x - seen->cells[0].x, first.y - seen->cells[0].y};
    species->phase_ends = budget_alloc(cells->budget, (size_t)multiple, sizeof(size_t), err);
    if (!species->phase_ends)
        return STATUS_LIMIT;
    for (int64_t time = 1; cells->count <= MOST_CELLS_IN_ALL_PHASES || time == 1; time++) {
        species->phase_ends[time - 1] = cells->count;
        TRY(trial_advance(trial, 1, err));
        TRY(look(seen, trial, err));
        if ((time % 2 == 0 || !catalogue->search.even_only) &&
            is_copy(seen, cells->cells, species->population)) {
            set_period(species, time,
                       (struct point){seen->cells[0].x + back.x - first.x,
                                      seen->cells[0].y + back.y - first.y});
            break;
        }
        TRY(shape_append(cells, seen->cells, seen->count, back, err));
    }
    return STATUS_OK;
}

static enum status follow(struct catalogue *catalogue, struct species *species, struct trial *trial,
                          struct error *err)
{
    bool hopeless = false;
    for (int64_t time = TRIAL_STRIDE; time <= species->horizon && !hopeless; time += TRIAL_STRIDE) {
        TRY(trial_advance(trial, TRIAL_STRIDE, err));
        bool returned;
        TRY(has_returned(catalogue, species, trial, &returned, err));
        if (returned)
            return record_phases(catalogue, species, trial, time, err);
        TRY(is_hopeless(catalogue, species, trial, time, &hopeless, err));
    }
    return STATUS_OK;
}

static enum status study(struct catalogue *catalogue, struct species *species,
                         const struct shape *group, struct error *err)
{
    TRY(shape_append(&species->cells, group->cells, group->count, (struct point){0, 0}, err));
    struct cells *cells;
    TRY(shape_store(&cells, group, err));
    struct trial trial;
    trial_adopt(&trial, &catalogue->world, cells, &catalogue->options);
    trial.pattern.generation = species->parity;
    const enum status status = follow(catalogue, species, &trial, err);
    trial_stop(&trial);
    return status;
}

static enum status add_listing(struct catalogue *catalogue, struct point key,
                               const struct species *blank, const struct shape *group,
                               struct error *err)
{
    struct budget *budget = catalogue->options.budget;
    struct listing *listings = budget_reserve(budget, catalogue->listings, &catalogue->capacity,
                                              catalogue->count + 1, sizeof *listings, err);
    if (!listings)
        return STATUS_LIMIT;
    catalogue->listings = listings;
    struct species *species = budget_alloc(budget, 1, sizeof *species, err);
    if (!species)
        return STATUS_LIMIT;
    *species = *blank;
    const enum status status = study(catalogue, species, group, err);
    if (status != STATUS_OK) {
        species_free(species);
        return status;
    }
    listings[catalogue->count++] = (struct listing){key, species};
    catalogue->bytes += SPECIES_OVERHEAD + species->cells.capacity * sizeof(struct point);
    return STATUS_OK;
}

/* Brings the group's corner to the origin and its cells into reading order, and hashes them. */
static uint64_t normalise(struct shape *group, struct point corner)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < group->count; i++) {
        struct point *cell = &group->cells[i];
        *cell = (struct point){cell->x - corner.x, cell->y - corner.y};
        hash += mix64(((uint64_t)cell->y << 32) + (uint64_t)cell->x + 1);
    }
    points_sort(group->cells, group->count);
    return hash;
}

enum status catalogue_find(struct catalogue *catalogue, struct shape *group, int64_t horizon,
                           struct body *out, struct error *err)
{
    const struct rect box = points_bounds(group->cells, group->count);
    const int64_t parity = catalogue->search.even_only ? catalogue->world.generation % 2 : 0;
    out->corner = (struct point){box.left, box.top};
    const uint64_t hash = normalise(group, out->corner) + (uint64_t)(2 * horizon + parity);
    const struct point_array array = {catalogue->listings, sizeof(struct listing),
                                      catalogue->count};
    TRY(point_index_reserve(&catalogue->index, array, catalogue->options.budget, err));
    for (struct point key = {(int64_t)hash, 0};; key.y++) {
        uint32_t *slot = point_index_slot(&catalogue->index, array, key);
        if (*slot == 0) {
            const struct species blank = {.parity = parity,
                                          .horizon = horizon,
                                          .population = group->count,
                                          .cells.budget = catalogue->options.budget,
                                          .reach = {0, 0, rect_width(box), rect_height(box)}};
            TRY(add_listing(catalogue, key, &blank, group, err));
            *slot = (uint32_t)catalogue->count;
        }
        const struct species *found = out->species = catalogue->listings[*slot - 1].species;
        if (found->parity == parity && found->horizon == horizon &&
            is_copy(group, found->cells.cells, found->population))
            return STATUS_OK;
    }
}
