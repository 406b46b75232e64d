/* The families of range 1 with many states, each written from its definition. */
#include "naive.h"

#include "rule/rule_file.h"

enum { CENTRE = 4 };

static bool base_rule_says_live(const struct rule *rule, const uint8_t area[9])
{
    unsigned arrangement = 0;
    for (int i = 0; i < 9; i++)
        arrangement =
            arrangement << 1 | (rule->family == FAMILY_GENERATIONS ? area[i] == 1 : area[i] % 2);
    return rule_next(rule, arrangement);
}

static unsigned generations_next(const struct rule *rule, const uint8_t area[9])
{
    if (area[CENTRE] <= 1 && base_rule_says_live(rule, area))
        return 1;
    return area[CENTRE] == 0 ? 0 : (area[CENTRE] + 1U) % rule->states;
}

#define STATE(s) (UINT32_C(1) << (s))
#define ODD_STATES UINT32_C(0xaaaaaaaa)

/* `parents` is the set of odd states among the neighbours. */
static unsigned super_birth(unsigned state, uint32_t parents)
{
    if (state == 6)
        return 6;
    if (state == 4 || state == 8)
        return state - 1;
    for (unsigned s = 9; s < SUPER_STATES; s += 2)
        if (parents == STATE(s) || parents == (STATE(s) | STATE(s >= 13 ? 3 : 7)))
            return s;
    return parents & (STATE(1) | STATE(3) | STATE(5) | STATE(9) | STATE(11)) ? 1 : 13;
}

static unsigned super_without_birth(unsigned state, uint32_t touched)
{
    if (state == 16 && touched & (STATE(14) | ODD_STATES))
        return 14;
    if (state == 24 && touched & (STATE(14) | STATE(18) | ODD_STATES))
        return 18;
    if (state == 18 && touched & STATE(22))
        return 22;
    if ((state == 20 || state == 22) && touched & STATE(state - 2))
        return state - 2;
    return state == 14 ? 0 : state;
}

/* History is Super restricted to the states 0 to 6. */
static unsigned super_next(const struct rule *rule, const uint8_t area[9])
{
    const unsigned state = area[CENTRE];
    uint32_t touched = 0;
    for (int i = 0; i < 9; i++)
        if (rule->neighbourhood & CELL_NW >> i)
            touched |= STATE(area[i]);
    const bool touches_six = touched & STATE(6), lives = base_rule_says_live(rule, area);
    if (touches_six && (state == 7 || state == 8 || state >= 13))
        return 0;
    if (state % 2 == 0)
        return lives ? super_birth(state, touched & ODD_STATES)
                     : super_without_birth(state, touched);
    if (lives && !touches_six)
        return state;
    if (state == 3 || state == 5)
        return 4;
    return state <= 11 ? state + 1 : 0;
}

uint8_t naive_next_state(const struct rule *rule, const uint8_t area[9])
{
    if (rule->family == FAMILY_FILE)
        return decision_tree_next(rule_file_of(rule)->tree, &area[CENTRE], 3);
    return (uint8_t)(rule->family == FAMILY_GENERATIONS ? generations_next(rule, area)
                                                        : super_next(rule, area));
}
