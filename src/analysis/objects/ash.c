/* Each cluster starts as a body. One that is not periodic, or that will come near another, may be
 * part of something larger: a queen bee needs its blocks, and a glider may shuttle between two
 * reflectors for ever. So it is tried as a team with all bodies within some radius, ever wider. A
 * team that proves periodic becomes one body, and any other falls apart again. */
#include "analysis/objects/ash.h"

enum {
    FIRST_RADIUS = 4,
    ROUND_WORK = 1 << 26,  /* cells times generations, for the teams of one round */
    SEARCH_WORK = 1 << 26, /* bodies times the square of the radius */
};

struct round {
    struct ash *ash;
    bool troubled; /* the body in hand */
};

void ash_init(struct ash *ash, const struct rule *rule, const struct engine_options *options)
{
    *ash = (struct ash){.group.budget = options->budget, .members.budget = options->budget};
    catalogue_init(&ash->catalogue, rule, options);
}

void ash_release(struct ash *ash)
{
    catalogue_release(&ash->catalogue);
    budget_free(ash->bodies);
    budget_free(ash->atlas.nodes);
    clusters_release(&ash->clusters);
    budget_free(ash->teams.parents);
    shape_release(&ash->group);
    shape_release(&ash->members);
}

static enum status find_clusters(struct ash *ash, struct cells *cells, struct error *err)
{
    struct budget *budget = ash->group.budget;
    TRY(clusters_load(&ash->clusters, cells, NEAR, budget, err));
    for (ash->count = 0;; ash->count++) {
        TRY(clusters_take(&ash->clusters, &ash->group, err));
        if (ash->group.count == 0)
            return STATUS_OK;
        struct body *bodies = budget_reserve(budget, ash->bodies, &ash->capacity, ash->count + 1,
                                             sizeof *bodies, err);
        if (!bodies)
            return STATUS_LIMIT;
        ash->bodies = bodies;
        TRY(catalogue_find(&ash->catalogue, &ash->group, QUICK_EFFORT.horizon, &bodies[ash->count],
                           err));
    }
}

static bool check_encounter(void *context, size_t body, size_t other, struct interval when)
{
    struct round *round = context;
    const struct body a = round->ash->bodies[body];
    const struct body b = round->ash->bodies[other];
    if (b.species->motion.period == 0 || !bodies_come_near(a, b, when))
        return true;
    round->troubled = true;
    if (!same_velocity(a.species->motion, b.species->motion))
        return false;
    partition_join(&round->ash->teams, body, other);
    return true;
}

static bool recruit(void *context, size_t body, size_t other, struct interval when)
{
    (void)when;
    partition_join(&((struct ash *)context)->teams, body, other);
    return true;
}

static enum status form_teams(struct ash *ash, int64_t radius, struct error *err)
{
    TRY(atlas_build(&ash->atlas, ash->bodies, ash->count, ash->group.budget, err));
    TRY(partition_reset(&ash->teams, ash->count, ash->group.budget, err));
    ash->unrest = (struct rect){0};
    for (size_t i = 0; i < ash->count; i++) {
        const struct species *species = ash->bodies[i].species;
        /* Clusters are not near each other now, so it takes one that changes. */
        if (species->motion.period == 1 && !motion_moves(species->motion))
            continue;
        if (!catalogue_may_go_on(&ash->catalogue))
            return STATUS_STOPPED;
        struct round round = {ash, species->motion.period == 0};
        if (!round.troubled)
            atlas_search(&ash->atlas, i, NEAR, (struct interval){0, FOR_EVER}, check_encounter,
                         &round);
        if (round.troubled && radius > 0)
            atlas_search(&ash->atlas, i, radius, (struct interval){0, 0}, recruit, ash);
        if (round.troubled)
            ash->unrest = rect_union(ash->unrest, body_reach(ash->bodies[i]));
    }
    ash->final = rect_is_empty(ash->unrest);
    return STATUS_OK;
}

static bool is_worth_trying(const struct ash *ash, size_t first, size_t end)
{
    return end - first > 1 || ash->bodies[ash->members.cells[first].x].species->motion.period == 0;
}

