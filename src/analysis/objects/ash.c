/* Each cluster starts as one instance. An instance that is not periodic, or that will come near
 * another, may be part of a larger object: a queen bee needs its blocks, and a glider may shuttle
 * between two reflectors for ever. So it is grouped with all instances within some radius, and the
 * group is run alone. If the group proves periodic it becomes one instance; otherwise its members
 * stay separate. The radius starts at 0 and grows from round to round. */
#include "analysis/objects/ash.h"

#include "base/array.h"

enum {
    FIRST_RADIUS = 4,
    MAX_ROUND_WORK = 1 << 26,  /* cells times generations, for the groups of one round */
    MAX_SEARCH_WORK = 1 << 26, /* instances times the square of the radius */
};

struct encounter_check {
    struct ash *ash;
    bool unsettled; /* the instance being checked is not periodic, or will come near another */
};

void ash_init(struct ash *ash, const struct rule *rule, const struct engine_options *options)
{
    *ash = (struct ash){.scratch.budget = options->budget};
    object_cache_init(&ash->cache, rule, options);
}

void ash_release(struct ash *ash)
{
    object_cache_release(&ash->cache);
    budget_free(ash->instances);
    budget_free(ash->tree.nodes);
    budget_free(ash->unsettled);
    clusters_release(&ash->clusters);
    budget_free(ash->groups.items);
    cell_list_release(&ash->scratch);
}

enum status ash_add_cluster(struct ash *ash, struct error *err)
{
    TRY(ARRAY_RESERVE(ash->scratch.budget, ash->instances, ash->capacity, ash->count + 1, err));
    TRY(object_cache_find(&ash->cache, &ash->scratch, QUICK_LIMITS.max_period,
                          &ash->instances[ash->count], err));
    ash->count++;
    return STATUS_OK;
}

static enum status find_clusters(struct ash *ash, struct cells *cells, struct error *err)
{
    TRY(clusters_load(&ash->clusters, cells, NEAR, ash->scratch.budget, err));
    for (ash->count = 0;;) {
        TRY(clusters_take(&ash->clusters, &ash->scratch, err));
        if (ash->scratch.count == 0)
            return STATUS_OK;
        TRY(ash_add_cluster(ash, err));
    }
}

/* Instances with the same velocity that come near each other are grouped at once. */
static bool check_encounter(void *context, size_t instance, size_t other, struct interval when)
{
    struct encounter_check *check = context;
    const struct instance a = check->ash->instances[instance];
    const struct instance b = check->ash->instances[other];
    if (!instance_is_periodic(b) || !instances_come_near(a, b, when))
        return true;
    check->unsettled = true;
    if (!same_velocity(a.type->motion, b.type->motion))
        return false;
    union_find_join(&check->ash->groups, instance, other);
    return true;
}

static bool join_neighbour(void *context, size_t instance, size_t other, struct interval when)
{
    (void)when;
    union_find_join(&((struct ash *)context)->groups, instance, other);
    return true;
}

/* Finds the instances that keep the pattern from being settled, and starts new groups. */
static enum status find_unsettled(struct ash *ash, struct error *err)
{
    TRY(box_tree_build(&ash->tree, ash->instances, ash->count, ash->scratch.budget, err));
    TRY(union_find_reset(&ash->groups, ash->count, ash->scratch.budget, err));
    ash->unsettled_box = (struct rect){0};
    ash->unsettled_count = 0;
    for (size_t i = 0; i < ash->count; i++) {
        const struct object_type *type = ash->instances[i].type;
        /* Clusters are not near each other now, so an encounter needs one that is not a still
         * life. */
        if (type->motion.period == 1 && !motion_moves(type->motion))
            continue;
        if (!object_cache_keep_going(&ash->cache))
            return STATUS_STOPPED;
        struct encounter_check check = {ash, type->motion.period == 0};
        if (!check.unsettled)
            box_tree_search(&ash->tree, i, NEAR, (struct interval){0, FOR_EVER}, check_encounter,
                            &check);
        if (!check.unsettled)
            continue;
        TRY(ARRAY_RESERVE(ash->scratch.budget, ash->unsettled, ash->unsettled_capacity,
                          ash->unsettled_count + 1, err));
        ash->unsettled[ash->unsettled_count++] = i;
        ash->unsettled_box = rect_union(ash->unsettled_box, instance_envelope(ash->instances[i]));
    }
    ash->settled = ash->unsettled_count == 0;
    return STATUS_OK;
}

/* Groups each unsettled instance with its neighbours within `radius`. */
static enum status widen_groups(struct ash *ash, int64_t radius)
{
    for (size_t i = 0; radius > 0 && i < ash->unsettled_count; i++) {
        if (!object_cache_keep_going(&ash->cache))
            return STATUS_STOPPED;
        box_tree_search(&ash->tree, ash->unsettled[i], radius, (struct interval){0, 0},
                        join_neighbour, ash);
    }
    union_find_link_members(&ash->groups);
    return STATUS_OK;
}

/* Whether the instance is the first of a group, and running that group could show something new. */
static bool is_candidate(const struct ash *ash, size_t first)
{
    const struct union_find_item item = ash->groups.items[first];
    return item.parent == first &&
           (item.next != NO_ITEM || !instance_is_periodic(ash->instances[first]));
}

static size_t candidate_population(const struct ash *ash)
{
    size_t population = 0;
    for (size_t first = 0; first < ash->count; first++)
        if (is_candidate(ash, first))
            for (size_t i = first; i != NO_ITEM; i = ash->groups.items[i].next)
                population += ash->instances[i].type->population;
    return population;
}

