/* The sums of a cell and of the cell above it differ only where the weights change from one row to
 * the next, which for most shapes is their outline. The plan covers those changes with straight
 * runs, each of which costs one difference of prefix sums. A diamond or a hexagon takes a few
 * runs at any range; a circle takes a number in proportion to its range. */
#include "engine/range/plan.h"

#include "base/array.h"

/* A direction costs a table of prefix sums, which shorter runs would not repay. */
enum { MIN_DOWNWARD_RUN = 3 };

/* The changes of weight that no run covers yet. The first row is just above the neighbourhood. */
struct changes {
    int16_t *at;
    struct rect area;
};

static int16_t *change_at(const struct changes *changes, struct point at)
{
    return &changes->at[at.y * changes->area.right + at.x];
}

/* If only state 1 counts, the centre can take any weight, provided that the survivals move with
 * it. The weight of the cell beside it usually saves two runs. */
static int centre_adjustment(const struct long_range *rule)
{
    return rule->weighs_states ? 0
                               : *long_range_weight(rule, (struct point){1, 0}) -
                                     *long_range_weight(rule, (struct point){0, 0});
}

static int adjusted_weight(const struct long_range *rule, struct point offset, bool inverted)
{
    if (offset.y < -rule->reach.y || offset.y > rule->reach.y)
        return 0;
    return *long_range_weight(rule, (struct point){offset.x, inverted ? -offset.y : offset.y}) +
           (offset.x == 0 && offset.y == 0 ? centre_adjustment(rule) : 0);
}

static struct point moved(struct point at, enum sum_direction direction, int64_t steps)
{
    const struct point step = sum_step(direction);
    return (struct point){at.x + steps * step.x, at.y + steps * step.y};
}

static int64_t run_length(const struct changes *changes, struct point start,
                          enum sum_direction direction)
{
    int64_t length = 0;
    for (struct point at = start;
         rect_has(changes->area, at) && *change_at(changes, at) == *change_at(changes, start);
         at = moved(at, direction, 1))
        length++;
    return length;
}

static struct run_end end_at(const struct changes *changes, struct point at)
{
    return (struct run_end){(int16_t)at.x, (int16_t)(changes->area.bottom - 1 - at.y)};
}

/* Removes the longest run that begins at `start` from the changes. */
static struct sum_run take_run(struct changes *changes, struct point start)
{
    enum sum_direction best = SUM_EAST;
    int64_t length = run_length(changes, start, SUM_EAST);
    for (enum sum_direction direction = SUM_EAST + 1; direction < SUM_DIRECTIONS; direction++) {
        const int64_t other = run_length(changes, start, direction);
        if (other > length && other >= MIN_DOWNWARD_RUN) {
            best = direction;
            length = other;
        }
    }
    const struct sum_run run = {.last = end_at(changes, moved(start, best, length - 1)),
                                .before = end_at(changes, moved(start, best, -1)),
                                .weight = *change_at(changes, start),
                                .direction = (uint8_t)best};
    for (int64_t i = 0; i < length; i++)
        *change_at(changes, moved(start, best, i)) = 0;
    return run;
}

static enum status find_runs(struct sum_plan *plan, struct changes *changes, bool inverted,
                             struct budget *budget, struct error *err)
{
    const struct long_range *rule = plan->rule;
    for (struct point at = {0}; at.y < changes->area.bottom; at.y++) {
        for (at.x = 0; at.x < changes->area.right; at.x++) {
            const struct point below = {at.x - rule->reach.x, at.y - rule->reach.y};
            *change_at(changes, at) =
                (int16_t)(adjusted_weight(rule, (struct point){below.x, below.y - 1}, inverted) -
                          adjusted_weight(rule, below, inverted));
        }
    }
    struct sum_runs *runs = &plan->runs[inverted];
    TRY(ARRAY_RESERVE(budget, runs->at, runs->capacity, 2, err));
    for (struct point at = {0}; at.y < changes->area.bottom; at.y++) {
        for (at.x = 0; at.x < changes->area.right; at.x++) {
            if (*change_at(changes, at) == 0)
                continue;
            TRY(ARRAY_RESERVE(budget, runs->at, runs->capacity, runs->count + 2, err));
            runs->at[runs->count] = take_run(changes, at);
            plan->uses[runs->at[runs->count++].direction] = true;
        }
    }
    if (runs->count % 2 != 0)
        runs->at[runs->count++] = (struct sum_run){.direction = runs->at[0].direction};
    return STATUS_OK;
}

static enum status find_sets(struct sum_plan *plan, unsigned parity, struct budget *budget,
                             struct error *err)
{
    const struct long_range *rule = plan->rule;
    struct sum_set *births = &plan->births[parity], *survivals = &plan->survivals[parity];
    const size_t room = max_size(rule->births.count, rule->survivals.count) + 1;
    if (!(births->at = budget_alloc(budget, room, sizeof *births->at, err)) ||
        !(survivals->at = budget_alloc(budget, room, sizeof *survivals->at, err)))
        return STATUS_LIMIT;
    long_range_stored_sets(rule, parity, births, survivals);
    for (size_t i = 0; i < survivals->count; i++) {
        survivals->at[i].low += centre_adjustment(rule);
        survivals->at[i].high += centre_adjustment(rule);
    }
    return STATUS_OK;
}

static bool is_square(const struct long_range *rule)
{
    for (struct point at = {.y = -rule->reach.y}; at.y <= rule->reach.y; at.y++)
        for (at.x = -rule->reach.x; at.x <= rule->reach.x; at.x++)
            if (adjusted_weight(rule, at, false) != 1)
                return false;
    return !rule->weighs_states && !rule->triangular;
}

enum status sum_plan_init(struct sum_plan *plan, const struct rule *rule, struct budget *budget,
                          struct error *err)
{
    const struct long_range *data = plan->rule = long_range_of(rule);
    plan->states = rule->states;
    plan->is_wide = (int64_t)data->largest_sum - data->least_sum >= UINT16_MAX;
    for (unsigned parity = 0; parity < 2; parity++)
        TRY(find_sets(plan, parity, budget, err));
    plan->is_square = !plan->is_wide && is_square(data);
    if (plan->is_square)
        return STATUS_OK;
    const struct rect area = {0, 0, 2 * data->reach.x + 1, 2 * data->reach.y + 2};
    struct changes changes = {
        budget_alloc(budget, (size_t)(area.right * area.bottom), sizeof *changes.at, err), area};
    enum status status = changes.at ? find_runs(plan, &changes, false, budget, err) : STATUS_LIMIT;
    if (status == STATUS_OK && data->triangular)
        status = find_runs(plan, &changes, true, budget, err);
    budget_free(changes.at);
    return status;
}

void sum_plan_release(struct sum_plan *plan)
{
    for (size_t i = 0; i < 2; i++) {
        budget_free(plan->runs[i].at);
        budget_free(plan->births[i].at);
        budget_free(plan->survivals[i].at);
    }
}
