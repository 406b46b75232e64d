/* Rules as text. The grid's suffix is in notation_grid.c. */
#include "pattern/notation.h"

#include <ctype.h>
#include <string.h>

#include "pattern/notation_grid.h"

enum { MAX_NEIGHBOURS = 8 };

#define DIGITS "0123456789"

/* Everything here sees a rule in lower case and without blanks. */
static const struct {
    const char *name, *counts;
} common_names[] = {
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conway'slife", "b3/s23"},
    {"2x2", "b36/s125"},
    {"34life", "b34/s34"},
    {"amoeba", "b357/s1358"},
    {"anneal", "b4678/s35678"},
    {"assimilation", "b345/s4567"},
    {"coagulations", "b378/s235678"},
    {"coral", "b3/s45678"},
    {"day&night", "b3678/s34678"},
    {"dayandnight", "b3678/s34678"},
    {"daynight", "b3678/s34678"},
    {"diamoeba", "b35678/s5678"},
    {"dotlife", "b3/s023"},
    {"drylife", "b37/s23"},
    {"eightlife", "b3/s238"},
    {"flock", "b3/s12"},
    {"fredkin", "b1357/s02468"},
    {"gnarl", "b1/s1"},
    {"highlife", "b36/s23"},
    {"honeylife", "b38/s238"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"livefreeordie", "b2/s0"},
    {"longlife", "b345/s5"},
    {"maze", "b3/s12345"},
    {"mazectric", "b3/s1234"},
    {"morley", "b368/s245"},
    {"move", "b368/s245"},
    {"pedestrianlife", "b38/s23"},
    {"pseudolife", "b357/s238"},
    {"replicator", "b1357/s1357"},
    {"seeds", "b2/s"},
    {"serviettes", "b234/s"},
    {"stains", "b3678/s235678"},
    {"walledcities", "b45678/s2345"},
};

/* The births or the survivals. */
struct half {
    char letter; /* 'b', 's', or 0 if it was left out */
    unsigned counts;
};

static struct half take_half(const char **text)
{
    struct half half = {0};
    if (**text == 'b' || **text == 's')
        half.letter = *(*text)++;
    for (; **text >= '0' && **text <= '0' + MAX_NEIGHBOURS; ++*text)
        half.counts |= 1U << (**text - '0');
    return half;
}

/* Without letters, survival comes first. */
static bool parse_counts(const char *text, struct rule *rule)
{
    const struct half first = take_half(&text);
    const bool divided = *text == '/' || *text == '_';
    text += divided;
    const struct half second = take_half(&text);
    if (*text != '\0' || (!divided && !first.letter) ||
        (first.letter && first.letter == second.letter))
        return false;
    const bool births_first = first.letter == 'b' || second.letter == 's';
    *rule = births_first ? rule_from_counts(first.counts, second.counts, MOORE)
                         : rule_from_counts(second.counts, first.counts, MOORE);
    return true;
}

static bool parse_common_name(const char *text, struct rule *rule)
{
    for (size_t i = 0; i < COUNT_OF(common_names); i++)
        if (strcmp(text, common_names[i].name) == 0)
            return parse_counts(common_names[i].counts, rule);
    return false;
}

static bool has_only(const char *text, const char *set)
{
    return text[strspn(text, set)] == '\0';
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) > strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static bool is_map(const char *text)
{
    return strncmp(text, "map", strlen("map")) == 0;
}

static bool is_super(const char *text)
{
    return ends_with(text, "super");
}

static bool is_larger_than_life(const char *text)
{
    return strchr(text, ',') && strspn(text + (*text == 'r'), DIGITS) > 0;
}

static bool is_generations(const char *text)
{
    return strchr(text, '/') != strrchr(text, '/') ||
           (*text == 'g' && strspn(text + 1, DIGITS) > 0);
}

static bool is_wolfram(const char *text)
{
    return *text == 'w' && text[1] != '\0' && has_only(text + 1, DIGITS);
}

static bool is_von_neumann(const char *text)
{
    return ends_with(text, "v") && has_only(text, "bs/_01234v");
}

static bool is_hexagonal(const char *text)
{
    return ends_with(text, "h") && has_only(text, "bs/_0123456-omph");
}