/* If the group is periodic, it replaces its first member, and the others get a NULL type. */
static enum status merge_if_periodic(struct ash *ash, size_t first, int64_t max_period,
                                     struct error *err)
{
    ash->scratch.count = 0;
    for (size_t i = first; i != NO_ITEM; i = ash->groups.items[i].next)
        TRY(instance_append_cells(&ash->scratch, ash->instances[i], err));
    struct instance merged;
    TRY(object_cache_find(&ash->cache, &ash->scratch, max_period, &merged, err));
    if (instance_is_periodic(merged))
        for (size_t i = first; i != NO_ITEM; i = ash->groups.items[i].next)
            ash->instances[i] = i == first ? merged : (struct instance){0};
    return STATUS_OK;
}

/* Whether the group holds only spaceships of one velocity. */
static bool is_convoy(const struct ash *ash, size_t first)
{
    const struct motion velocity = ash->instances[first].type->motion;
    for (size_t i = first; i != NO_ITEM; i = ash->groups.items[i].next) {
        const struct motion motion = ash->instances[i].type->motion;
        if (!motion_moves(motion) || !same_velocity(motion, velocity))
            return false;
    }
    return true;
}

/* The ships of a convoy that can touch are already grouped at FIRST_RADIUS. Merging the others
 * would only make a large instance for a census to take apart again. */
static enum status merge_groups(struct ash *ash, int64_t radius, int64_t max_period, bool *improved,
                                struct error *err)
{
    size_t kept = 0;
    for (size_t i = 0; i < ash->count; i++) {
        const struct object_type *before = ash->instances[i].type;
        if (is_candidate(ash, i) && (radius <= FIRST_RADIUS || !is_convoy(ash, i)))
            TRY(merge_if_periodic(ash, i, max_period, err));
        *improved |= ash->instances[i].type != before;
        if (ash->instances[i].type)
            ash->instances[kept++] = ash->instances[i];
    }
    ash->count = kept;
    return STATUS_OK;
}

enum status ash_classify(struct ash *ash, struct cells *cells, int64_t generation,
                         struct ash_limits limits, struct error *err)
{
    object_cache_set_generation(&ash->cache, generation);
    TRY(find_clusters(ash, cells, err));
    return ash_group(ash, limits, err);
}

enum status ash_group(struct ash *ash, struct ash_limits limits, struct error *err)
{
    TRY(find_unsettled(ash, err));
    for (int64_t radius = 0; !ash->settled && radius <= limits.radius;) {
        if (radius > 2 * (int64_t)FIRST_RADIUS &&
            (size_t)(radius * radius) * ash->count > MAX_SEARCH_WORK)
            break;
        TRY(widen_groups(ash, radius));
        const size_t population = candidate_population(ash);
        int64_t max_period = radius == 0 ? QUICK_LIMITS.max_period : limits.max_period;
        while (radius > 0 && (size_t)max_period * population > MAX_ROUND_WORK)
            max_period /= 2;
        if (max_period < QUICK_LIMITS.max_period)
            break;
        bool improved = false;
        TRY(merge_groups(ash, radius, max_period, &improved, err));
        /* Streams that pass each other make this search slow, so repeat it only after a change. */
        if (improved)
            TRY(find_unsettled(ash, err));
        if (radius > 0 || !improved)
            radius = max64(2 * radius, FIRST_RADIUS);
    }
    return STATUS_OK;
}

int64_t ash_longest_period(const struct ash *ash)
{
    int64_t longest = 0;
    for (size_t i = 0; i < ash->count; i++)
        longest = max64(longest, ash->instances[i].type->motion.period);
    return longest;
}

struct active_part ash_active_part(const struct ash *ash)
{
    struct active_part active = {0};
    for (size_t i = 0; i < ash->count; i++)
        if (!instance_is_periodic(ash->instances[i])) {
            active.population += ash->instances[i].type->population;
            active.box = rect_union(active.box, instance_envelope(ash->instances[i]));
        }
    return active;
}

struct past_encounters {
    const struct instance *instances;
    int64_t latest;
};

static bool note_encounter(void *context, size_t instance, size_t other, struct interval when)
{
    struct past_encounters *past = context;
    if (!same_velocity(past->instances[instance].type->motion, past->instances[other].type->motion))
        past->latest = max64(past->latest, when.last);
    return true;
}

int64_t ash_last_encounter(const struct ash *ash, struct interval during)
{
    const int64_t now = ash->cache.generation;
    struct past_encounters past = {ash->instances, during.first - now - 1};
    for (size_t i = 0; i < ash->count && past.latest < during.last - now; i++)
        if (motion_moves(ash->instances[i].type->motion))
            box_tree_search(&ash->tree, i, NEAR,
                            (struct interval){past.latest + 1, during.last - now}, note_encounter,
                            &past);
    return now + past.latest;
}

enum status ash_at(struct cells **out, struct ash *ash, int64_t generation, struct error *err)
{
    *out = NULL;
    ash->scratch.count = 0;
    for (size_t i = 0; i < ash->count; i++) {
        const struct object_phase phase =
            instance_at(ash->instances[i], generation - ash->cache.generation);
        TRY(cell_list_append(&ash->scratch, phase.cells, phase.count, phase.offset, err));
    }
    return cell_list_to_cells(out, &ash->scratch, err);
}
