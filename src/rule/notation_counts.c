/* Rules that list the numbers of neighbours for birth and survival. In Hensel's notation, letters
 * after a number choose among the shapes that so many neighbours can have. */
#include <string.h>

#include "rule/notation_parts.h"

/* A shape is a set of neighbours. They are numbered clockwise, so a turn is a rotation of bits. */
enum { N = 1, NE = 2, E = 4, SE = 8, S = 16, SW = 32, W = 64, NW = 128, ALL_NEIGHBOURS = 255 };
enum { NEIGHBOURS = 8, MAX_SHAPES = 13, SYMMETRIES = 8 };

/* One example of each of Hensel's letters. Its rotations and reflections have the same letter. */
static const struct shapes {
    const char *letters;
    uint8_t members[MAX_SHAPES];
} shapes_by_count[] = {
    {"", {0}},
    {"ce", {NE, N}},
    {"aceikn", {N | NE, NE | SE, N | E, N | S, N | SE, NE | SW}},
    {"aceijknqry",
     {N | NE | E, NE | SE | SW, N | E | S, NE | E | SE, N | E | SE, N | E | SW, N | NE | SE,
      N | NE | SW, N | NE | S, N | SE | SW}},
    {"aceijknqrtwyz",
     {N | NE | E | SE, NE | SE | SW | NW, N | E | S | W, N | NE | SE | S, N | E | S | SW,
      N | E | SE | SW, NE | E | SE | SW, N | NE | E | SW, N | NE | E | S, N | SE | S | SW,
      NE | E | S | SW, N | NE | SE | SW, N | NE | S | SW}},
};

/* For more than four live neighbours, a letter gives the shape of the dead ones. */
static const struct shapes *shapes_of(int count)
{
    return &shapes_by_count[count <= NEIGHBOURS / 2 ? count : NEIGHBOURS - count];
}

static unsigned arrangement_of(int count, size_t letter, unsigned symmetry)
{
    static const unsigned clockwise[NEIGHBOURS] = {CELL_N, CELL_NE, CELL_E, CELL_SE,
                                                   CELL_S, CELL_SW, CELL_W, CELL_NW};
    const unsigned shape =
        shapes_of(count)->members[letter] ^ (count <= NEIGHBOURS / 2 ? 0 : ALL_NEIGHBOURS);
    const unsigned turn = symmetry & ~1U;
    unsigned arrangement = 0;
    for (unsigned i = 0; i < NEIGHBOURS; i++)
        if (shape >> i & 1)
            arrangement |= clockwise[((symmetry & 1 ? NEIGHBOURS - i : i) + turn) % NEIGHBOURS];
    return arrangement;
}

/* The B part or the S part of a rule. Bit n of each mask stands for n neighbours. */
struct conditions {
    char letter;                     /* 'b', 's', or 0 if it was left out */
    unsigned whole;                  /* given without letters */
    unsigned listed, excepted;       /* given with letters, and with '-' and letters */
    unsigned shapes[NEIGHBOURS + 1]; /* the letters given, by their index */
};

static void take_count(const char **text, struct conditions *conditions)
{
    const int count = *(*text)++ - '0';
    const bool excepted = **text == '-';
    *text += excepted;
    const char *letters = shapes_of(count)->letters;
    const size_t length = strspn(*text, letters);
    for (size_t i = 0; i < length; i++)
        conditions->shapes[count] |= 1U << (strchr(letters, *(*text)++) - letters);
    if (length == 0)
        conditions->whole |= 1U << count;
    else
        *(excepted ? &conditions->excepted : &conditions->listed) |= 1U << count;
}

/* False if one count is given in two ways, as in 2a2-c, which has no clear meaning. */
static bool take_conditions(const char **text, struct conditions *conditions)
{
    *conditions = (struct conditions){0};
    if (**text == 'b' || **text == 's')
        conditions->letter = *(*text)++;
    while (**text >= '0' && **text <= '0' + NEIGHBOURS)
        take_count(text, conditions);
    return !(conditions->whole & (conditions->listed | conditions->excepted)) &&
           !(conditions->listed & conditions->excepted);
}

