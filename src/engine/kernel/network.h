/* The adder networks. They are bit-sliced: every bit of a vector belongs to a different cell, and a
 * number takes one vector for each binary digit. A cell's next state follows from the cell and the
 * total of its 3x3 area. That total is the sum of three lines of three cells: columns for the dense
 * engine, and rows for the others. Each line's sum serves three cells, and adjacent cells have two
 * of their three sums in common. */
#ifndef LIFE_ENGINE_KERNEL_NETWORK_H
#define LIFE_ENGINE_KERNEL_NETWORK_H

#include "engine/kernel/circuit.h"
#include "engine/kernel/vector.h"

/* The number of live cells in a line of three, as two binary digits. */
struct sum {
    vec ones, twos;
};

/* The sums of the three lines around a cell, in the order in which they are computed. Cells are
 * handled in pairs: `own` and `ahead` of the first are `behind` and `own` of the second. */
struct line_sums {
    struct sum behind, own, ahead;
    vec cell;
    bool is_second;
};

/* The same sums, split into the two that a pair of cells shares and the one that it does not. */
struct grouped_sums {
    struct sum shared[2], alone;
};

static ALWAYS_INLINE struct grouped_sums group_sums(struct line_sums area)
{
    return area.is_second ? (struct grouped_sums){{area.behind, area.own}, area.ahead}
                          : (struct grouped_sums){{area.own, area.ahead}, area.behind};
}

/* GATE is any function of three vectors in one instruction (see vector.h). */
#ifdef GATE

static ALWAYS_INLINE struct sum add3(vec a, vec b, vec c)
{
    const vec ones = GATE(c, a, b, X ^ Y ^ Z);
    return (struct sum){ones, GATE(a, b, ones, (X & Y) | ((X ^ Y) & ~Z))};
}

/* B3/S23: the total is 3, or it is 4 and the cell lives. If the three `ones` bits are mixed, a
 * total of 3 or 4 needs exactly one `twos` bit. If they are equal, it needs some other number of
 * them, and `crowded` rules out the totals that are too high. This misjudges only cases in which
 * the cell's own sum is 0, where the cell is dead and an even total leaves it so. */
static ALWAYS_INLINE vec life_next_state(struct line_sums area)
{
    const struct sum behind = area.behind, own = area.own, ahead = area.ahead;
    const vec odd = GATE(behind.ones, own.ones, ahead.ones, X ^ Y ^ Z);
    const vec mixed = GATE(odd, own.ones, ahead.ones, (X ^ Y) | (Y ^ Z));
    const vec crowded = GATE(behind.twos, ahead.twos, ahead.ones, (X & Y) | ((X ^ Y) & Z));
    const vec one_two = GATE(behind.twos, own.twos, ahead.twos, (X ^ Y ^ Z) & ~(X & Y));
    const vec in_range = GATE(one_two, mixed, crowded, (X & Y) | ~(X | Y | Z));
    return GATE(in_range, odd, area.cell, X & (Y | Z));
}

#else

static ALWAYS_INLINE struct sum add3(vec a, vec b, vec c)
{
    return (struct sum){.ones = a ^ b ^ c, .twos = (a & b) | ((a ^ b) & c)};
}

/* B3/S23: the total is 3, or it is 4 and the cell lives. These gates came from a search over
 * circuits, and rely on the cell being part of sum a or b. The four gates that use only a and b are
 * shared by a pair of cells. That leaves 12 for each cell, or 16 to 17 with its line's sum. */
static ALWAYS_INLINE vec life_next_state(struct line_sums area)
{
    const struct grouped_sums sums = group_sums(area);
    const struct sum a = sums.shared[0], b = sums.shared[1], c = sums.alone;
    const vec ones_differ = a.ones ^ b.ones, twos_differ = a.twos ^ b.twos;
    const vec ones_odd = ones_differ ^ c.ones, twos_odd = twos_differ ^ c.twos;
    const vec ones_mixed = ones_differ | (b.ones ^ c.ones);
    const vec in_range = ((twos_differ ^ a.ones) | ones_mixed) ^ (a.twos & b.twos);
    return (ones_odd | area.cell) & ~(twos_odd ^ ones_mixed) & in_range;
}

#endif

struct area_total {
    vec bits[4];
};

static ALWAYS_INLINE struct area_total add_sums(struct sum a, struct sum b, struct sum c)
{
    const struct sum ones = add3(a.ones, b.ones, c.ones), twos = add3(a.twos, b.twos, c.twos);
    const vec carry = ones.twos & twos.ones;
    return (struct area_total){
        {ones.ones, ones.twos ^ twos.ones, carry ^ twos.twos, carry & twos.twos}};
}

