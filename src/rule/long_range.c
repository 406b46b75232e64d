#include "rule/long_range.h"

#include <inttypes.h>
#include <stdlib.h>

static void free_long_range(struct rule_data *data)
{
    struct long_range *rule = (struct long_range *)data;
    budget_free((void *)data->text);
    budget_free(rule->weights);
    budget_free(rule->births.at);
    budget_free(rule->survivals.at);
    budget_free(rule);
}

enum status long_range_new(struct long_range **out, struct budget *budget, struct error *err)
{
    *out = budget_alloc(budget, 1, sizeof **out, err);
    if (!*out)
        return STATUS_LIMIT;
    (*out)->data.owners = 1;
    (*out)->data.free = free_long_range;
    return STATUS_OK;
}

static bool shape_has(char letter, int64_t r, int64_t x, int64_t y)
{
    const int64_t across = llabs(x), down = llabs(y);
    switch (letter) {
    case 'n':
        return across + down <= r;
    case 'c':
        return x * x + y * y <= r * r + r;
    case '2':
        return x * x + y * y <= r * r;
    case '+':
        return x == 0 || y == 0;
    case 'x':
        return across == down;
    case '*':
        return x == 0 || y == 0 || across == down;
    case '#':
        return across == 1 || down == 1;
    case 'b':
        return (x + y) % 2 != 0;
    case 'd':
        return (x + y) % 2 == 0;
    case 'h':
        return llabs(x - y) <= r;
    case 'a':
        return x == 0 || y == 0 || x == y;
    case '3':
        return (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0);
    case 'l':
        return across <= 2 * r - down + (y < 0);
    default:
        return true;
    }
}

int long_range_shape_weight(char letter, int64_t range, struct point offset)
{
    if (letter == 'g')
        return (int)((range + 1 - llabs(offset.x)) * (range + 1 - llabs(offset.y)));
    return (offset.x != 0 || offset.y != 0) && shape_has(letter, range, offset.x, offset.y);
}

/* The largest sum of all is 1001 * 1001 * 127 * 15, which is below 2^31. */
void long_range_find_extremes(struct long_range *rule)
{
    int64_t factor = 0;
    for (size_t state = 0; state < MAX_STATES; state++)
        factor = max64(factor, rule->state_weights[state]);
    const int16_t *last = long_range_weight(rule, rule->reach);
    for (const int16_t *weight = rule->weights; weight <= last; weight++)
        *(*weight < 0 ? &rule->least_sum : &rule->largest_sum) += (int32_t)(*weight * factor);
}

bool sum_set_has(struct sum_set set, int64_t sum)
{
    for (size_t i = 0; i < set.count; i++)
        if (set.at[i].low <= sum && sum <= set.at[i].high)
            return true;
    return false;
}

static int compare_intervals(const void *a, const void *b)
{
    const struct sum_interval *first = a, *second = b;
    return (first->low > second->low) - (first->low < second->low);
}

void sum_set_normalise(struct sum_set *set)
{
    qsort(set->at, set->count, sizeof *set->at, compare_intervals);
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (kept == 0 || set->at[i].low - 1 > set->at[kept - 1].high)
            set->at[kept++] = set->at[i];
        else if (set->at[i].high > set->at[kept - 1].high)
            set->at[kept - 1].high = set->at[i].high;
    }
    set->count = kept;
}

/* Adds what lies from 0 to `largest` of an interval, with each k turned into largest - k if
 * `mirrored`. */
static void add_interval(struct sum_set *set, struct sum_interval sums, int32_t largest,
                         bool mirrored)
{
    if (sums.high > largest)
        sums.high = largest;
    if (sums.low <= sums.high)
        set->at[set->count++] =
            mirrored ? (struct sum_interval){largest - sums.high, largest - sums.low} : sums;
}

static void transform(struct sum_set *out, struct sum_set set, int32_t largest, bool mirrored,
                      bool complemented)
{
    out->count = 0;
    int32_t gap_start = 0;
    for (size_t i = 0; i < set.count; i++) {
        const struct sum_interval gap = {gap_start, set.at[i].low - 1};
        add_interval(out, complemented ? gap : set.at[i], largest, mirrored);
        gap_start = set.at[i].high + 1;
    }
    if (complemented)
        add_interval(out, (struct sum_interval){gap_start, largest}, largest, mirrored);
    sum_set_normalise(out);
}

void long_range_stored_sets(const struct long_range *rule, int64_t generation,
                            struct sum_set *births, struct sum_set *survivals)
{
    const bool has_b0 = sum_set_has(rule->births, 0);
    const bool stays_live = has_b0 && sum_set_has(rule->survivals, rule->largest_sum);
    const bool is_live = stays_live || (has_b0 && generation % 2 != 0);
    const bool will_be_live = stays_live || (has_b0 && !is_live);
    transform(births, is_live ? rule->survivals : rule->births, rule->largest_sum, is_live,
              will_be_live);
    transform(survivals, is_live ? rule->births : rule->survivals, rule->largest_sum, is_live,
              will_be_live);
}

bool long_range_allows_move(const struct rule *rule, const struct grid *grid, struct point offset)
{
    if (rule->family != FAMILY_LONG_RANGE || !long_range_of(rule)->triangular)
        return true;
    if (grid->size.width % 2 != 0 || grid->size.height % 2 != 0)
        return offset.x == 0 && offset.y == 0;
    return ((offset.x ^ offset.y) & 1) == 0;
}

enum status long_range_check_grid(const struct rule *rule, const struct grid *grid,
                                  struct error *err)
{
    if (rule->family != FAMILY_LONG_RANGE || !grid_has_edges(grid))
        return STATUS_OK;
    if (grid->topology != TOPOLOGY_PLANE && !grid_is_plain_torus(grid))
        return fail(err, STATUS_BAD_INPUT,
                    "a Larger than Life rule runs only on a plane, or on a torus without a shift");
    if (min64(grid->size.width, grid->size.height) < 2 * rule_range(rule))
        return fail(err, STATUS_BAD_INPUT,
                    "under this rule, each side of a grid must be at least %" PRId64 " cells",
                    2 * rule_range(rule));
    return STATUS_OK;
}
