/* A rule. The core is a two-state table: the next state of a cell for each of the 512 arrangements
 * of its 3x3 area. Other families build on that table or replace it. */
#ifndef LIFE_RULE_RULE_H
#define LIFE_RULE_RULE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/geometry.h"

/* The bits of an arrangement, in the order of a MAP rule. */
enum {
    CELL_SE = 1 << 0,
    CELL_S = 1 << 1,
    CELL_SW = 1 << 2,
    CELL_E = 1 << 3,
    CELL_SELF = 1 << 4,
    CELL_W = 1 << 5,
    CELL_NE = 1 << 6,
    CELL_N = 1 << 7,
    CELL_NW = 1 << 8,
    ARRANGEMENTS = 1 << 9,
};

/* The bit for the cell at this offset from the centre. */
static inline unsigned arrangement_bit(struct point offset)
{
    return 1U << (4 - offset.x - 3 * offset.y);
}

/* Each value is the set of cells that count as neighbours. */
enum neighbourhood {
    VON_NEUMANN = CELL_N | CELL_W | CELL_E | CELL_S,
    HEXAGONAL = VON_NEUMANN | CELL_NW | CELL_SE,
    MOORE = HEXAGONAL | CELL_NE | CELL_SW,
};

enum rule_family {
    FAMILY_TWO_STATE,
    /* These three consult the table, in which state 1 is alive, or every odd state. */
    FAMILY_GENERATIONS,
    FAMILY_HISTORY,
    FAMILY_SUPER,
    /* These two are defined by their rule_data, and do not use the table. But a long-range rule
     * fills in its first and last entries, which tell what the background does. */
    FAMILY_LONG_RANGE, /* Larger than Life and HROT */
    FAMILY_FILE,
};

/* How the table is written. */
enum rule_spelling { SPELLED_AS_COUNTS, SPELLED_AS_MAP, SPELLED_AS_WOLFRAM };

enum { HISTORY_STATES = 7, SUPER_STATES = 26, MAX_STATES = 256 };

/* The first member of the part of a rule that is too large to copy. The copies of the rule share
 * it, and the last one to be released frees it. */
struct rule_data {
    atomic_size_t owners;
    const char *text; /* the canonical spelling or the name, without a grid */
    void (*free)(struct rule_data *data);
};

/* Once made, a rule never changes, so patterns and threads share it by pointer. */
struct rule {
    uint64_t table[ARRANGEMENTS / 64]; /* all 512 entries, even for a smaller neighbourhood */
    enum neighbourhood neighbourhood;
    enum rule_spelling spelling;
    enum rule_family family;
    unsigned states;        /* not set in FAMILY_TWO_STATE, so read it with rule_states */
    unsigned range;         /* set only in FAMILY_LONG_RANGE, so read it with rule_range */
    struct rule_data *data; /* or NULL */
};

static inline unsigned rule_states(const struct rule *rule)
{
    return rule->family == FAMILY_TWO_STATE ? 2 : rule->states;
}

/* How many cells a change can travel in one generation, along either axis. */
static inline int64_t rule_range(const struct rule *rule)
{
    return rule->family == FAMILY_LONG_RANGE ? rule->range : 1;
}

/* Whether it can be the base of a History or Super rule. */
static inline bool rule_can_have_marks(const struct rule *rule)
{
    return rule->family == FAMILY_TWO_STATE && rule->spelling != SPELLED_AS_WOLFRAM;
}

/* Returns a copy that shares the rule's data, and that must be released in its turn. */
struct rule rule_share(const struct rule *rule);
void rule_release(struct rule *rule);

/* Bit n of `births` or `survivals` stands for n live neighbours. */
struct rule rule_from_counts(unsigned births, unsigned survivals, enum neighbourhood neighbourhood);

/* B3/S23. */
extern const struct rule life_rule;
bool rule_is_life(const struct rule *rule);

static inline bool rule_next(const struct rule *rule, unsigned arrangement)
{
    return rule->table[arrangement / 64] >> arrangement % 64 & 1;
}

static inline void rule_set_live(struct rule *rule, unsigned arrangement)
{
    rule->table[arrangement / 64] |= UINT64_C(1) << arrangement % 64;
}

/* Under a B0 rule, stored cells are those that differ from the background. This is the rule
 * that takes stored cells from `generation` to the next; it never has B0, and depends only on
 * whether `generation` is odd. */
struct rule rule_for_stored_cells(const struct rule *rule, int64_t generation);

/* Whether the background flips in every generation, as it does with B0 and without S8. */
bool rule_alternates(const struct rule *rule);

bool rule_background_is_live(const struct rule *rule, int64_t generation);

static inline bool rule_has_marks(const struct rule *rule)
{
    return rule->family == FAMILY_HISTORY || rule->family == FAMILY_SUPER;
}

/* Dying cells and marks are not alive. A rule file does not say, so all its states but 0 are. */
bool rule_state_is_live(const struct rule *rule, unsigned state);

#endif