/* Evaluates the circuit's polynomial by Horner's scheme. Looking the coefficients up replaces
 * twenty gates by loads, for which the processor has capacity to spare. */
static ALWAYS_INLINE vec polynomial(const struct circuit *circuit, struct area_total total,
                                    vec cell)
{
    const vec values[COEFFICIENTS] = {[ALWAYS_DEAD] = {0},
                                      [ALWAYS_LIVE] = ~(vec){0},
                                      [SAME_AS_CELL] = cell,
                                      [OPPOSITE_OF_CELL] = ~cell};
    const enum coefficient *coefficients = circuit->coefficients;
    vec parts[TOTALS / 2] = {values[coefficients[1]] & total.bits[0]};
    UNROLLED
    for (size_t i = 1; i < TOTALS / 2; i++)
        parts[i] = values[coefficients[2 * i]] ^ (values[coefficients[2 * i + 1]] & total.bits[0]);
    const vec low = parts[0] ^ (parts[1] & total.bits[1]);
    const vec high = parts[2] ^ (parts[3] & total.bits[1]);
    return low ^ (high & total.bits[2]) ^ (parts[4] & total.bits[3]);
}

/* Leaves out the exceptions of NETWORK_GENERAL. */
static ALWAYS_INLINE vec next_state(enum network network, const struct circuit *circuit,
                                    struct line_sums area)
{
    if (network == NETWORK_LIFE)
        return life_next_state(area);
    const struct grouped_sums sums = group_sums(area);
    return polynomial(circuit, add_sums(sums.shared[0], sums.shared[1], sums.alone), area.cell);
}

/* A row or a column of three cells. */
struct triple {
    vec first, middle, last;
};

/* The next state under NETWORK_PARTIAL. Transposing keeps each diagonal, so `area` may hold either
 * rows or columns. */
static ALWAYS_INLINE vec partial_next_state(const struct circuit *circuit,
                                            const struct triple area[3])
{
    const vec nw_se = (vec){0} - (lane)circuit->counts_nw_se;
    const vec ne_sw = (vec){0} - (lane)circuit->counts_ne_sw;
    const struct area_total total =
        add_sums(add3(area[0].first & nw_se, area[0].middle, area[0].last & ne_sw),
                 add3(area[1].first, area[1].middle, area[1].last),
                 add3(area[2].first & ne_sw, area[2].middle, area[2].last & nw_se));
    return polynomial(circuit, total, area[1].middle);
}

/* has_value[v * GENERAL_TRIPLES + i] is a mask of the cells at which triple i, read as a 3-bit
 * number, equals v. */
struct decoded_triples {
    vec has_value[TRIPLES * GENERAL_TRIPLES];
};

/* Sets masks[v * stride] to the cells at which the triple equals v. */
static ALWAYS_INLINE void decode(vec *masks, size_t stride, struct triple triple)
{
    const vec both = triple.last & triple.middle;
    const vec pairs[] = {~(triple.last | triple.middle), triple.middle ^ both, triple.last ^ both,
                         both};
    UNROLLED
    for (size_t pair = 0; pair < COUNT_OF(pairs); pair++) {
        masks[2 * pair * stride] = pairs[pair] & ~triple.first;
        masks[(2 * pair + 1) * stride] = pairs[pair] & triple.first;
    }
}

/* Inverts the next state of each cell whose area matches an exception. next_states[i] belongs to
 * the middle cell of triple i + 1. */
static ALWAYS_INLINE void apply_exceptions(const struct circuit *circuit, enum slicing slicing,
                                           const struct decoded_triples *decoded,
                                           vec next_states[GENERAL_VECTORS])
{
    for (size_t k = 0; k < circuit->exception_count; k++) {
        const uint8_t *triples = circuit->exceptions[k].triples[slicing];
        const vec *first = &decoded->has_value[triples[0] * (size_t)GENERAL_TRIPLES];
        const vec *middle = &decoded->has_value[triples[1] * (size_t)GENERAL_TRIPLES];
        const vec *last = &decoded->has_value[triples[2] * (size_t)GENERAL_TRIPLES];
        UNROLLED
        for (size_t i = 0; i < GENERAL_VECTORS; i++)
            next_states[i] ^= first[i] & middle[i + 1] & last[i + 2];
    }
}

#endif
