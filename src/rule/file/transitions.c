/* First each state of the centre gets a tree over the neighbours alone, by the subset construction
 * of automata theory. A condition is what a transition still asks of the neighbours that the tree
 * has not yet branched on. A node stands for the list of conditions that can still be met, in order
 * of priority, and each distinct list is expanded once. Under `permute` a cell may meet any of a
 * condition's sets, so the 8! orders are never listed.
 *
 * Then those trees are walked in step, to make one that branches on the centre last. Doing both at
 * once would multiply the centres' counts of lists, which far exceed their counts of nodes. */
#include "rule/file/transitions.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

#define NO_CONDITION UINT32_MAX

/* The work of one table is limited to some seconds. A step makes or looks up one condition. */
enum { MAX_STEPS = 1 << 28, STEPS_PER_ADDED_SET = 4, COPIES_PER_STEP = 16 };

/* The result of no transition, and what is added to a depth to tell a list of nodes from one of
 * conditions. */
enum { KEEPS_STATE = MAX_STATES, OF_NODES = MAX_NEIGHBOURS + 1 };

static const unsigned tree_order[MAX_NEIGHBOURS] = {CELL_NW, CELL_NE, CELL_SW, CELL_SE,
                                                    CELL_N,  CELL_W,  CELL_E,  CELL_S};

/* A linked list of sets, one for each remaining neighbour, and then an end that has no set. The
 * neighbours are in the order of the tree or, under `permute`, of their sets' ids. */
struct condition {
    uint32_t set, rest, result; /* the key */
    bool is_met;                /* all its sets are full */
    uint64_t last_list;         /* the serial number of the latest list that holds it */
};

struct stored_transition {
    uint32_t centre_set, condition;
};

struct id_list {
    uint32_t *items;
    size_t count, capacity;
};

struct expanded_list {
    uint64_t hash;
    size_t start, count; /* in `history` */
    unsigned depth;
    uint32_t node;
};

struct expanded_key {
    struct expanded_list list;
    const uint32_t *items, *history;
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
    struct id_list history; /* all expanded lists, end to end */
    struct hash_index set_index, condition_index, expanded_index;

    struct stored_transition *stored;
    size_t stored_count, stored_capacity;

    struct id_list lists[MAX_NEIGHBOURS + 1]; /* along the path that is being expanded */
    unsigned root_depth;
    struct decision_tree_builder by_centre, whole;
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
    const struct expanded_key *sought = key;
    const struct expanded_list *a = &sought->list, *b = item;
    return a->hash == b->hash && a->depth == b->depth && a->count == b->count &&
           memcmp(sought->items, sought->history + b->start, a->count * sizeof(uint32_t)) == 0;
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
        longer.is_met &= sets[count] == all->full_set;
        longer.last_list = 0;
        TRY(intern_condition(all, &longer, id, err));
    }
    return STATUS_OK;
}

static void start_list(struct transitions *all, struct id_list *list)
{
    list->count = 0;
    all->list_serial++;
}

/* Leaves out a condition that the earlier ones of the list plainly hide. */
static enum status append(struct transitions *all, struct id_list *list, uint32_t id,
                          struct error *err)
{
    struct condition *condition = &all->conditions[id];
    if (condition->last_list == all->list_serial ||
        (list->count > 0 && all->conditions[list->items[list->count - 1]].is_met))
        return STATUS_OK;
    condition->last_list = all->list_serial;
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
    const struct condition end = {
        .rest = NO_CONDITION, .result = transition->result, .is_met = true};
    TRY(intern_condition(list, &end, &id, err));
    TRY(prepend_sets(list, sets, count, &id, err));
    TRY(ARRAY_RESERVE(list->budget, list->stored, list->stored_capacity, list->stored_count + 1,
                      err));
    list->stored[list->stored_count++] = (struct stored_transition){centre, id};
    return STATUS_OK;
}

/* Appends what is left of a condition once the next neighbour is known to be in `state`. Adds to
 * `breaks` each state for which that may differ from the state before. */
static enum status advance(struct transitions *all, uint32_t id, unsigned state,
                           struct id_list *next, struct state_set *breaks, struct error *err)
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
static void sort_runs(const struct transitions *all, struct id_list *list)
{
    for (size_t start = 0, end = 0; start < list->count; start = end) {
        const uint32_t result = all->conditions[list->items[start]].result;
        while (end < list->count && all->conditions[list->items[end]].result == result)
            end++;
        /* If the last is met already, the others of its run change nothing. */
        if (all->conditions[list->items[end - 1]].is_met) {
            list->items[start] = list->items[end - 1];
            list->count = start + 1;
            return;
        }
        qsort(list->items + start, end - start, sizeof *list->items, compare_ids);
    }
}

static enum status node_for_list(struct transitions *all, unsigned depth, uint32_t *node,
                                 struct error *err);

