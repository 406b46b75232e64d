#include "engine/kernel/circuit.h"

#include <string.h>

enum { CLASSES = 2 * TOTALS };

/* Classifies an arrangement by what the polynomial can depend on: its total and its central
 * cell. */
static unsigned class_of(unsigned cells, enum neighbourhood neighbourhood)
{
    const unsigned total = (unsigned)__builtin_popcount(cells & (neighbourhood | CELL_SELF));
    return 2 * total + ((cells & CELL_SELF) != 0);
}

/* Finds the commonest next state in each class. Returns true if no arrangement differs from it. */
static bool find_majorities(const struct rule *rule, enum neighbourhood neighbourhood,
                            bool next_states[CLASSES])
{
    int votes[CLASSES][2] = {0};
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++)
        votes[class_of(cells, neighbourhood)][rule_next(rule, cells)]++;
    bool unanimous = true;
    for (int i = 0; i < CLASSES; i++) {
        next_states[i] = votes[i][true] > votes[i][false];
        unanimous &= votes[i][!next_states[i]] == 0;
    }
    return unanimous;
}

/* The Moebius transform turns a truth table into polynomial coefficients. */
static void set_coefficients(struct circuit *circuit, const bool next_states[CLASSES])
{
    for (size_t total = 0; total < TOTALS; total++) {
        const bool if_dead = next_states[2 * total], if_live = next_states[2 * total + 1];
        const enum coefficient function =
            (if_dead ? ALWAYS_LIVE : 0) | (if_dead != if_live ? SAME_AS_CELL : 0);
        for (size_t i = total; i < TOTALS; i++)
            if ((i & total) == total)
                circuit->coefficients[i] ^= function;
    }
}

static struct sliced_area slice(unsigned cells)
{
    struct sliced_area area = {0};
    for (unsigned row = 0; row < 3; row++) {
        for (unsigned column = 0; column < 3; column++) {
            if (cells & CELL_NW >> (3 * row + column)) {
                area.triples[BY_ROWS][row] |= (uint8_t)(1 << column);
                area.triples[BY_COLUMNS][column] |= (uint8_t)(1 << row);
            }
        }
    }
    return area;
}

static void list_exceptions(struct circuit *circuit, const struct rule *rule,
                            const bool next_states[CLASSES])
{
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++)
        if (rule_next(rule, cells) != next_states[class_of(cells, MOORE)])
            circuit->exceptions[circuit->exception_count++] = slice(cells);
}

static void fill_tables(struct circuit *circuit, const struct rule *rule)
{
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++) {
        if (!rule_next(rule, cells))
            continue;
        const struct sliced_area area = slice(cells);
        for (size_t slicing = 0; slicing < SLICINGS; slicing++) {
            struct lookup_table *table = &circuit->tables[slicing];
            const uint8_t *triples = area.triples[slicing];
            const unsigned entry = TRIPLES * (unsigned)triples[2] + triples[1], bit = triples[0];
            table->entries[entry] |= (uint8_t)(1 << bit);
            table->nibbles[entry][bit / 4] |= (uint8_t)(1 << bit % 4);
        }
    }
}

static enum network compile(struct circuit *circuit, const struct rule *rule)
{
    *circuit = (struct circuit){0};
    bool next_states[CLASSES];
    const bool totalistic = find_majorities(rule, rule->neighbourhood, next_states);
    if (!totalistic) {
        find_majorities(rule, MOORE, next_states);
        list_exceptions(circuit, rule, next_states);
    }
    set_coefficients(circuit, next_states);
    circuit->counts_nw_se = rule->neighbourhood & CELL_NW;
    circuit->counts_ne_sw = rule->neighbourhood & CELL_NE;
    if (!totalistic)
        return NETWORK_GENERAL;
    return rule->neighbourhood == MOORE ? NETWORK_TOTALISTIC : NETWORK_PARTIAL;
}

/* Measured in the dense engine, and roughly the same for every instruction set. */
static double cost_of(enum network network, const struct circuit *circuit)
{
    static const double without_exceptions[] = {
        [NETWORK_TOTALISTIC] = 2.5, [NETWORK_PARTIAL] = 3.5, [NETWORK_GENERAL] = 4};
    const double exception_cost = 0.33;
    return without_exceptions[network] + exception_cost * (double)circuit->exception_count;
}

void circuits_compile(struct circuits *circuits, const struct rule *rule, double lookup_cost)
{
    const struct rule even = rule_for_stored_cells(rule, 0), odd = rule_for_stored_cells(rule, 1);
    circuits->alternate = memcmp(even.table, odd.table, sizeof even.table) != 0;
    if (!circuits->alternate && rule_is_life(&even)) {
        circuits->network = NETWORK_LIFE;
        circuits->cost = 1;
        return;
    }
    /* The two rules differ only in swapping live and dead cells, so both circuits need the same
     * network. */
    circuits->network = compile(&circuits->from_parity[0], &even);
    compile(&circuits->from_parity[1], &odd);
    circuits->cost = cost_of(circuits->network, &circuits->from_parity[0]);
    if (lookup_cost < circuits->cost) {
        circuits->network = NETWORK_LOOKUP;
        circuits->cost = lookup_cost;
        fill_tables(&circuits->from_parity[0], &even);
        fill_tables(&circuits->from_parity[1], &odd);
    }
}
