/* Finds the family of a rule from its text. Each notation_*.c parses and writes one syntax. */
#include "rule/notation.h"

#include <ctype.h>
#include <string.h>

#include "base/spelling.h"
#include "base/text.h"
#include "rule/notation_parts.h"

#define MAP_PREFIX "map"
#define HISTORY_SUFFIX "history"
#define SUPER_SUFFIX "super"

enum { GRID_TEXT_SIZE = sizeof ":T2000000000+2000000000,2000000000" };

/* Names are in lower case and without blanks, because the text is normalised before the look-up. */
static const struct {
    const char *name, *definition;
} common_names[] = {
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conway'slife", "b3/s23"},
    {"2x2", "b36/s125"},
    {"34life", "b34/s34"},
    {"amoeba", "b357/s1358"},
    {"anneal", "b4678/s35678"},
    {"assimilation", "b345/s4567"},
    {"brian'sbrain", "/2/3"},
    {"briansbrain", "/2/3"},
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
    {"starwars", "345/2/4"},
    {"walledcities", "b45678/s2345"},
};

/* Returns `text` itself unless it is a common name. */
static const char *definition_of(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(common_names); i++)
        if (strcmp(text, common_names[i].name) == 0)
            return common_names[i].definition;
    return text;
}

bool notation_parse_name(const char *text, struct rule *rule)
{
    return definition_of(text) != text && notation_parse_counts(definition_of(text), rule);
}

/* The common name that is spelled most like `text`, or NULL if none is close. Of two, the longer
 * has more letters in common with it. */
static const char *nearest_name(const char *text)
{
    const char *nearest = NULL;
    size_t least = SPELLING_UNRELATED;
    for (size_t i = 0; i < COUNT_OF(common_names); i++) {
        const size_t distance = spelling_distance(text, common_names[i].name);
        if (distance < least ||
            (nearest && distance == least && strlen(common_names[i].name) > strlen(nearest))) {
            least = distance;
            nearest = common_names[i].name;
        }
    }
    return nearest;
}

static bool has_only(const char *text, const char *set)
{
    return text[strspn(text, set)] == '\0';
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) > strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static bool is_wolfram(const char *text)
{
    return *text == 'w' && text[1] != '\0' && has_only(text + 1, DIGITS);
}

static bool is_isotropic_hexagonal(const char *text)
{
    return ends_with(text, "h") && strpbrk(text, "omp") && strpbrk(text, DIGITS) &&
           has_only(text, "bs/_0123456-omph");
}

static bool is_jvn(const char *text)
{
    return strcmp(text, "jvn29") == 0 || strcmp(text, "nobili32") == 0 ||
           strcmp(text, "hutton32") == 0;
}

static bool is_investigator(const char *text)
{
    return ends_with(text, "investigator");
}

/* Unsupported families. The error message names the first one that matches. */
static const struct {
    bool (*recognises)(const char *text);
    const char *name;
} refused_families[] = {
    {is_isotropic_hexagonal, "isotropic hexagonal"},
    {is_jvn, "JvN"},
    {is_investigator, "Investigator"},
};

/* A hint for text that looks like a mistyped B/S rule, or NULL for any other text. */
static const char *advice_on_counts(const char *text)
{
    const bool has_counts = strchr(text, '/') || strspn(text + strspn(text, "bs"), DIGITS) > 0;
    if (strchr(text, '/') != strrchr(text, '/'))
        return "write a Generations rule like 345/2/4: survivals, births and the number of states";
    if (has_only(text, "bs/_," DIGITS))
        return "write it like B3/S23, with one B and one S, and counts from 0 to 8";
    if (has_counts && has_only(text, "bs/_vh" DIGITS))
        return "counts go up to 4 before a final V, and up to 6 before a final H";
    if (has_counts && has_only(text, "bs/_-aceijknqrtwyzvh" DIGITS))
        return "give each count once, with only the letters that it has, and then no V or H";
    return strchr(text, '/') ? "write it like B3/S23" : NULL;
}

