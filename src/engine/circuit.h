/* A rule in the form that the kernels run. */
#ifndef LIFE_ENGINE_CIRCUIT_H
#define LIFE_ENGINE_CIRCUIT_H

#include <stdalign.h>

#include "pattern/rule.h"

/* From the cheapest to the most general. */
enum network {
    NETWORK_LIFE,
    NETWORK_TOTALISTIC, /* any function of a cell and the total of its 3x3 area */
    NETWORK_GENERAL,    /* the same over fewer neighbours, or with exceptions */
};

enum { MAX_VECTOR_WORDS = 8, TOTALS = 10, COEFFICIENTS = 20, EXCEPTION_CELLS = 4 };

/* All zeros or all ones, as wide as any vector. */
struct switch_mask {
    alignas(MAX_VECTOR_WORDS * sizeof(uint64_t)) uint64_t words[MAX_VECTOR_WORDS];
};

/* An arrangement with another fate than most that have its total. Given the total, its live cells
 * or its dead ones identify it, and the fewer are at most four. A cell is 3 * row + column. */
struct exception {
    uint8_t cells[EXCEPTION_CELLS];
};

struct circuit {
    /* The next state as a polynomial over GF(2). Coefficient i switches on the product of the
     * variables whose bits are set in i: the cell (1) and the bits of the total (2, 4, 8, 16).
     * Totals end at 9, and so the polynomial ends at 19. */
    struct switch_mask coefficients[COEFFICIENTS];
    struct switch_mask counts_nw_se, counts_ne_sw;
    uint16_t exceptions_end[TOTALS]; /* they are sorted by total */
    struct exception exceptions[ARRANGEMENTS / 2];
};

struct circuits {
    enum network network;
    struct circuit from_parity[2]; /* B0 rules alternate between two */
    bool alternate;
};

void circuits_compile(struct circuits *circuits, const struct rule *rule);

static inline bool exception_names_live_cells(unsigned total)
{
    return total <= EXCEPTION_CELLS;
}

#endif
