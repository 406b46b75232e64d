/* Recognises a good rule that has been mistyped, so that it is not taken for another family's. */
#include <stdio.h>
#include <string.h>

#include "rule/notation_parts.h"

static bool starts_with_rule(const char *text, size_t length)
{
    char start[NOTATION_SIZE];
    snprintf(start, sizeof start, "%.*s", (int)length, text);
    struct rule rule;
    return notation_parse_counts(start, &rule) || notation_parse_name(start, &rule);
}

/* Parses what is left without "rule=", punctuation and a final slash. */
static bool parse_without_punctuation(const char *text, struct rule *rule)
{
    char bare[NOTATION_SIZE] = "";
    size_t length = 0;
    const char *equals = strchr(text, '=');
    for (text = equals ? equals + 1 : text; *text; text++)
        if (!strchr(",;.|\\'\"()[]{}", *text) && strcmp(text, "/") != 0)
            bare[length++] = *text;
    return notation_parse_counts(bare, rule);
}

/* Blanks have been removed, so the second rule may also start at a second B. */
static bool is_list_of_rules(const char *text)
{
    for (size_t i = 1; i < strlen(text); i++) {
        const bool separated = text[i] == ',' || text[i] == ';';
        const char *next = text + i + separated;
        if ((separated || (*next == 'b' && strchr(next, 's'))) && starts_with_rule(text, i) &&
            starts_with_rule(next, strcspn(next, ",;")))
            return true;
    }
    return false;
}

/* K, C and S also occur in rules, so before a single size only T and P are taken for a grid. */
static bool lacks_colon(const char *text)
{
    for (size_t i = 1; i < strlen(text); i++) {
        const char *sizes = text + i + 1;
        if (strchr(strchr(sizes, ',') ? "tpkc" : "tp", text[i]) && *sizes &&
            sizes[strspn(sizes, "0123456789,x*+-")] == '\0' &&
            starts_with_rule(text, i - (strchr("/,;", text[i - 1]) != NULL)))
            return true;
    }
    return false;
}

enum status notation_refuse_mistake(const char *lower, const char *text, struct error *err)
{
    struct rule rule;
    char meant[NOTATION_SIZE];
    if (*lower == '\0' && strchr(text, ':'))
        return fail(err, STATUS_BAD_INPUT, "a rule must come before the grid, as in B3/S23:T64,48");
    if (lacks_colon(lower))
        return fail(err, STATUS_BAD_INPUT,
                    "\"%s\" needs a colon before its grid, as in B3/S23:T64,48", text);
    if (parse_without_punctuation(lower, &rule)) {
        notation_counts_text(&rule, meant);
        return fail(err, STATUS_BAD_INPUT, "\"%s\" is not a rule; write it as %s", text, meant);
    }
    if (is_list_of_rules(lower))
        return fail(err, STATUS_BAD_INPUT,
                    "\"%s\" is several rules; give one, or a file of them with --rules", text);
    return STATUS_OK;
}