static enum neighbourhood take_neighbourhood(const char **text)
{
    if (**text != 'v' && **text != 'h')
        return MOORE;
    return *(*text)++ == 'v' ? VON_NEUMANN : HEXAGONAL;
}

static bool fits_neighbourhood(const struct conditions *conditions,
                               enum neighbourhood neighbourhood)
{
    return neighbourhood == MOORE || (!conditions->listed && !conditions->excepted &&
                                      conditions->whole >> __builtin_popcount(neighbourhood) <= 1);
}

static void add_shapes(struct rule *rule, const struct conditions *conditions, unsigned self)
{
    for (int count = 0; count <= NEIGHBOURS; count++) {
        const unsigned chosen = conditions->excepted >> count & 1 ? ~conditions->shapes[count]
                                                                  : conditions->shapes[count];
        for (size_t letter = 0; shapes_of(count)->letters[letter]; letter++)
            for (unsigned symmetry = 0; chosen >> letter & 1 && symmetry < SYMMETRIES; symmetry++)
                rule_set_live(rule, arrangement_of(count, letter, symmetry) | self);
    }
}

/* Without a B or an S, survival comes first. */
bool notation_parse_counts(const char *text, struct rule *rule)
{
    struct conditions first, second;
    if (!take_conditions(&text, &first))
        return false;
    const bool divided = *text == '/' || *text == '_';
    text += divided;
    if (!take_conditions(&text, &second))
        return false;
    const enum neighbourhood neighbourhood = take_neighbourhood(&text);
    if (*text != '\0' || (!divided && !first.letter) ||
        (first.letter && first.letter == second.letter) ||
        !fits_neighbourhood(&first, neighbourhood) || !fits_neighbourhood(&second, neighbourhood))
        return false;
    const bool births_first = first.letter == 'b' || second.letter == 's';
    const struct conditions *births = births_first ? &first : &second;
    const struct conditions *survivals = births_first ? &second : &first;
    *rule = rule_from_counts(births->whole, survivals->whole, neighbourhood);
    add_shapes(rule, births, 0);
    add_shapes(rule, survivals, CELL_SELF);
    return true;
}

/* Writes one count with its letters. It uses '-' and the missing letters only if that is
 * shorter. */
static char *write_shapes(char *at, const struct rule *rule, int count, unsigned self)
{
    const char *letters = shapes_of(count)->letters;
    char live[MAX_SHAPES + 1] = "", dead[MAX_SHAPES + 1] = "";
    size_t live_count = 0, dead_count = 0;
    for (size_t letter = 0; letters[letter]; letter++) {
        if (rule_next(rule, arrangement_of(count, letter, 0) | self))
            live[live_count++] = letters[letter];
        else
            dead[dead_count++] = letters[letter];
    }
    if (live_count > 0)
        *at++ = (char)('0' + count);
    if (dead_count == 0)
        return at;
    if (live_count <= dead_count + 1)
        return stpcpy(at, live);
    *at++ = '-';
    return stpcpy(at, dead);
}

char *notation_conditions_text(const struct rule *rule, unsigned self, char *at)
{
    unsigned neighbours = 0;
    for (int count = 0; count <= __builtin_popcount(rule->neighbourhood); count++) {
        if (rule->neighbourhood == MOORE && *shapes_of(count)->letters)
            at = write_shapes(at, rule, count, self);
        else if (rule_next(rule, neighbours | self))
            *at++ = (char)('0' + count);
        const unsigned others = rule->neighbourhood & ~neighbours;
        neighbours |= others & -others;
    }
    return at;
}

char *notation_neighbourhood_text(const struct rule *rule, char *at)
{
    if (rule->neighbourhood == MOORE)
        return stpcpy(at, "");
    return stpcpy(at, rule->neighbourhood == HEXAGONAL ? "H" : "V");
}

char *notation_counts_text(const struct rule *rule, char *at)
{
    at = notation_conditions_text(rule, 0, stpcpy(at, "B"));
    at = notation_conditions_text(rule, CELL_SELF, stpcpy(at, "/S"));
    return notation_neighbourhood_text(rule, at);
}
