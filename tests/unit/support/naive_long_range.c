/* Larger than Life from its definition: every neighbour of every cell is looked at. */
#include "naive.h"

#include "rule/long_range.h"

uint8_t naive_long_range_next(const struct naive *naive, struct point at)
{
    const struct long_range *rule = long_range_of(&naive->rule);
    const struct rect frame = rect_centred(naive->grid.size);
    const bool is_odd = floor_mod(at.x - frame.left, 2) != floor_mod(at.y - frame.top, 2);
    const int64_t down = rule->triangular && is_odd ? -1 : 1;
    int64_t sum = 0;
    for (struct point offset = {.y = -rule->reach.y}; offset.y <= rule->reach.y; offset.y++) {
        for (offset.x = -rule->reach.x; offset.x <= rule->reach.x; offset.x++) {
            const struct point neighbour = {at.x + offset.x, at.y + down * offset.y};
            sum += *long_range_weight(rule, offset) *
                   rule->state_weights[naive_state_at(naive, neighbour)];
        }
    }
    const unsigned state = naive_state_at(naive, at);
    if (state <= 1 && sum_set_has(state == 0 ? rule->births : rule->survivals, sum))
        return 1;
    return (uint8_t)(state == 0 ? 0 : (state + 1) % naive->rule.states);
}
