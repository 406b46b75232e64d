#include "cli/options/options.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "cli/options/values.h"
#include "cli/terminal/message.h"

enum {
    MAX_FLAGS = 96,
    MAX_TYPED_NAME = 80,
    NOT_AN_OPTION = 1,     /* what getopt_long returns for a source */
    FIRST_LONG_CODE = 256, /* plus its index, for a flag without a letter */
};

/* The option table, converted to the form that getopt_long takes. */
struct option_parser {
    const struct flag *flags[MAX_FLAGS];
    struct option longs[MAX_FLAGS + 1];
    char letters[2 * MAX_FLAGS + 3];
    size_t count;
};

const struct flag_group *flag_group_at(size_t index)
{
    static const struct flag_group *const groups[] = {
        &source_flags, &edit_flags,    &run_flags,    &sweep_flags,  &long_run_flags,
        &output_flags, &picture_flags, &motion_flags, &report_flags, &general_flags,
    };
    return index < COUNT_OF(groups) ? groups[index] : NULL;
}

static int getopt_has_arg(const struct flag *flag)
{
    if (!flag->value)
        return no_argument;
    return flag->value[0] == '[' ? optional_argument : required_argument;
}

static void add_flag(struct option_parser *parser, const struct flag *flag)
{
    assert(parser->count < MAX_FLAGS);
    const int code = flag->letter ? flag->letter : FIRST_LONG_CODE + (int)parser->count;
    parser->longs[parser->count] = (struct option){flag->name, getopt_has_arg(flag), NULL, code};
    parser->flags[parser->count++] = flag;
    char *end = strchr(parser->letters, '\0');
    end[0] = flag->letter;
    end[1] = flag->letter && getopt_has_arg(flag) == required_argument ? ':' : '\0';
}

static const struct flag *flag_with_code(const struct option_parser *parser, int code)
{
    for (size_t i = 0; i < parser->count; i++)
        if (parser->longs[i].val == code)
            return parser->flags[i];
    return NULL;
}

static enum status refuse_unknown(const struct option_parser *parser, const char *name,
                                  size_t length, struct error *err)
{
    char typed[MAX_TYPED_NAME + 1];
    snprintf(typed, sizeof typed, "%.*s", (int)length, name);
    const char *nearest = NULL;
    size_t least = SPELLING_UNRELATED;
    for (size_t i = 0; i < parser->count; i++) {
        const size_t distance = spelling_distance(typed, parser->flags[i]->name);
        if (distance < least) {
            least = distance;
            nearest = parser->flags[i]->name;
        }
    }
    if (nearest)
        return fail(err, STATUS_USAGE, "unknown option --%s; the nearest is --%s", typed, nearest);
    return fail(err, STATUS_USAGE, "unknown option --%s; see life --help=all", typed);
}

/* Refuses abbreviated long options. getopt_long accepts them, but a script that used one could
 * break when a new flag makes it ambiguous. */
static enum status check_spelling(const struct option_parser *parser, const char *word,
                                  struct error *err)
{
    if (strncmp(word, "--", 2) != 0 || word[2] == '\0')
        return STATUS_OK;
    const char *name = word + 2;
    const size_t length = strcspn(name, "=");
    const char *completion = NULL;
    for (size_t i = parser->count; i-- > 0;) {
        if (strncmp(parser->flags[i]->name, name, length) != 0)
            continue;
        completion = parser->flags[i]->name;
        if (completion[length] == '\0')
            return STATUS_OK;
    }
    if (completion)
        return fail(err, STATUS_USAGE, "unknown option --%.*s; spell it in full, as in --%s",
                    (int)length, name, completion);
    return refuse_unknown(parser, name, length, err);
}

/* Explains an error from getopt_long. `flag` is NULL if the option's letter is unknown. */
static enum status refuse(const struct flag *flag, struct error *err)
{
    if (!flag && optopt == '=')
        return fail(err, STATUS_USAGE, "only a long option takes \"=\", as in --identify=all");
    if (!flag)
        return fail(err, STATUS_USAGE, "unknown option -%c; see life --help=all", optopt);
    if (flag->value)
        return fail(err, STATUS_USAGE, "--%s needs a value: %s", flag->name, flag->value);
    return fail(err, STATUS_USAGE, "--%s takes no value", flag->name);
}

static enum status store_flag(const struct flag *flag, struct settings *settings, const char *value,
                              struct error *err)
{
    void *member = (char *)settings + flag->offset;
    switch (flag->kind) {
    case FLAG_HANDLER:
        return flag->take(settings, value, err);
    case FLAG_REAL:
        return parse_real(member, value, flag->min, flag->max, err);
    case FLAG_SWITCH:
        *(bool *)member = true;
        break;
    case FLAG_TEXT:
        *(const char **)member = value;
        break;
    case FLAG_ACTION:
        settings->action = flag->action;
        break;
    }
    return STATUS_OK;
}

