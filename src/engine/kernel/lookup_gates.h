/* Table lookup without byte shuffles (see lookup.h). It stays bit-sliced: an entry of the table is
 * a function of the triple behind, and masks select the entry that applies to each cell. */
#ifndef LIFE_ENGINE_KERNEL_LOOKUP_GATES_H
#define LIFE_ENGINE_KERNEL_LOOKUP_GATES_H

#include "engine/kernel/network.h"

enum { LOOKUP_COST = 22 };

/* For each value of a triple, a mask of the cells at which it has that value. */
struct lookup_window {
    vec behind[TRIPLES], own[TRIPLES];
};

/* unions[set] is the union of the masks whose bits are in `set`. */
static ALWAYS_INLINE void list_unions(vec unions[16], const vec masks[4])
{
    unions[0] = (vec){0};
    UNROLLED
    for (unsigned set = 1; set < 16; set++)
        unions[set] = unions[set & (set - 1)] | masks[__builtin_ctz(set)];
}

static ALWAYS_INLINE vec look_up(const struct lookup_table *table, struct lookup_window *window,
                                 struct triple ahead)
{
    vec low[16], high[16], ahead_is[TRIPLES], next = {0};
    list_unions(low, window->behind);
    list_unions(high, window->behind + 4);
    decode(ahead_is, 1, ahead);
    for (size_t value = 0; value < TRIPLES; value++) {
        vec given_ahead = {0};
        UNROLLED
        for (size_t own = 0; own < TRIPLES; own++) {
            const uint8_t *nibbles = table->nibbles[TRIPLES * value + own];
            given_ahead |= (low[nibbles[0]] | high[nibbles[1]]) & window->own[own];
        }
        next |= given_ahead & ahead_is[value];
    }
    UNROLLED
    for (size_t value = 0; value < TRIPLES; value++) {
        window->behind[value] = window->own[value];
        window->own[value] = ahead_is[value];
    }
    return next;
}

#endif
