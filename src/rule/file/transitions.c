/* This is the subset construction of automata theory. A condition is what a transition still asks
 * of the cells that the tree has not yet branched on. A node of the tree stands for the list of
 * conditions that can still be met, in order of priority, and each distinct list is expanded once.
 * Under `permute` a cell may meet any of a condition's sets, so the 8! orders are never listed. */
#include "rule/file/transitions.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

#define NO_CONDITION UINT32_MAX

/* The work of one table is limited to some seconds. A step makes or looks up one condition. */
enum { MAX_STEPS = 1 << 28, STEPS_PER_ADDED_SET = 4 };

static const unsigned tree_order[MAX_NEIGHBOURS] = {CELL_NW, CELL_NE, CELL_SW, CELL_SE,
                                                    CELL_N,  CELL_W,  CELL_E,  CELL_S};

/* A linked list of sets, one for each remaining neighbour and the last for the centre. The
 * neighbours are in the order of the tree or, under `permute`, of their sets' ids. */
struct condition {
    uint32_t set, rest, result; /* the key */
    uint32_t centre;            /* the last set */
    bool ignores_neighbours;    /* all other sets are full */
    uint64_t last_list;         /* the serial number of the latest list that holds it */
};

struct condition_list {
    uint32_t *items;
    size_t count, capacity;
};

struct expanded_list {
    uint64_t hash;
    struct condition_list list;
    unsigned depth;
    uint32_t node;
};

/* A neighbour that is not in the table's neighbourhood. */
enum { UNUSED = MAX_NEIGHBOURS };

struct transitions {
    struct transition_shape shape;
    struct budget *budget;
    unsigned input_at_depth[MAX_NEIGHBOURS]; /* an index of shape.neighbours, or UNUSED */
    uint32_t full_set;
    uint64_t steps, list_serial;

    /* Sets and conditions are stored once each, and named by their positions. */
    struct state_set *sets;
    size_t set_count, set_capacity;
    struct condition *conditions;
    size_t condition_count, condition_capacity;
    struct expanded_list *expanded;
    size_t expanded_count, expanded_capacity;
    struct hash_index set_index, condition_index, expanded_index;

    /* The lists on the path that is being expanded. That of the root has all transitions. */
    struct condition_list lists[MAX_NEIGHBOURS + 1];
    unsigned root_depth;
    struct state_set decided; /* centres that the list being filled matches amid any neighbours */
    struct decision_tree_builder builder;
};

static uint64_t mix(uint64_t hash, uint64_t value)
{
    return (hash ^ hash >> 32 ^ value) * GOLDEN_RATIO_64;
}

static uint64_t hash_set(const void *key)
{
    const uint64_t *bits = ((const struct state_set *)key)->bits;
    return mix(mix(mix(mix(0, bits[0]), bits[1]), bits[2]), bits[3]);
}

static bool sets_equal(const void *key, const void *item)
{
    return memcmp(key, item, sizeof(struct state_set)) == 0;
}

static uint64_t hash_condition(const void *key)
{
    const struct condition *condition = key;
    return mix(mix(mix(0, condition->set), condition->rest), condition->result);
}

static bool conditions_equal(const void *key, const void *item)
{
    const struct condition *a = key, *b = item;
    return a->set == b->set && a->rest == b->rest && a->result == b->result;
}

static uint64_t hash_expanded(const void *key)
{
    return ((const struct expanded_list *)key)->hash;
}

static bool expanded_equal(const void *key, const void *item)
{
    const struct expanded_list *a = key, *b = item;
    return a->hash == b->hash && a->depth == b->depth && a->list.count == b->list.count &&
           memcmp(a->list.items, b->list.items, a->list.count * sizeof(uint32_t)) == 0;
}

static enum status count_steps(struct transitions *all, size_t steps, struct error *err)
{
    all->steps += steps;
    if (all->steps > MAX_STEPS)
        return fail(err, STATUS_LIMIT, "the table is too large to turn into a decision tree");
    return STATUS_OK;
}

