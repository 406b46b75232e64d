/* A rule in the form that the kernels run. */
#ifndef LIFE_ENGINE_KERNEL_CIRCUIT_H
#define LIFE_ENGINE_KERNEL_CIRCUIT_H

#include "rule/rule.h"

/* From the cheapest to the most general. */
enum network {
    NETWORK_LIFE,
    NETWORK_TOTALISTIC, /* any function of a cell and the total of its 3x3 area */
    NETWORK_PARTIAL,    /* the same without some corners: hexagonal and von Neumann rules */
    NETWORK_GENERAL,    /* a totalistic rule with exceptions */
    NETWORK_LOOKUP,     /* any rule, from its table (see lookup.h) */
};

/* A total is the number of live cells in a 3x3 area, 0 to 9. A triple is a row or column of that
 * area, and has eight possible values. */
enum { TOTALS = 10, TRIPLES = 8 };

/* NETWORK_GENERAL loops over a list of exceptions. It handles this many vectors in each pass, to
 * spread the loop's overhead. */
enum { GENERAL_VECTORS = 4, GENERAL_TRIPLES = GENERAL_VECTORS + 2 };

/* The four functions of one cell. Adding two over GF(2) is the exclusive or of their numbers. */
enum coefficient { ALWAYS_DEAD, ALWAYS_LIVE, SAME_AS_CELL, OPPOSITE_OF_CELL, COEFFICIENTS };

enum slicing { BY_ROWS, BY_COLUMNS, SLICINGS };

/* A 3x3 arrangement, cut into three triples both by rows and by columns. North or west comes first
 * among the triples, and is the lowest bit within each. */
struct sliced_area {
    uint8_t triples[SLICINGS][3];
};

/* Of three consecutive triples, the third and second select entry TRIPLES * third + second. The
 * first selects the bit of it that is the next state. */
struct lookup_table {
    uint8_t entries[TRIPLES * TRIPLES];
    uint8_t nibbles[TRIPLES * TRIPLES][2]; /* the low and high half of each entry */
};

struct circuit {
    /* The next state as a polynomial over GF(2) in the four bits of the total. Coefficient i goes
     * with the product of the bits that are set in i. The first is always ALWAYS_DEAD, because the
     * rule for stored cells never has B0. */
    enum coefficient coefficients[TOTALS];
    bool counts_nw_se, counts_ne_sw; /* whether the total includes these corners */
    /* The arrangements whose next state differs from that of most with the same total and central
     * cell. */
    size_t exception_count;
    struct sliced_area exceptions[ARRANGEMENTS / 2];
    struct lookup_table tables[SLICINGS];
};

struct circuits {
    enum network network;
    double cost;    /* the time that the network takes, as a multiple of that of NETWORK_LIFE */
    bool alternate; /* even and odd generations need different circuits, as under B0 */
    struct circuit from_parity[2];
};

/* Chooses the cheapest network for the rule. The cost of NETWORK_LOOKUP depends on the kernel. */
void circuits_compile(struct circuits *circuits, const struct rule *rule, double lookup_cost);

#endif