static enum status fill_children(struct transitions *all, unsigned depth,
                                 uint32_t entries[MAX_STATES], struct error *err)
{
    const struct id_list *list = &all->lists[depth];
    struct id_list *next = &all->lists[depth + 1];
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

static struct expanded_key key_of(const struct transitions *all, const uint32_t *items,
                                  size_t count, unsigned depth)
{
    uint64_t hash = depth;
    for (size_t i = 0; i < count; i++)
        hash = mix(hash, items[i]);
    return (struct expanded_key){
        {.hash = hash, .count = count, .depth = depth}, items, all->history.items};
}

static bool recall(const struct transitions *all, const struct expanded_key *key, uint32_t *node)
{
    const size_t known = hash_index_find(&all->expanded_index, expanded_array(all), key);
    if (known != NOT_FOUND)
        *node = all->expanded[known].node;
    return known != NOT_FOUND;
}

static enum status remember(struct transitions *all, const struct expanded_key *key, uint32_t node,
                            struct error *err)
{
    struct id_list *history = &all->history;
    struct expanded_list item = key->list;
    item.start = history->count;
    item.node = node;
    TRY(ARRAY_RESERVE(all->budget, history->items, history->capacity, item.start + item.count,
                      err));
    memcpy(history->items + item.start, key->items, item.count * sizeof *key->items);
    history->count += item.count;
    TRY(ARRAY_RESERVE(all->budget, all->expanded, all->expanded_capacity, all->expanded_count + 1,
                      err));
    all->expanded[all->expanded_count] = item;
    TRY(hash_index_add(&all->expanded_index, expanded_array(all), all->budget, err));
    all->expanded_count++;
    return STATUS_OK;
}

/* Gives a node of `by_centre` or, after the last neighbour, a result. */
static enum status node_for_list(struct transitions *all, unsigned depth, uint32_t *node,
                                 struct error *err)
{
    const struct id_list *list = &all->lists[depth];
    if (depth == MAX_NEIGHBOURS) {
        *node = list->count > 0 ? all->conditions[list->items[0]].result : KEEPS_STATE;
        return STATUS_OK;
    }
    const struct expanded_key key = key_of(all, list->items, list->count, depth);
    if (recall(all, &key, node))
        return STATUS_OK;
    uint32_t entries[MAX_STATES];
    TRY(count_steps(all, all->shape.states, err));
    TRY(fill_children(all, depth, entries, err));
    TRY(decision_tree_intern(&all->by_centre, entries, node, err));
    return remember(all, &key, *node, err);
}

/* Gives the node of `whole` that stands for `parts`, one node of `by_centre` for each centre. */
static enum status join_centres(struct transitions *all, const uint32_t *parts, unsigned depth,
                                uint32_t *node, struct error *err)
{
    const unsigned states = all->shape.states;
    uint32_t entries[MAX_STATES];
    if (depth == MAX_NEIGHBOURS) {
        for (unsigned centre = 0; centre < states; centre++)
            entries[centre] = parts[centre] == KEEPS_STATE ? centre : parts[centre];
        return decision_tree_intern(&all->whole, entries, node, err);
    }
    const struct expanded_key key = key_of(all, parts, states, depth + OF_NODES);
    if (recall(all, &key, node))
        return STATUS_OK;
    TRY(count_steps(all, states + states * states / COPIES_PER_STEP, err));
    uint32_t children[MAX_STATES] = {0};
    for (unsigned state = 0; state < states; state++) {
        bool differs = state == 0;
        for (unsigned centre = 0; centre < states; centre++) {
            const uint32_t child = all->by_centre.tree->entries[parts[centre] + state];
            differs |= child != children[centre];
            children[centre] = child;
        }
        if (differs)
            TRY(join_centres(all, children, depth + 1, &entries[state], err));
        else
            entries[state] = entries[state - 1];
    }
    TRY(decision_tree_intern(&all->whole, entries, node, err));
    return remember(all, &key, *node, err);
}

static enum status build(struct transitions *all, uint32_t *root, struct error *err)
{
    uint32_t roots[MAX_STATES] = {0};
    struct id_list *list = &all->lists[all->root_depth];
    for (unsigned centre = 0; centre < all->shape.states; centre++) {
        TRY(count_steps(all, all->stored_count / COPIES_PER_STEP, err));
        start_list(all, list);
        for (size_t i = 0; i < all->stored_count; i++)
            if (state_set_has(&all->sets[all->stored[i].centre_set], centre))
                TRY(append(all, list, all->stored[i].condition, err));
        TRY(node_for_list(all, all->root_depth, &roots[centre], err));
    }
    return join_centres(all, roots, all->root_depth, root, err);
}

enum status transitions_to_tree(struct decision_tree **out, struct transitions *list,
                                struct error *err)
{
    uint32_t root = 0;
    const enum status status = build(list, &root, err);
    struct decision_tree *by_centre;
    if (decision_tree_finish(&by_centre, &list->by_centre, 0, status) == STATUS_OK)
        budget_free(by_centre);
    return decision_tree_finish(out, &list->whole, root, status);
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
    all->by_centre = all->whole = (struct decision_tree_builder){
        .states = shape->states, .has_corners = has_corners, .budget = all->budget};
    all->root_depth = has_corners ? 0 : 4;
    for (size_t i = 0; i < COUNT_OF(all->lists); i++)
        TRY(ARRAY_RESERVE(all->budget, all->lists[i].items, all->lists[i].capacity, 1, err));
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
    budget_free(list->history.items);
    for (size_t i = 0; i < COUNT_OF(list->lists); i++)
        budget_free(list->lists[i].items);
    budget_free(list->stored);
    budget_free(list->sets);
    budget_free(list->conditions);
    budget_free(list->expanded);
    hash_index_release(&list->set_index);
    hash_index_release(&list->condition_index);
    hash_index_release(&list->expanded_index);
    budget_free(list);
}
