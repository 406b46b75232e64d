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
};

/* A total is the number of live cells in a 3x3 area, 0 to 9. A triple is a row or column of that
 * area, and has eight possible values. */
enum { TOTALS = 10, TRIPLES = 8 };

/* NETWORK_GENERAL loops over a list of exceptions. It handles this many vectors in each pass, to
 * spread the loop's overhead. */
enum { GENERAL_VECTORS = 4 };

/* The four functions of one cell. Adding two over GF(2) is the exclusive or of their numbers. */
enum coefficient { ALWAYS_DEAD, ALWAYS_LIVE, SAME_AS_CELL, OPPOSITE_OF_CELL, COEFFICIENTS };

enum slicing { BY_ROWS, BY_COLUMNS, SLICINGS };

/* A 3x3 arrangement whose next state differs from that of most arrangements with the same total and
 * central cell. It is cut into three triples of cells, both by rows and by columns. North or west
 * comes first among the triples, and is the highest bit within each. */
struct rule_exception {
    uint8_t triples[SLICINGS][3];
};

struct circuit {
    /* The next state as a polynomial over GF(2) in the four bits of the total. Coefficient i goes
     * with the product of the bits that are set in i. The first is always ALWAYS_DEAD, because the
     * rule for stored cells never has B0. */
    enum coefficient coefficients[TOTALS];
    bool counts_nw_se, counts_ne_sw; /* whether the total includes these corners */
    size_t exception_count;
    struct rule_exception exceptions[ARRANGEMENTS / 2];
};

struct circuits {
    enum network network;
    bool alternate; /* even and odd generations need different circuits, as under B0 */
    struct circuit from_parity[2];
};

void circuits_compile(struct circuits *circuits, const struct rule *rule);

#endif