/* Lists the members of all teams, and counts the cells of those that are worth trying. */
static enum status list_teams(struct ash *ash, size_t *population, struct error *err)
{
    struct shape *members = &ash->members;
    members->count = 0;
    TRY(shape_reserve(members, ash->count, err));
    for (size_t i = 0; i < ash->count; i++)
        members->cells[members->count++] =
            (struct point){(int64_t)i, (int64_t)partition_find(&ash->teams, i)};
    points_sort(members->cells, members->count);
    *population = 0;
    for (size_t first = 0, end; first < members->count; first = end) {
        end = members_end(members, first);
        for (size_t i = first; i < end && is_worth_trying(ash, first, end); i++)
            *population += ash->bodies[members->cells[i].x].species->population;
    }
    return STATUS_OK;
}

/* Members that are no longer bodies of their own are left without a species. */
static enum status try_team(struct ash *ash, size_t first, size_t end, int64_t horizon,
                            bool *improved, struct error *err)
{
    const struct point *members = ash->members.cells;
    ash->group.count = 0;
    for (size_t i = first; i < end; i++) {
        const struct body body = ash->bodies[members[i].x];
        TRY(shape_append(&ash->group, body.species->cells.cells, body.species->population,
                         body.corner, err));
    }
    struct body team;
    TRY(catalogue_find(&ash->catalogue, &ash->group, horizon, &team, err));
    if (team.species->motion.period == 0)
        return STATUS_OK;
    *improved = true;
    for (size_t i = first; i < end; i++)
        ash->bodies[members[i].x] = i == first ? team : (struct body){0};
    return STATUS_OK;
}

static enum status try_teams(struct ash *ash, int64_t horizon, bool *improved, struct error *err)
{
    for (size_t first = 0, end; first < ash->members.count; first = end) {
        end = members_end(&ash->members, first);
        if (is_worth_trying(ash, first, end))
            TRY(try_team(ash, first, end, horizon, improved, err));
    }
    size_t kept = 0;
    for (size_t i = 0; i < ash->count; i++)
        if (ash->bodies[i].species)
            ash->bodies[kept++] = ash->bodies[i];
    ash->count = kept;
    return STATUS_OK;
}

enum status ash_classify(struct ash *ash, struct cells *cells, int64_t generation,
                         struct effort effort, struct error *err)
{
    catalogue_turn_to(&ash->catalogue, generation);
    TRY(find_clusters(ash, cells, err));
    for (int64_t radius = 0;;) {
        /* The last round only checks what the one before has made. */
        const bool is_last =
            radius > effort.radius || (radius > 2 * (int64_t)FIRST_RADIUS &&
                                       (size_t)(radius * radius) * ash->count > SEARCH_WORK);
        TRY(form_teams(ash, is_last ? 0 : radius, err));
        if (ash->final || is_last)
            break;
        size_t population;
        TRY(list_teams(ash, &population, err));
        int64_t horizon = radius == 0 ? QUICK_EFFORT.horizon : effort.horizon;
        while (radius > 0 && (size_t)horizon * population > ROUND_WORK)
            horizon /= 2;
        if (horizon < QUICK_EFFORT.horizon)
            break;
        bool improved = false;
        TRY(try_teams(ash, horizon, &improved, err));
        if (radius > 0 || !improved)
            radius = max64(2 * radius, FIRST_RADIUS);
    }
    return STATUS_OK;
}

struct hindsight {
    const struct body *bodies;
    int64_t latest;
};

static bool note_encounter(void *context, size_t body, size_t other, struct interval when)
{
    struct hindsight *hindsight = context;
    if (!same_velocity(hindsight->bodies[body].species->motion,
                       hindsight->bodies[other].species->motion))
        hindsight->latest = max64(hindsight->latest, when.last);
    return true;
}

int64_t ash_last_encounter(const struct ash *ash, struct interval during)
{
    const int64_t now = ash->catalogue.world.generation;
    struct hindsight hindsight = {ash->bodies, during.first - now - 1};
    for (size_t i = 0; i < ash->count && hindsight.latest < during.last - now; i++)
        if (motion_moves(ash->bodies[i].species->motion))
            atlas_search(&ash->atlas, i, NEAR,
                         (struct interval){hindsight.latest + 1, during.last - now}, note_encounter,
                         &hindsight);
    return now + hindsight.latest;
}

enum status ash_at(struct cells **out, struct ash *ash, int64_t generation, struct error *err)
{
    *out = NULL;
    ash->group.count = 0;
    for (size_t i = 0; i < ash->count; i++) {
        const struct phase phase =
            body_at(ash->bodies[i], generation - ash->catalogue.world.generation);
        TRY(shape_append(&ash->group, phase.cells, phase.count, phase.offset, err));
    }
    return shape_store(out, &ash->group, err);
}
