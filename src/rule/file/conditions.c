#include "rule/file/conditions.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

#define NO_CONDITION UINT32_MAX

static uint64_t hash_set(const void *key)
{
    const struct state_set *set = key;
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        hash = hash_combine(hash, set->bits[i]);
    return hash;
}

static bool sets_equal(const void *key, const void *item)
{
    return memcmp(key, item, sizeof(struct state_set)) == 0;
}

static uint64_t hash_condition(const void *key)
{
    const struct condition *condition = key;
    return hash_combine(hash_combine(hash_combine(0, condition->set), condition->rest),
                        condition->result);
}

static bool conditions_equal(const void *key, const void *item)
{
    const struct condition *a = key, *b = item;
    return a->set == b->set && a->rest == b->rest && a->result == b->result;
}

enum status conditions_intern_set(struct conditions *store, const struct state_set *set,
                                  uint32_t *id, struct error *err)
{
    TRY(ARRAY_RESERVE(store->budget, store->sets, store->set_capacity, store->set_count + 1, err));
    const struct keyed_array array = {store->sets, sizeof *set, store->set_count, hash_set,
                                      sets_equal};
    size_t position = hash_index_find(&store->set_index, array, set);
    if (position == NOT_FOUND) {
        store->sets[store->set_count] = *set;
        TRY(hash_index_add(&store->set_index, array, store->budget, err));
        position = store->set_count++;
    }
    *id = (uint32_t)position;
    return STATUS_OK;
}

static enum status intern_condition(struct conditions *store, const struct condition *condition,
                                    uint32_t *id, struct error *err)
{
    TRY(ARRAY_RESERVE(store->budget, store->at, store->capacity, store->count + 1, err));
    const struct keyed_array array = {store->at, sizeof *condition, store->count, hash_condition,
                                      conditions_equal};
    size_t position = hash_index_find(&store->index, array, condition);
    if (position == NOT_FOUND) {
        store->at[store->count] = *condition;
        TRY(hash_index_add(&store->index, array, store->budget, err));
        position = store->count++;
    }
    *id = (uint32_t)position;
    return STATUS_OK;
}

/* Puts `count` sets of neighbours in front of the condition `*id`. */
static enum status prepend_sets(struct conditions *store, const uint32_t *sets, size_t count,
                                uint32_t *id, struct error *err)
{
    while (count-- > 0) {
        struct condition longer = store->at[*id];
        longer.set = sets[count];
        longer.rest = *id;
        longer.is_met &= sets[count] == store->full_set;
        longer.last_list = 0;
        TRY(intern_condition(store, &longer, id, err));
    }
    return STATUS_OK;
}

static int compare_ids(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

enum status conditions_intern(struct conditions *store, uint32_t *sets, size_t count,
                              unsigned result, uint32_t *id, struct error *err)
{
    if (store->permutes)
        qsort(sets, count, sizeof *sets, compare_ids);
    const struct condition end = {.rest = NO_CONDITION, .result = result, .is_met = true};
    TRY(intern_condition(store, &end, id, err));
    return prepend_sets(store, sets, count, id, err);
}

void conditions_start_list(struct conditions *store, struct condition_list *list)
{
    list->count = 0;
    store->list_serial++;
}

enum status conditions_append(struct conditions *store, struct condition_list *list, uint32_t id,
                              struct error *err)
{
    struct condition *condition = &store->at[id];
    if (condition->last_list == store->list_serial ||
        (list->count > 0 && store->at[list->ids[list->count - 1]].is_met))
        return STATUS_OK;
    condition->last_list = store->list_serial;
    TRY(ARRAY_RESERVE(store->budget, list->ids, list->capacity, list->count + 1, err));
    list->ids[list->count++] = id;
    return STATUS_OK;
}

/* Adds each state that is in the set while the state before is not, or the reverse. */
static void add_boundaries(struct state_set *boundaries, const struct state_set *set)
{
    const uint64_t *bits = set->bits;
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        boundaries->bits[i] |= bits[i] ^ (bits[i] << 1 | (i > 0 ? bits[i - 1] >> 63 : 0));
}

static enum status advance(struct conditions *store, uint32_t id, unsigned state,
                           struct condition_list *next, struct state_set *boundaries,
                           struct error *err)
{
    uint32_t passed[MAX_NEIGHBOURS];
    for (size_t count = 0; store->at[id].rest != NO_CONDITION; count++) {
        const uint32_t set = passed[count] = store->at[id].set;
        if (state == 0)
            add_boundaries(boundaries, &store->sets[set]);
        id = store->at[id].rest;
        if (state_set_has(&store->sets[set], state) && (count == 0 || set != passed[count - 1])) {
            uint32_t rest = id;
            store->sets_copied += count;
            TRY(prepend_sets(store, passed, count, &rest, err));
            TRY(conditions_append(store, next, rest, err));
        }
        if (!store->permutes)
            break;
    }
    return STATUS_OK;
}

enum status conditions_advance(struct conditions *store, const struct condition_list *list,
                               unsigned state, struct condition_list *next,
                               struct state_set *boundaries, struct error *err)
{
    for (size_t i = 0; i < list->count; i++)
        TRY(advance(store, list->ids[i], state, next, boundaries, err));
    return STATUS_OK;
}

void conditions_normalize(const struct conditions *store, struct condition_list *list)
{
    for (size_t start = 0, end = 0; start < list->count; start = end) {
        const uint32_t result = store->at[list->ids[start]].result;
        while (end < list->count && store->at[list->ids[end]].result == result)
            end++;
        /* If the last is met already, the others with its result change nothing. */
        if (store->at[list->ids[end - 1]].is_met) {
            list->ids[start] = list->ids[end - 1];
            list->count = start + 1;
            return;
        }
        qsort(list->ids + start, end - start, sizeof *list->ids, compare_ids);
    }
}

enum status conditions_init(struct conditions *store, unsigned states, bool permutes,
                            struct budget *budget, struct error *err)
{
    *store = (struct conditions){.budget = budget, .permutes = permutes};
    struct state_set full = {0};
    for (unsigned state = 0; state < states; state++)
        state_set_add(&full, state);
    return conditions_intern_set(store, &full, &store->full_set, err);
}

void conditions_release(struct conditions *store)
{
    budget_free(store->sets);
    budget_free(store->at);
    hash_index_release(&store->set_index);
    hash_index_release(&store->index);
}
