#include "cli/options/options.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "analysis/objects/apgcode.h"
#include "base/formula.h"
#include "cli/options/values.h"
#include "pattern/font.h"
#include "pattern/soup_symmetry.h"

static void add_source(struct settings *settings, struct source source)
{
    settings->sources.list[settings->sources.count++] = source;
}

struct source source_from_argument(const char *argument)
{
    static const char soup[] = "soup:";
    if (strcmp(argument, "-") == 0)
        return (struct source){.kind = SOURCE_STANDARD_INPUT, .name = "stdin"};
    if (argument[0] != '@' || argument[1] == '\0')
        return (struct source){.kind = SOURCE_FILE, .name = argument};
    const char *name = argument + 1;
    if (strncasecmp(name, soup, strlen(soup)) == 0)
        return (struct source){
            .kind = SOURCE_SOUP, .name = name, .text = formula_unguarded(name + strlen(soup))};
    const enum source_kind kind = apgcode_has_prefix(name) ? SOURCE_APGCODE : SOURCE_BUILTIN;
    return (struct source){.kind = kind, .name = name, .text = name};
}

void add_source_argument(struct settings *settings, const char *argument)
{
    add_source(settings, source_from_argument(argument));
}

static enum status take_place(struct settings *settings, const char *value, struct error *err)
{
    struct source_settings *sources = &settings->sources;
    return placement_parse(&sources->placements[sources->placement_count++], value, err);
}

static enum status take_pattern(struct settings *settings, const char *value, struct error *err)
{
    (void)err;
    add_source(settings, (struct source){.kind = SOURCE_TEXT, .name = "pattern", .text = value});
    return STATUS_OK;
}

static enum status take_text(struct settings *settings, const char *value, struct error *err)
{
    add_source(settings, (struct source){.kind = SOURCE_WORDS, .name = "text", .text = value});
    return font_check(value, err);
}

static enum status take_random(struct settings *settings, const char *value, struct error *err)
{
    struct source source = {.kind = SOURCE_RANDOM, .name = "random"};
    TRY(parse_size(&source.size, value, MAX_GRID_SIDE, err));
    add_source(settings, source);
    return STATUS_OK;
}

static enum status take_density(struct settings *settings, const char *value, struct error *err)
{
    settings->sources.has_density = true;
    struct sweep_settings *sweep = &settings->sweep;
    budget_free(sweep->densities);
    sweep->densities = budget_alloc(settings->budget, strlen(value) / 2 + 1, sizeof(double), err);
    if (!sweep->densities)
        return STATUS_LIMIT;
    TRY(parse_shares(sweep->densities, &sweep->density_count, value, err));
    settings->sources.density = sweep->densities[0];
    return STATUS_OK;
}

static enum status take_symmetry(struct settings *settings, const char *value, struct error *err)
{
    settings->sources.has_symmetry = true;
    return parse_choice(&settings->sources.symmetry, value, soup_symmetry_name, err);
}

static bool has_source(const struct source_settings *sources, enum source_kind kind)
{
    for (size_t i = 0; i < sources->count; i++)
        if (sources->list[i].kind == kind)
            return true;
    return false;
}

static bool places_standard_input(const struct source_settings *sources)
{
    for (size_t i = 0; i < sources->placement_count; i++)
        if (span_equals(sources->placements[i].source, "-"))
            return true;
    return false;
}

static bool uses_symmetry(const struct settings *settings)
{
    const struct source_settings *sources = &settings->sources;
    for (size_t i = 0; i < sources->placement_count; i++) {
        struct span placed = sources->placements[i].source;
        if (span_take_word(&placed, "@soup:"))
            return true;
    }
    return has_source(sources, SOURCE_SOUP) ||
           (settings->report.kind == REPORT_SOUPS && !has_source(sources, SOURCE_RANDOM));
}

bool reads_standard_input(const struct source_settings *sources)
{
    return places_standard_input(sources) || has_source(sources, SOURCE_STANDARD_INPUT);
}

static enum status complete(struct settings *settings, struct error *err)
{
    struct source_settings *sources = &settings->sources;
    const bool searching = settings->report.kind == REPORT_SOUPS;
    if (sources->seed && !searching && !has_source(sources, SOURCE_RANDOM))
        return fail(err, STATUS_USAGE, "--seed needs --random WxH or --soups N");
    if (settings->sweep.has_seeds && !searching && !has_source(sources, SOURCE_RANDOM))
        return fail(err, STATUS_USAGE, "--seeds needs --random WxH or --soups N");
    if (sources->has_density && !has_source(sources, SOURCE_RANDOM))
        return fail(err, STATUS_USAGE, "--density needs --random WxH");
    if (!sources->has_density)
        sources->density = 0.5;
    if (sources->has_symmetry && !uses_symmetry(settings))
        return fail(err, STATUS_USAGE,
                    "--symmetry needs @soup:TEXT, or --soups N without --random");
    if (places_standard_input(sources) && has_source(sources, SOURCE_STANDARD_INPUT))
        return fail(err, STATUS_USAGE, "standard input cannot be both a source and placed");
    if (sources->count == 0 && sources->placement_count > 0)
        add_source(settings, (struct source){.kind = SOURCE_BLANK, .name = "placed"});
    if (sources->count == 0 && !searching && !isatty(STDIN_FILENO))
        add_source_argument(settings, "-");
    return STATUS_OK;
}

static const struct flag flags[] = {
    {0, "list", NULL, "list the built-in patterns, each a source as @NAME",
     SETS_ACTION(ACTION_LIST), .is_common = true},
    {'p', "pattern", "TEXT", "the pattern itself, such as 'bo$2bo$3o!'", .take = take_pattern,
     .is_common = true},
    {0, "live", "TEXT", "a board's live symbols; for a picture, dark or light",
     SETS_TEXT(sources.live)},
    {0, "text", "TEXT", "these words as live cells", .take = take_text},
    {0, "random", "WxH", "a random rectangle, centred on the origin", .take = take_random,
     .is_common = true},
    {0, "density", "P,...", "its share of live cells, 0 to 1 (default 0.5)", .take = take_density},
    {0, "seed", "TEXT", "its seed (default: a fresh one, which is printed)",
     SETS_TEXT(sources.seed), .is_common = true},
    {0, "symmetry", "NAME", "of @soup:TEXT and --soups, as D8_1 (default C1)",
     .take = take_symmetry},
    {0, "place", "SOURCE:X,Y",
     "add SOURCE with its top left corner at X,Y, after\nany steps :rot90 :rot180 :rot270 :flipx "
     ":flipy\n:+GENERATIONS; or :xor or :erase it; repeatable",
     .take = take_place},
    {0, "each", NULL, "process every pattern of a source, as it arrives", SETS_TRUE(sources.each)},
};

const struct flag_group source_flags = {
    "sources", "Sources, besides files, - (standard input), @NAME, @APGCODE and @soup:TEXT", flags,
    COUNT_OF(flags), complete};