static enum status take_flag(const struct flag *flag, bool by_letter, struct settings *settings,
                             struct error *err)
{
    struct error cause;
    const enum status status = store_flag(flag, settings, optarg, &cause);
    if (status == STATUS_OK)
        return status;
    const char letter[] = {flag->letter, '\0'};
    const char *hyphens = by_letter ? "-" : "--", *name = by_letter ? letter : flag->name;
    const char *value = optarg ? optarg : "";
    if (by_letter && value[0] == '=')
        return fail(err, status, "-%s takes its value without =", name);
    if (value[0] == '-' && (value[1] == '-' || isalpha((unsigned char)value[1])))
        return fail(err, status, "%s%s needs a value before %.80s", hyphens, name, value);
    return fail(err, status, "%s%s%s%.80s: %s", hyphens, name, optarg ? " " : "", value,
                cause.message);
}

/* A long option with one hyphen is read as a run of letters, so its error would name one of those.
 * This replaces the message if `word` is such an option. If it was accepted, as -output is for
 * -o utput, there is a warning. */
static enum status explain_single_hyphen(const struct option_parser *parser, const char *word,
                                         const struct settings *settings, enum status status,
                                         struct error *err)
{
    const struct span name = {word + 1, word + strcspn(word, "=")};
    for (const struct option *option = parser->longs; option->name; option++) {
        if (!span_equals(name, option->name))
            continue;
        /* -r takes any word for the name of a rule file, so -rule has not failed yet. */
        const bool is_rule_name = settings->run.rule_file == word + 2;
        if (status != STATUS_OK || is_rule_name)
            return fail(err, is_rule_name ? STATUS_BAD_INPUT : status,
                        "%.80s: a long option has two hyphens: --%s", word, option->name);
        if (!settings->run.quiet)
            message(NULL, "warning: %.80s is read as short options; the long one is --%s", word,
                    option->name);
    }
    return status;
}

static enum status take_arguments(const struct option_parser *parser, struct settings *settings,
                                  int argc, char **argv, struct error *err)
{
    while (optind < argc && settings->action == ACTION_RUN) {
        const char *word = argv[optind];
        TRY(check_spelling(parser, word, err));
        int long_index = -1;
        const int code = getopt_long(argc, argv, parser->letters, parser->longs, &long_index);
        if (code == -1)
            break;
        const struct flag *flag = flag_with_code(parser, code);
        if (code == NOT_AN_OPTION) {
            add_source_argument(settings, optarg);
            continue;
        }
        const enum status status = flag ? take_flag(flag, long_index < 0, settings, err)
                                        : refuse(flag_with_code(parser, optopt), err);
        if (status != STATUS_OK || optarg) /* no letter of the word is left to read */
            TRY(explain_single_hyphen(parser, word, settings, status, err));
    }
    while (optind < argc)
        add_source_argument(settings, argv[optind++]);
    return STATUS_OK;
}

enum status options_parse(struct settings *settings, int argc, char **argv, struct budget *budget,
                          struct error *err)
{
    *settings = (struct settings){.budget = budget};
    const size_t capacity = (size_t)argc + 1;
    settings->sources.list = budget_alloc(budget, capacity, sizeof(struct source), err);
    settings->sources.placements = budget_alloc(budget, capacity, sizeof(struct placement), err);
    settings->edits.list = budget_alloc(budget, capacity, sizeof(struct edit), err);
    if (!settings->sources.list || !settings->sources.placements || !settings->edits.list)
        return STATUS_LIMIT;
    /* '-' keeps the arguments in order, and ':' keeps getopt_long from printing. */
    struct option_parser parser = {.letters = "-:"};
    for (size_t group = 0; flag_group_at(group); group++)
        for (size_t i = 0; i < flag_group_at(group)->count; i++)
            add_flag(&parser, &flag_group_at(group)->flags[i]);
    TRY(take_arguments(&parser, settings, argc, argv, err));
    if (settings->action != ACTION_RUN)
        return STATUS_OK;
    for (size_t group = 0; flag_group_at(group); group++)
        if (flag_group_at(group)->complete)
            TRY(flag_group_at(group)->complete(settings, err));
    warn_of_ignored_picture_flags(settings);
    return STATUS_OK;
}

void options_release(struct settings *settings)
{
    budget_free(settings->sources.list);
    budget_free(settings->sources.placements);
    budget_free(settings->edits.list);
    budget_free(settings->picture.camera.keys.list);
    budget_free(settings->sweep.densities);
    rule_list_release(&settings->sweep.rules);
    rule_release(&settings->run.rule);
    rule_search_free(settings->run.rule_search);
}
