#include "engine/circuit.h"

#include <string.h>

enum { CLASSES = 2 * TOTALS };

/* All that the polynomial sees: the total and the cell. */
static unsigned class_of(unsigned cells, enum neighbourhood neighbourhood)
{
    const unsigned total = (unsigned)__builtin_popcount(cells & (neighbourhood | CELL_SELF));
    return 2 * total + ((cells & CELL_SELF) != 0);
}

/* Finds the commonest fate in each class, and tells whether it is always the only one. */
static bool vote(const struct rule *rule, enum neighbourhood neighbourhood, bool fates[CLASSES])
{
    int votes[CLASSES][2] = {0};
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++)
        votes[class_of(cells, neighbourhood)][rule_next(rule, cells)]++;
    bool unanimous = true;
    for (int i = 0; i < CLASSES; i++) {
        fates[i] = votes[i][true] > votes[i][false];
        unanimous &= votes[i][!fates[i]] == 0;
    }
    return unanimous;
}

/* The Moebius transform turns a truth table into polynomial coefficients. */
static void set_coefficients(struct circuit *circuit, const bool fates[CLASSES])
{
    for (size_t total = 0; total < TOTALS; total++) {
        const bool if_dead = fates[2 * total], if_live = fates[2 * total + 1];
        const enum coefficient fate =
            (if_dead ? ALWAYS_LIVE : 0) | (if_dead != if_live ? LIKE_CELL : 0);
        for (size_t i = total; i < TOTALS; i++)
            if ((i & total) == total)
                circuit->coefficients[i] ^= fate;
    }
}

/* The one arrangement with a total of 0, or of 9, is never an exception. */
static struct exception exception_for(unsigned cells, unsigned total)
{
    unsigned named = exception_names_live_cells(total) ? cells : ARRANGEMENTS - 1 - cells;
    struct exception exception;
    for (int i = 0; i < EXCEPTION_CELLS; i++) {
        exception.cells[i] = (uint8_t)(__builtin_ctz(CELL_NW) - __builtin_ctz(named));
        if (named & (named - 1))
            named &= named - 1;
    }
    return exception;
}

static void list_exceptions(struct circuit *circuit, const struct rule *rule,
                            const bool fates[CLASSES])
{
    uint16_t count = 0;
    for (unsigned total = 0; total < TOTALS; total++) {
        for (unsigned cells = 0; cells < ARRANGEMENTS; cells++) {
            const unsigned class = class_of(cells, MOORE);
            if (class / 2 == total && rule_next(rule, cells) != fates[class])
                circuit->exceptions[count++] = exception_for(cells, total);
        }
        circuit->exceptions_end[total] = count;
    }
}

static enum network compile(struct circuit *circuit, const struct rule *rule)
{
    *circuit = (struct circuit){0};
    bool fates[CLASSES];
    const bool totalistic = vote(rule, rule->neighbourhood, fates);
    const enum neighbourhood counted = totalistic ? rule->neighbourhood : MOORE;
    if (!totalistic) {
        vote(rule, MOORE, fates);
        list_exceptions(circuit, rule, fates);
    }
    set_coefficients(circuit, fates);
    circuit->counts_nw_se = counted & CELL_NW;
    circuit->counts_ne_sw = counted & CELL_NE;
    return totalistic && counted == MOORE ? NETWORK_TOTALISTIC : NETWORK_GENERAL;
}

void circuits_compile(struct circuits *circuits, const struct rule *rule)
{
    const struct rule even = rule_for_stored_cells(rule, 0), odd = rule_for_stored_cells(rule, 1);
    circuits->alternate = memcmp(even.table, odd.table, sizeof even.table) != 0;
    if (!circuits->alternate && rule_is_life(&even)) {
        circuits->network = NETWORK_LIFE;
        return;
    }
    /* Complementing a rule keeps its kind, so both circuits need the same network. */
    circuits->network = compile(&circuits->from_parity[0], &even);
    compile(&circuits->from_parity[1], &odd);
}
