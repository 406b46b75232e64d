/* The adder networks. Every bit of a vector is a cell of its own, and numbers are spread over
 * vectors, one for each binary digit. A cell's fate follows from the cell and from the total of its
 * 3x3 area, which is the sum of three rows of three. Each row sum serves three rows of output, and
 * two rows of output are made at a time because they share two of their three sums. */
#ifndef LIFE_ENGINE_NETWORK_H
#define LIFE_ENGINE_NETWORK_H

#include "engine/circuit.h"
#include "engine/vector.h"

struct sum {
    vec ones, twos;
};

static ALWAYS_INLINE struct sum add3(vec a, vec b, vec c)
{
    return (struct sum){.ones = a ^ b ^ c, .twos = majority(a, b, c)};
}

/* B3/S23: the total is 3, or it is 4 and the cell lives. These gates came from a search over
 * circuits, and lean on the cell being part of sum a or b. The four that see only a and b are
 * shared by two rows, which leaves 12 for a row, and 16 or 17 with its sum. */
static ALWAYS_INLINE vec life_fate(struct sum a, struct sum b, struct sum c, vec cell)
{
    const vec ones_differ = a.ones ^ b.ones, twos_differ = a.twos ^ b.twos;
    const vec ones_odd = ones_differ ^ c.ones, twos_odd = twos_differ ^ c.twos;
    const vec ones_mixed = ones_differ | (b.ones ^ c.ones);
    const vec in_range = ((twos_differ ^ a.ones) | ones_mixed) ^ (a.twos & b.twos);
    return (ones_odd | cell) & ~(twos_odd ^ ones_mixed) & in_range;
}

struct total {
    vec bits[4];
};

static ALWAYS_INLINE struct total add_sums(struct sum a, struct sum b, struct sum c)
{
    const struct sum ones = add3(a.ones, b.ones, c.ones), twos = add3(a.twos, b.twos, c.twos);
    const vec carry = ones.twos & twos.ones;
    return (struct total){{ones.ones, ones.twos ^ twos.ones, carry ^ twos.twos, carry & twos.twos}};
}

/* Horner's scheme. Coefficients are looked up rather than computed: that takes loads, of which
 * there are plenty to spare, in place of twenty gates. */
static ALWAYS_INLINE vec polynomial(const struct circuit *circuit, struct total total, vec cell)
{
    const vec values[COEFFICIENTS] = {
        [ALWAYS_DEAD] = {0}, [ALWAYS_LIVE] = ~(vec){0}, [LIKE_CELL] = cell, [UNLIKE_CELL] = ~cell};
    const enum coefficient *coefficients = circuit->coefficients;
    vec parts[TOTALS / 2];
    UNROLLED
    for (size_t i = 0; i < TOTALS / 2; i++)
        parts[i] = values[coefficients[2 * i]] ^ (values[coefficients[2 * i + 1]] & total.bits[0]);
    const vec low = parts[0] ^ (parts[1] & total.bits[1]);
    const vec high = parts[2] ^ (parts[3] & total.bits[1]);
    return low ^ (high & total.bits[2]) ^ (parts[4] & total.bits[3]);
}

/* For NETWORK_LIFE and NETWORK_TOTALISTIC. `a` and `b` are the sums that two rows share. */
static ALWAYS_INLINE vec fate(enum network network, const struct circuit *circuit, struct sum a,
                              struct sum b, struct sum c, vec cell)
{
    if (network == NETWORK_LIFE)
        return life_fate(a, b, c, cell);
    return polynomial(circuit, add_sums(a, b, c), cell);
}

/* NETWORK_GENERAL goes through a list, so it takes several rows along to spread the cost. Its
 * input is rows of three vectors: the west neighbours, the cells, and the east neighbours. */
enum { GENERAL_ROWS = 4, GENERAL_INPUTS = 3 * (GENERAL_ROWS + 2) };

static ALWAYS_INLINE vec total_is(struct total total, unsigned value)
{
    vec differs = {0};
    UNROLLED
    for (unsigned i = 0; i < 4; i++)
        differs |= value >> i & 1 ? ~total.bits[i] : total.bits[i];
    return ~differs;
}

/* Marks where one of the exceptions holds, provided that the total is right. */
static ALWAYS_INLINE void match(const struct exception *exception, const struct exception *end,
                                bool live, const vec *inputs, vec matches[GENERAL_ROWS])
{
    for (; exception < end; exception++) {
        const vec *a = inputs + exception->cells[0], *b = inputs + exception->cells[1];
        const vec *c = inputs + exception->cells[2], *d = inputs + exception->cells[3];
        UNROLLED
        for (size_t i = 0; i < 3 * (size_t)GENERAL_ROWS; i += 3)
            matches[i / 3] |= live ? a[i] & b[i] & c[i] & d[i] : ~(a[i] | b[i] | c[i] | d[i]);
    }
}

static inline void general_fates(const struct circuit *circuit, const vec inputs[GENERAL_INPUTS],
                                 vec fates[GENERAL_ROWS])
{
    const vec nw_se = (vec){0} - (lane)circuit->counts_nw_se,
              ne_sw = (vec){0} - (lane)circuit->counts_ne_sw;
    struct total totals[GENERAL_ROWS];
    UNROLLED
    for (size_t row = 0; row < GENERAL_ROWS; row++) {
        const vec *area = &inputs[3 * row];
        totals[row] = add_sums(add3(area[0] & nw_se, area[1], area[2] & ne_sw),
                               add3(area[3], area[4], area[5]),
                               add3(area[6] & ne_sw, area[7], area[8] & nw_se));
        fates[row] = polynomial(circuit, totals[row], area[4]);
    }
    UNROLLED
    for (unsigned total = 1; total < TOTALS - 1; total++) {
        const struct exception *first = circuit->exceptions + circuit->exceptions_end[total - 1];
        const struct exception *end = circuit->exceptions + circuit->exceptions_end[total];
        if (first == end)
            continue;
        vec matches[GENERAL_ROWS] = {0};
        match(first, end, exception_names_live_cells(total), inputs, matches);
        UNROLLED
        for (size_t row = 0; row < GENERAL_ROWS; row++)
            fates[row] ^= matches[row] & total_is(totals[row], total);
    }
}

#endif
