/* First each state of the centre gets a tree over the neighbours alone, by the subset construction
 * of automata theory. A node stands for the list of conditions (see conditions.h) that can still be
 * met, in order of priority, and each distinct list is expanded once. Under `permute` a cell may
 * meet any of a condition's sets, so the 8! orders are never listed.
 *
 * Then those trees are walked in step, to make one that branches on the centre last. Doing both at
 * once would multiply the centres' counts of lists, which far exceed their counts of nodes. */
#include "rule/file/transitions.h"

#include "base/array.h"
#include "rule/file/list_memo.h"

/* The work of one table is limited to some seconds. A step makes or looks up one condition. */
enum { MAX_STEPS = 1 << 28, STEPS_PER_ADDED_SET = 4, COPIES_PER_STEP = 16 };

/* The result where no transition matches. */
enum { KEEPS_STATE = MAX_STATES };

/* A neighbour that is not in the table's neighbourhood. */
enum { UNUSED = MAX_NEIGHBOURS };

static const unsigned tree_order[MAX_NEIGHBOURS] = {CELL_NW, CELL_NE, CELL_SW, CELL_SE,
                                                    CELL_N,  CELL_W,  CELL_E,  CELL_S};

struct stored_transition {
    uint32_t centre_set, condition;
};

struct transitions {
    unsigned states;
    struct budget *budget;
    unsigned input_at_depth[MAX_NEIGHBOURS]; /* an index of transition.neighbours, or UNUSED */
    unsigned root_depth;                     /* past the corners, if the neighbourhood has none */
    uint64_t steps;

    struct conditions conditions;
    struct stored_transition *stored;
    size_t stored_count, stored_capacity;

    struct condition_list lists[MAX_NEIGHBOURS + 1]; /* along the path that is being expanded */
    struct decision_tree_builder by_centre, whole;
    /* The nodes of `by_centre` for lists of conditions, and those of `whole` for lists of nodes of
     * `by_centre`. The tag is the depth. */
    struct list_memo expanded, joined;
};

static enum status count_steps(struct transitions *all, size_t steps, struct error *err)
{
    all->steps += steps;
    if (all->steps + all->conditions.sets_copied > MAX_STEPS)
        return fail(err, STATUS_LIMIT, "the table is too large to turn into a decision tree");
    return STATUS_OK;
}

enum status transitions_add(struct transitions *all, const struct transition *transition,
                            struct error *err)
{
    struct conditions *store = &all->conditions;
    uint32_t sets[MAX_NEIGHBOURS];
    size_t count = 0;
    for (unsigned depth = 0; depth < MAX_NEIGHBOURS; depth++) {
        const unsigned input = all->input_at_depth[depth];
        if (input != UNUSED)
            TRY(conditions_intern_set(store, &transition->neighbours[input], &sets[count++], err));
    }
    TRY(count_steps(all, (count + 1) * STEPS_PER_ADDED_SET, err));
    struct stored_transition added;
    TRY(conditions_intern_set(store, &transition->centre, &added.centre_set, err));
    TRY(conditions_intern(store, sets, count, transition->result, &added.condition, err));
    TRY(ARRAY_RESERVE(all->budget, all->stored, all->stored_capacity, all->stored_count + 1, err));
    all->stored[all->stored_count++] = added;
    return STATUS_OK;
}

/* Makes the list of the next depth, for a neighbour in `state`. See conditions_advance. */
static enum status fill_next_list(struct transitions *all, unsigned depth, unsigned state,
                                  struct state_set *boundaries, struct error *err)
{
    const struct condition_list *list = &all->lists[depth];
    struct condition_list *next = &all->lists[depth + 1];
    TRY(count_steps(all, list->count + 1, err));
    conditions_start_list(&all->conditions, next);
    if (all->input_at_depth[depth] != UNUSED)
        TRY(conditions_advance(&all->conditions, list, state, next, boundaries, err));
    else
        for (size_t i = 0; i < list->count; i++)
            TRY(conditions_append(&all->conditions, next, list->ids[i], err));
    conditions_normalize(&all->conditions, next);
    return STATUS_OK;
}

