/* MAP rules: the whole table in base64, high bit first. */
#include <string.h>

#include "rule/notation_parts.h"

enum { DIGIT_BITS = 6, HIGH_BIT = 1 << (DIGIT_BITS - 1) };

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static size_t digit_count(enum neighbourhood neighbourhood)
{
    const size_t bits = (size_t)1 << __builtin_popcount(neighbourhood | CELL_SELF);
    return (bits + DIGIT_BITS - 1) / DIGIT_BITS;
}

/* The position of an arrangement in the MAP's bit string. It is the arrangement without the bits of
 * cells outside the neighbourhood. */
static unsigned index_of(unsigned arrangement, enum neighbourhood neighbourhood)
{
    unsigned index = 0;
    for (unsigned cell = CELL_NW; cell != 0; cell >>= 1)
        if (cell & (neighbourhood | CELL_SELF))
            index = index << 1 | ((arrangement & cell) != 0);
    return index;
}

enum status notation_parse_map(const char *digits, struct rule *rule, struct error *err)
{
    static const enum neighbourhood neighbourhoods[] = {MOORE, HEXAGONAL, VON_NEUMANN};
    const size_t length = strspn(digits, base64);
    const bool clean = digits[length] == '\0' || strcmp(digits + length, "==") == 0;
    size_t chosen = 0;
    while (chosen < COUNT_OF(neighbourhoods) && length != digit_count(neighbourhoods[chosen]))
        chosen++;
    if (!clean || chosen == COUNT_OF(neighbourhoods))
        return fail(err, STATUS_BAD_INPUT,
                    "a MAP rule has %zu, %zu or %zu base64 characters, not %zu", digit_count(MOORE),
                    digit_count(HEXAGONAL), digit_count(VON_NEUMANN), length);
    *rule = (struct rule){.neighbourhood = neighbourhoods[chosen], .spelling = SPELLED_AS_MAP};
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++) {
        const unsigned index = index_of(cells, rule->neighbourhood);
        if ((strchr(base64, digits[index / DIGIT_BITS]) - base64) & HIGH_BIT >> index % DIGIT_BITS)
            rule_set_live(rule, cells);
    }
    return STATUS_OK;
}

char *notation_map_text(const struct rule *rule, char *at)
{
    uint8_t values[ARRANGEMENTS / DIGIT_BITS + 1] = {0};
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++) {
        const unsigned index = index_of(cells, rule->neighbourhood);
        if (rule_next(rule, cells))
            values[index / DIGIT_BITS] |= (uint8_t)(HIGH_BIT >> index % DIGIT_BITS);
    }
    at = stpcpy(at, "MAP");
    for (size_t i = 0; i < digit_count(rule->neighbourhood); i++)
        *at++ = base64[values[i]];
    *at = '\0';
    return at;
}