static enum status intern_set(struct transitions *all, const struct state_set *set, uint32_t *id,
                              struct error *err)
{
    TRY(ARRAY_RESERVE(all->budget, all->sets, all->set_capacity, all->set_count + 1, err));
    const struct keyed_array array = {all->sets, sizeof *set, all->set_count, hash_set, sets_equal};
    size_t position = hash_index_find(&all->set_index, array, set);
    if (position == NOT_FOUND) {
        all->sets[all->set_count] = *set;
        TRY(hash_index_add(&all->set_index, array, all->budget, err));
        position = all->set_count++;
    }
    *id = (uint32_t)position;
    return STATUS_OK;
}

static enum status intern_condition(struct transitions *all, const struct condition *condition,
                                    uint32_t *id, struct error *err)
{
    TRY(ARRAY_RESERVE(all->budget, all->conditions, all->condition_capacity,
                      all->condition_count + 1, err));
    const struct keyed_array array = {all->conditions, sizeof *condition, all->condition_count,
                                      hash_condition, conditions_equal};
    size_t position = hash_index_find(&all->condition_index, array, condition);
    if (position == NOT_FOUND) {
        all->conditions[all->condition_count] = *condition;
        TRY(hash_index_add(&all->condition_index, array, all->budget, err));
        position = all->condition_count++;
    }
    *id = (uint32_t)position;
    return STATUS_OK;
}

/* Puts `count` sets of neighbours in front of the condition `*id`. */
static enum status prepend_sets(struct transitions *all, const uint32_t *sets, size_t count,
                                uint32_t *id, struct error *err)
{
    while (count-- > 0) {
        struct condition longer = all->conditions[*id];
        longer.set = sets[count];
        longer.rest = *id;
        longer.ignores_neighbours &= sets[count] == all->full_set;
        longer.last_list = 0;
        TRY(intern_condition(all, &longer, id, err));
    }
    return STATUS_OK;
}

static void start_list(struct transitions *all, struct condition_list *list)
{
    list->count = 0;
    all->list_serial++;
    all->decided = (struct state_set){0};
}

/* Leaves out a condition that the earlier ones of the list plainly hide. */
static enum status append(struct transitions *all, struct condition_list *list, uint32_t id,
                          struct error *err)
{
    struct condition *condition = &all->conditions[id];
    if (condition->last_list == all->list_serial)
        return STATUS_OK;
    condition->last_list = all->list_serial;
    const struct state_set *centres = &all->sets[condition->centre];
    uint64_t undecided = 0;
    for (size_t i = 0; i < COUNT_OF(centres->bits); i++) {
        undecided |= centres->bits[i] & ~all->decided.bits[i];
        all->decided.bits[i] |= condition->ignores_neighbours ? centres->bits[i] : 0;
    }
    if (!undecided)
        return STATUS_OK;
    TRY(ARRAY_RESERVE(all->budget, list->items, list->capacity, list->count + 1, err));
    list->items[list->count++] = id;
    return STATUS_OK;
}