/* Gives a node of `by_centre` or, after the last neighbour, a result. */
static enum status node_for_list(struct transitions *all, unsigned depth, uint32_t *node,
                                 struct error *err)
{
    const struct condition_list *list = &all->lists[depth];
    if (depth == MAX_NEIGHBOURS) {
        *node = list->count > 0 ? all->conditions.at[list->ids[0]].result : KEEPS_STATE;
        return STATUS_OK;
    }
    const struct list_key key = list_key_of(list->ids, list->count, depth);
    if (list_memo_get(&all->expanded, &key, node))
        return STATUS_OK;
    uint32_t entries[MAX_STATES];
    TRY(count_steps(all, all->states, err));
    struct state_set boundaries = {0};
    for (unsigned state = 0; state < all->states; state++) {
        if (state > 0 && !state_set_has(&boundaries, state)) {
            entries[state] = entries[state - 1];
            continue;
        }
        TRY(fill_next_list(all, depth, state, &boundaries, err));
        TRY(node_for_list(all, depth + 1, &entries[state], err));
    }
    TRY(decision_tree_intern(&all->by_centre, entries, node, err));
    return list_memo_put(&all->expanded, &key, *node, err);
}

/* Gives the node of `whole` that stands for `parts`, one node of `by_centre` for each centre. */
static enum status join_centres(struct transitions *all, const uint32_t *parts, unsigned depth,
                                uint32_t *node, struct error *err)
{
    const unsigned states = all->states;
    uint32_t entries[MAX_STATES];
    if (depth == MAX_NEIGHBOURS) {
        for (unsigned centre = 0; centre < states; centre++)
            entries[centre] = parts[centre] == KEEPS_STATE ? centre : parts[centre];
        return decision_tree_intern(&all->whole, entries, node, err);
    }
    const struct list_key key = list_key_of(parts, states, depth);
    if (list_memo_get(&all->joined, &key, node))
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
    return list_memo_put(&all->joined, &key, *node, err);
}

static enum status build(struct transitions *all, uint32_t *root, struct error *err)
{
    uint32_t roots[MAX_STATES] = {0};
    struct condition_list *list = &all->lists[all->root_depth];
    for (unsigned centre = 0; centre < all->states; centre++) {
        TRY(count_steps(all, all->stored_count / COPIES_PER_STEP, err));
        conditions_start_list(&all->conditions, list);
        for (size_t i = 0; i < all->stored_count; i++)
            if (state_set_has(&all->conditions.sets[all->stored[i].centre_set], centre))
                TRY(conditions_append(&all->conditions, list, all->stored[i].condition, err));
        TRY(node_for_list(all, all->root_depth, &roots[centre], err));
    }
    return join_centres(all, roots, all->root_depth, root, err);
}

enum status transitions_to_tree(struct decision_tree **out, struct transitions *all,
                                struct error *err)
{
    uint32_t root = 0;
    const enum status status = build(all, &root, err);
    struct decision_tree *by_centre;
    if (decision_tree_finish(&by_centre, &all->by_centre, 0, status) == STATUS_OK)
        budget_free(by_centre);
    return decision_tree_finish(out, &all->whole, root, status);
}

static enum status prepare(struct transitions *all, const struct table_settings *settings,
                           struct error *err)
{
    unsigned cells = 0;
    for (unsigned depth = 0; depth < MAX_NEIGHBOURS; depth++) {
        all->input_at_depth[depth] = UNUSED;
        for (unsigned i = 0; i < settings->neighbour_count; i++) {
            cells |= settings->neighbours[i];
            if (settings->neighbours[i] == tree_order[depth])
                all->input_at_depth[depth] = i;
        }
    }
    const bool has_corners = cells & ~(unsigned)VON_NEUMANN;
    all->by_centre = all->whole = (struct decision_tree_builder){
        .states = settings->states, .has_corners = has_corners, .budget = all->budget};
    all->expanded = all->joined = (struct list_memo){.budget = all->budget};
    all->root_depth = has_corners ? 0 : 4;
    for (size_t i = 0; i < COUNT_OF(all->lists); i++)
        TRY(ARRAY_RESERVE(all->budget, all->lists[i].ids, all->lists[i].capacity, 1, err));
    return conditions_init(&all->conditions, settings->states, settings->permutes, all->budget,
                           err);
}

enum status transitions_new(struct transitions **out, const struct table_settings *settings,
                            struct budget *budget, struct error *err)
{
    *out = budget_alloc(budget, 1, sizeof **out, err);
    if (!*out)
        return STATUS_LIMIT;
    (*out)->states = settings->states;
    (*out)->budget = budget;
    const enum status status = prepare(*out, settings, err);
    if (status != STATUS_OK) {
        transitions_free(*out);
        *out = NULL;
    }
    return status;
}

void transitions_free(struct transitions *all)
{
    if (!all)
        return;
    for (size_t i = 0; i < COUNT_OF(all->lists); i++)
        budget_free(all->lists[i].ids);
    budget_free(all->stored);
    conditions_release(&all->conditions);
    list_memo_release(&all->expanded);
    list_memo_release(&all->joined);
    budget_free(all);
}