static bool is_isotropic(const char *text)
{
    return strpbrk(text, DIGITS) && strpbrk(text, "aceijknqrtwyz") &&
           strspn(text, "bs/" DIGITS) > 0 && has_only(text, "bs/_012345678-aceijknqrtwyz");
}

/* The first that matches decides. A family has either a parser, or a name to be refused by. */
static const struct {
    bool (*parse)(const char *text, struct rule *rule);
    bool (*recognises)(const char *text);
    const char *name;
} families[] = {
    {.parse = parse_common_name},
    {.parse = parse_counts},
    {.recognises = is_map, .name = "MAP"},
    {.recognises = is_super, .name = "Super"},
    {.recognises = is_larger_than_life, .name = "Larger than Life"},
    {.recognises = is_generations, .name = "Generations"},
    {.recognises = is_wolfram, .name = "Wolfram's one-dimensional"},
    {.recognises = is_von_neumann, .name = "von Neumann"},
    {.recognises = is_hexagonal, .name = "hexagonal"},
    {.recognises = is_isotropic, .name = "isotropic non-totalistic"},
};

static enum status refuse_family(const char *family, const char *spelling, struct error *err)
{
    return fail(err, STATUS_BAD_INPUT, "%s rules such as \"%s\" are not supported", family,
                spelling);
}

static enum status parse_rule(const char *plain, const char *text, struct rule *rule,
                              struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (families[i].parse && families[i].parse(plain, rule))
            return rule_next(rule, 0) ? refuse_family("B0", text, err) : STATUS_OK;
        if (families[i].recognises && families[i].recognises(plain))
            return refuse_family(families[i].name, text, err);
    }
    if (has_only(plain, "bs/_" DIGITS) || strchr(plain, '/'))
        return fail(err, STATUS_BAD_INPUT,
                    "\"%s\" is not a rule; write it like B3/S23, with counts from 0 to 8", text);
    return fail(err, STATUS_BAD_INPUT,
                "\"%s\" is an unknown rule, and named rule tables are not supported; "
                "give a rule like B3/S23 with -r",
                text);
}

static enum status normalise(const char *text, char plain[NOTATION_SIZE], struct error *err)
{
    if (strlen(text) >= NOTATION_SIZE)
        return fail(err, STATUS_BAD_INPUT, "the rule is longer than %d characters",
                    NOTATION_SIZE - 1);
    for (; *text; text++) {
        if (*text == ' ' || *text == '\t')
            continue;
        if (*text < '!' || *text > '~')
            return fail(err, STATUS_BAD_INPUT, "the rule holds the stray byte 0x%02X",
                        (unsigned)(unsigned char)*text);
        *plain++ = (char)tolower(*text);
    }
    *plain = '\0';
    return STATUS_OK;
}

enum status notation_parse(struct notation *out, const char *text, struct error *err)
{
    char plain[NOTATION_SIZE] = "";
    TRY(normalise(text, plain, err));
    char *colon = strchr(plain, ':');
    *out = (struct notation){.has_grid = colon != NULL};
    if (colon)
        *colon = '\0';
    out->history = ends_with(plain, "history");
    if (out->history)
        plain[strlen(plain) - strlen("history")] = '\0';
    TRY(parse_rule(plain, text, &out->rule, err));
    return colon ? notation_parse_grid(&out->grid, colon + 1, err) : STATUS_OK;
}

static char *write_counts(char *at, const struct rule *rule, unsigned self)
{
    unsigned neighbours = 0;
    for (int count = 0; count <= MAX_NEIGHBOURS; count++) {
        if (rule_next(rule, neighbours | self))
            *at++ = (char)('0' + count);
        const unsigned others = MOORE & ~neighbours;
        neighbours |= others & -others;
    }
    return at;
}

char *notation_text(const struct rule *rule, const struct grid *grid, char text[NOTATION_SIZE])
{
    char *at = write_counts(stpcpy(text, "B"), rule, 0);
    at = write_counts(stpcpy(at, "/S"), rule, CELL_SELF);
    notation_grid_text(grid, at, NOTATION_SIZE - (size_t)(at - text));
    return text;
}