static enum status refuse_rule(const char *lower, const char *text, struct error *err)
{
    TRY(notation_refuse_mistake(lower, text, err));
    for (size_t i = 0; i < COUNT_OF(refused_families); i++)
        if (refused_families[i].recognises(lower))
            return fail(err, STATUS_BAD_INPUT, "%s rules such as \"%s\" are not supported",
                        refused_families[i].name, text);
    const char *advice = advice_on_counts(lower);
    if (advice)
        return fail(err, STATUS_BAD_INPUT, "\"%s\" is not a rule; %s", text, advice);
    const char *nearest = nearest_name(lower);
    if (nearest)
        return fail(err, STATUS_BAD_INPUT, "\"%s\" is an unknown rule; the nearest name is %s",
                    text, nearest);
    return fail(err, STATUS_BAD_INPUT, "\"%s\" is an unknown rule", text);
}

/* `lower` and `cased` have no blanks, and `lower` is in lower case. `text` is as the user wrote
 * it. */
static enum status parse_rule(const char *lower, const char *cased, const char *text,
                              struct rule *rule, struct error *err)
{
    lower = definition_of(lower);
    if (notation_parse_counts(lower, rule))
        return STATUS_OK;
    if (strncmp(lower, MAP_PREFIX, strlen(MAP_PREFIX)) == 0)
        return notation_parse_any_map(cased + strlen(MAP_PREFIX), rule, err);
    if (is_wolfram(lower))
        return notation_parse_wolfram(lower + 1, rule, err);
    bool is_generations;
    TRY(notation_parse_generations(lower, rule, &is_generations, err));
    return is_generations ? STATUS_OK : refuse_rule(lower, text, err);
}

/* The caller must have zeroed both output arrays. */
static enum status remove_blanks(const char *text, char lower[NOTATION_SIZE],
                                 char cased[NOTATION_SIZE], struct error *err)
{
    if (strlen(text) >= NOTATION_SIZE)
        return fail(err, STATUS_BAD_INPUT, "the rule is longer than %d characters",
                    NOTATION_SIZE - 1);
    for (; *text; text++) {
        if (*text == ' ' || *text == '\t')
            continue;
        if (*text < '!' || *text > '~')
            return fail_stray_byte(err, *text);
        *lower++ = (char)tolower((unsigned char)*text);
        *cased++ = *text;
    }
    return STATUS_OK;
}

static bool has_dash_between_counts(const char *text)
{
    for (; *text; text++)
        if (isdigit((unsigned char)text[0]) && text[1] == '-' && isdigit((unsigned char)text[2]))
            return true;
    return false;
}

enum status notation_parse(struct notation *out, const char *text, struct error *err)
{
    char lower[NOTATION_SIZE] = "", cased[NOTATION_SIZE] = "";
    TRY(remove_blanks(text, lower, cased, err));
    const size_t colon = strcspn(lower, ":");
    *out = (struct notation){.has_grid = lower[colon] == ':'};
    lower[colon] = '\0';
    out->has_dash = has_dash_between_counts(lower);
    out->history = ends_with(lower, HISTORY_SUFFIX);
    const bool is_super = ends_with(lower, SUPER_SUFFIX);
    const size_t end = colon - strlen(out->history ? HISTORY_SUFFIX : is_super ? SUPER_SUFFIX : "");
    lower[end] = cased[end] = '\0';
    TRY(parse_rule(lower, cased, text, &out->rule, err));
    if (out->history && !rule_can_have_marks(&out->rule))
        return fail(err, STATUS_BAD_INPUT, "History must follow a two-state rule such as B36/S23");
    if (is_super)
        TRY(notation_add_marks(&out->rule, FAMILY_SUPER, err));
    return out->has_grid ? notation_parse_grid(&out->grid, lower + colon + 1, err) : STATUS_OK;
}

char *notation_text(const struct rule *rule, const struct grid *grid, char text[NOTATION_SIZE])
{
    if (rule->data)
        text_abridge(text, NOTATION_SIZE - GRID_TEXT_SIZE, rule->data->text);
    notation_grid_text(grid, rule->data ? strchr(text, '\0') : notation_family_text(rule, text));
    return text;
}

void notation_write(struct output *out, const struct rule *rule, const struct grid *grid)
{
    char text[NOTATION_SIZE];
    if (rule->data) {
        output_text(out, rule->data->text);
        notation_grid_text(grid, text);
    } else {
        notation_text(rule, grid, text);
    }
    output_text(out, text);
}
