/* A rule in the form that the kernels run. */
#ifndef LIFE_ENGINE_CIRCUIT_H
#define LIFE_ENGINE_CIRCUIT_H

#include "pattern/rule.h"

/* From the cheapest to the most general. */
enum network {
    NETWORK_LIFE,
    NETWORK_TOTALISTIC, /* any function of a cell and the total of its 3x3 area */
    NETWORK_GENERAL,    /* the same over fewer neighbours, or with exceptions */
};

enum { TOTALS = 10, EXCEPTION_CELLS = 4 };

/* The four functions of one cell. Adding two over GF(2) is the exclusive or of their numbers. */
enum coefficient { ALWAYS_DEAD, ALWAYS_LIVE, LIKE_CELL, UNLIKE_CELL, COEFFICIENTS };

/* An arrangement with another fate than most that have its total. Given the total, its live cells
 * or its dead ones identify it, and the fewer are at most four. A cell is 3 * row + column. */
struct exception {
    uint8_t cells[EXCEPTION_CELLS];
};

struct circuit {
    /* The next state as a polynomial over GF(2) in the four bits of the total. Coefficient i goes
     * with the product of the bits that are set in i. */
    enum coefficient coefficients[TOTALS];
    bool counts_nw_se, counts_ne_sw;
    uint16_t exceptions_end[TOTALS]; /* they are sorted by total */
    struct exception exceptions[ARRANGEMENTS / 2];
};

struct circuits {
    enum network network;
    bool alternate; /* as under B0; otherwise the two are equal */
    struct circuit from_parity[2];
};

void circuits_compile(struct circuits *circuits, const struct rule *rule);

static inline bool exception_names_live_cells(unsigned total)
{
    return total <= EXCEPTION_CELLS;
}

#endif