static int compare_ids(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

enum status transitions_add(struct transitions *list, const struct transition *transition,
                            struct error *err)
{
    uint32_t sets[MAX_NEIGHBOURS], centre, id;
    size_t count = 0;
    for (unsigned depth = 0; depth < MAX_NEIGHBOURS; depth++) {
        const unsigned input = list->input_at_depth[depth];
        if (input != UNUSED)
            TRY(intern_set(list, &transition->neighbours[input], &sets[count++], err));
    }
    if (list->shape.permutes)
        qsort(sets, count, sizeof *sets, compare_ids);
    TRY(count_steps(list, (count + 1) * STEPS_PER_ADDED_SET, err));
    TRY(intern_set(list, &transition->centre, &centre, err));
    const struct condition last = {centre, NO_CONDITION, transition->result, centre, true, 0};
    TRY(intern_condition(list, &last, &id, err));
    TRY(prepend_sets(list, sets, count, &id, err));
    return append(list, &list->lists[list->root_depth], id, err);
}

/* Appends what is left of a condition once the next neighbour is known to be in `state`. Adds to
 * `breaks` each state for which that may differ from the state before. */
static enum status advance(struct transitions *all, uint32_t id, unsigned state,
                           struct condition_list *next, struct state_set *breaks, struct error *err)
{
    uint32_t passed[MAX_NEIGHBOURS];
    for (size_t count = 0; all->conditions[id].rest != NO_CONDITION; count++) {
        const uint32_t set = passed[count] = all->conditions[id].set;
        const uint64_t *bits = all->sets[set].bits;
        for (size_t i = 0; state == 0 && i < COUNT_OF(breaks->bits); i++)
            breaks->bits[i] |= bits[i] ^ (bits[i] << 1 | (i > 0 ? bits[i - 1] >> 63 : 0));
        id = all->conditions[id].rest;
        if (state_set_has(&all->sets[set], state) && (count == 0 || set != passed[count - 1])) {
            uint32_t rest = id;
            all->steps += count;
            TRY(prepend_sets(all, passed, count, &rest, err));
            TRY(append(all, next, rest, err));
        }
        if (!all->shape.permutes)
            break;
    }
    return STATUS_OK;
}

/* The order of adjacent conditions with one result means nothing, so sorting them lets more lists
 * be recognised as equal. */
static void sort_runs(const struct transitions *all, struct condition_list *list)
{
    for (size_t start = 0, end = 0; start < list->count; start = end) {
        const uint32_t result = all->conditions[list->items[start]].result;
        while (end < list->count && all->conditions[list->items[end]].result == result)
            end++;
        qsort(list->items + start, end - start, sizeof *list->items, compare_ids);
    }
}

static enum status fill_results(struct transitions *all, uint32_t entries[MAX_STATES],
                                struct error *err)
{
    const struct condition_list *list = &all->lists[MAX_NEIGHBOURS];
    for (unsigned state = 0; state < all->shape.states; state++) {
        size_t i = 0;
        while (i < list->count &&
               !state_set_has(&all->sets[all->conditions[list->items[i]].set], state))
            i++;
        entries[state] = i < list->count ? all->conditions[list->items[i]].result : state;
        all->steps += i / 8;
    }
    return count_steps(all, 1, err);
}

static enum status node_for_list(struct transitions *all, unsigned depth, uint32_t *node,
                                 struct error *err);

static enum status fill_children(struct transitions *all, unsigned depth,
                                 uint32_t entries[MAX_STATES], struct error *err)
{
    const struct condition_list *list = &all->lists[depth];
    struct condition_list *next = &all->lists[depth + 1];
    struct state_set breaks = {0};
    for (unsigned state = 0; state < all->shape.states; state++) {
        if (state > 0 && !state_set_has(&breaks, state)) {
            entries[state] = entries[state - 1];
            continue;
        }
        TRY(count_steps(all, list->count + 1, err));
        start_list(all, next);
        for (size_t i = 0; i < list->count; i++)
            TRY(all->input_at_depth[depth] == UNUSED
                    ? append(all, next, list->items[i], err)
                    : advance(all, list->items[i], state, next, &breaks, err));
        sort_runs(all, next);
        TRY(node_for_list(all, depth + 1, &entries[state], err));
    }
    return STATUS_OK;
}

static struct keyed_array expanded_array(const struct transitions *all)
{
    return (struct keyed_array){all->expanded, sizeof *all->expanded, all->expanded_count,
                                hash_expanded, expanded_equal};
}

static enum status remember(struct transitions *all, struct expanded_list item, struct error *err)
{
    TRY(ARRAY_RESERVE(all->budget, all->expanded, all->expanded_capacity, all->expanded_count + 1,
                      err));
    uint32_t *copy = budget_alloc(all->budget, item.list.count + 1, sizeof *copy, err);
    if (!copy)
        return STATUS_LIMIT;
    item.list.items = memcpy(copy, item.list.items, item.list.count * sizeof *copy);
    all->expanded[all->expanded_count] = item;
    const enum status status =
        hash_index_add(&all->expanded_index, expanded_array(all), all->budget, err);
    all->expanded_count++;
    return status;
}

static enum status node_for_list(struct transitions *all, unsigned depth, uint32_t *node,
                                 struct error *err)
{
    struct expanded_list key = {.hash = depth, .list = all->lists[depth], .depth = depth};
    for (size_t i = 0; i < key.list.count; i++)
        key.hash = mix(key.hash, key.list.items[i]);
    const size_t known = hash_index_find(&all->expanded_index, expanded_array(all), &key);
    if (known != NOT_FOUND) {
        *node = all->expanded[known].node;
        return STATUS_OK;
    }
    uint32_t entries[MAX_STATES];
    TRY(count_steps(all, all->shape.states, err));
    TRY(depth == MAX_NEIGHBOURS ? fill_results(all, entries, err)
                                : fill_children(all, depth, entries, err));
    TRY(decision_tree_intern(&all->builder, entries, &key.node, err));
    *node = key.node;
    return remember(all, key, err);
}

enum status transitions_to_tree(struct decision_tree **out, struct transitions *list,
                                struct error *err)
{
    uint32_t root = 0;
    const enum status status = node_for_list(list, list->root_depth, &root, err);
    return decision_tree_finish(out, &list->builder, root, status);
}

static enum status prepare(struct transitions *all, struct error *err)
{
    const struct transition_shape *shape = &all->shape;
    unsigned cells = 0;
    for (unsigned depth = 0; depth < MAX_NEIGHBOURS; depth++) {
        all->input_at_depth[depth] = UNUSED;
        for (unsigned i = 0; i < shape->neighbour_count; i++) {
            cells |= shape->neighbours[i];
            if (shape->neighbours[i] == tree_order[depth])
                all->input_at_depth[depth] = i;
        }
    }
    const bool has_corners = cells & ~(unsigned)VON_NEUMANN;
    all->builder = (struct decision_tree_builder){
        .states = shape->states, .has_corners = has_corners, .budget = all->budget};
    all->root_depth = has_corners ? 0 : 4;
    for (size_t i = 0; i < COUNT_OF(all->lists); i++)
        TRY(ARRAY_RESERVE(all->budget, all->lists[i].items, all->lists[i].capacity, 1, err));
    start_list(all, &all->lists[all->root_depth]);
    struct state_set full = {0};
    for (unsigned state = 0; state < shape->states; state++)
        state_set_add(&full, state);
    return intern_set(all, &full, &all->full_set, err);
}

enum status transitions_new(struct transitions **out, const struct transition_shape *shape,
                            struct budget *budget, struct error *err)
{
    *out = budget_alloc(budget, 1, sizeof **out, err);
    if (!*out)
        return STATUS_LIMIT;
    (*out)->shape = *shape;
    (*out)->budget = budget;
    const enum status status = prepare(*out, err);
    if (status != STATUS_OK) {
        transitions_free(*out);
        *out = NULL;
    }
    return status;
}

void transitions_free(struct transitions *list)
{
    if (!list)
        return;
    for (size_t i = 0; i < list->expanded_count; i++)
        budget_free(list->expanded[i].list.items);
    for (size_t i = 0; i < COUNT_OF(list->lists); i++)
        budget_free(list->lists[i].items);
    budget_free(list->sets);
    budget_free(list->conditions);
    budget_free(list->expanded);
    hash_index_release(&list->set_index);
    hash_index_release(&list->condition_index);
    hash_index_release(&list->expanded_index);
    budget_free(list);
}
