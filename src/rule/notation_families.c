/* The families that are built on a two-state table: Generations, History, Super and Wolfram's. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rule/notation_parts.h"

enum { LAST_WOLFRAM_NUMBER = 254 };

static enum status make_generations(struct rule *rule, const char *count, struct error *err)
{
    const unsigned long states = strtoul(count, NULL, 10);
    if (states < 2 || states > MAX_STATES)
        return fail(err, STATUS_BAD_INPUT, "a Generations rule has 2 to %d states", MAX_STATES);
    if (rule_next(rule, 0))
        return fail(err, STATUS_BAD_INPUT, "a Generations rule cannot have B0");
    rule->family = FAMILY_GENERATIONS;
    rule->states = (unsigned)states;
    return STATUS_OK;
}

/* Finds the number of states, which comes first as in g4b2s345, or last as in 345/2/4, B2/S345/C4,
 * b2s345g4 and 34/2/4H. Copies the rest to `counts`. Returns NULL if there is no such number. */
static const char *split_generations(const char *text, char counts[NOTATION_SIZE])
{
    if (text[0] == 'g' && isdigit((unsigned char)text[1])) {
        const char *rest = text + 1 + strspn(text + 1, DIGITS);
        (void)snprintf(counts, NOTATION_SIZE, "%s", rest + (*rest == '/'));
        return text + 1;
    }
    const char *suffix = text + strlen(text);
    suffix -= suffix > text && strchr("hv", suffix[-1]);
    const char *number = suffix;
    while (number > text && isdigit((unsigned char)number[-1]))
        number--;
    const char *end = number - (number > text && strchr("cg", number[-1]));
    end -= end > text && end[-1] == '/';
    if (number == suffix || (*end != '/' && *end != 'g'))
        return NULL;
    (void)snprintf(counts, NOTATION_SIZE, "%.*s%s", (int)(end - text), text, suffix);
    return number;
}

enum status notation_parse_generations(const char *text, struct rule *rule, bool *is_generations,
                                       struct error *err)
{
    char counts[NOTATION_SIZE];
    const char *number = split_generations(text, counts);
    *is_generations = number && notation_parse_counts(counts, rule);
    return *is_generations ? make_generations(rule, number, err) : STATUS_OK;
}

/* A slash and numerals are base64 digits too, so the whole text is tried as a MAP first. */
enum status notation_parse_any_map(const char *digits, struct rule *rule, struct error *err)
{
    const enum status status = notation_parse_map(digits, rule, err);
    const char *slash = strrchr(digits, '/');
    if (status == STATUS_OK || !slash || !slash[1] || slash[1 + strspn(slash + 1, DIGITS)])
        return status;
    char table[NOTATION_SIZE];
    (void)snprintf(table, sizeof table, "%.*s", (int)(slash - digits), digits);
    TRY(notation_parse_map(table, rule, err));
    return make_generations(rule, slash + 1, err);
}

/* The rule that evolves the same way with live and dead exchanged. */
static void reverse_table(struct rule *rule)
{
    const struct rule original = *rule;
    memset(rule->table, 0, sizeof rule->table);
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++)
        if (!rule_next(&original, cells ^ (ARRANGEMENTS - 1)))
            rule_set_live(rule, cells);
}

enum status notation_add_marks(struct rule *rule, enum rule_family family, struct error *err)
{
    const char *name = family == FAMILY_SUPER ? "Super" : "History";
    if (!rule_can_have_marks(rule))
        return fail(err, STATUS_BAD_INPUT, "%s must follow a two-state rule such as B36/S23", name);
    if (rule_alternates(rule))
        return fail(err, STATUS_BAD_INPUT,
                    "the states of a %s rule with B0 need survival amid all-live neighbours", name);
    if (rule_next(rule, 0))
        reverse_table(rule);
    rule->family = family;
    rule->states = family == FAMILY_SUPER ? SUPER_STATES : HISTORY_STATES;
    return STATUS_OK;
}

/* The three cells above choose a bit of Wolfram's number. */
static unsigned wolfram_bit(unsigned cells)
{
    return cells / CELL_NE;
}

enum status notation_parse_wolfram(const char *digits, struct rule *rule, struct error *err)
{
    const unsigned long number = strtoul(digits, NULL, 10);
    if (number > LAST_WOLFRAM_NUMBER || number % 2 != 0)
        return fail(err, STATUS_BAD_INPUT, "a Wolfram rule is W and an even number from 0 to %d",
                    LAST_WOLFRAM_NUMBER);
    *rule = (struct rule){.neighbourhood = MOORE, .spelling = SPELLED_AS_WOLFRAM};
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++)
        if (cells & CELL_SELF || number >> wolfram_bit(cells) & 1)
            rule_set_live(rule, cells);
    return STATUS_OK;
}

static char *wolfram_text(const struct rule *rule, char *at)
{
    unsigned number = 0;
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells += CELL_NE)
        number |= (unsigned)rule_next(rule, cells) << wolfram_bit(cells);
    return at + sprintf(at, "W%u", number);
}

static char *generations_text(const struct rule *rule, char *at)
{
    if (rule->spelling == SPELLED_AS_MAP) {
        at = notation_map_text(rule, at);
        return at + sprintf(at, "/%u", rule->states);
    }
    at = notation_conditions_text(rule, CELL_SELF, at);
    at = notation_conditions_text(rule, 0, stpcpy(at, "/"));
    return notation_neighbourhood_text(rule, at + sprintf(at, "/%u", rule->states));
}

char *notation_family_text(const struct rule *rule, char *at)
{
    if (rule->family == FAMILY_GENERATIONS)
        return generations_text(rule, at);
    if (rule->spelling == SPELLED_AS_WOLFRAM)
        return wolfram_text(rule, at);
    char *end = rule->spelling == SPELLED_AS_MAP ? notation_map_text(rule, at)
                                                 : notation_counts_text(rule, at);
    if (rule->family == FAMILY_TWO_STATE)
        return end;
    if (strcmp(at, "B3/S23") == 0)
        end = stpcpy(at, "Life");
    return stpcpy(end, rule->family == FAMILY_SUPER ? "Super" : "History");
}
