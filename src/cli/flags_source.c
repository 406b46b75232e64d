#include "cli/options.h"

#include <string.h>
#include <unistd.h>

#include "cli/values.h"

static void add_source(struct settings *settings, struct source source)
{
    settings->sources.list[settings->sources.count++] = source;
}

void add_source_argument(struct settings *settings, const char *argument)
{
    if (strcmp(argument, "-") == 0)
        add_source(settings, (struct source){.kind = SOURCE_STANDARD_INPUT, .name = "stdin"});
    else
        add_source(settings, (struct source){.kind = SOURCE_FILE, .name = argument});
}

static enum status take_pattern(struct settings *settings, const char *value, struct error *err)
{
    (void)err;
    add_source(settings, (struct source){.kind = SOURCE_TEXT, .name = "pattern", .text = value});
    return STATUS_OK;
}

static enum status take_random(struct settings *settings, const char *value, struct error *err)
{
    struct source source = {.kind = SOURCE_RANDOM, .name = "random"};
    TRY(parse_size(&source.size, value, GRID_MAX_SIDE, err));
    add_source(settings, source);
    return STATUS_OK;
}

static enum status take_density(struct settings *settings, const char *value, struct error *err)
{
    settings->sources.has_density = true;
    return parse_real(&settings->sources.density, value, 0, 1, err);
}

static enum status take_seed(struct settings *settings, const char *value, struct error *err)
{
    (void)err;
    settings->sources.seed = value;
    return STATUS_OK;
}

static enum status take_each(struct settings *settings, const char *value, struct error *err)
{
    (void)value;
    (void)err;
    settings->sources.each = true;
    return STATUS_OK;
}

static bool has_random_source(const struct source_settings *sources)
{
    for (size_t i = 0; i < sources->count; i++)
        if (sources->list[i].kind == SOURCE_RANDOM)
            return true;
    return false;
}

static enum status complete(struct settings *settings, struct error *err)
{
    struct source_settings *sources = &settings->sources;
    if ((sources->has_density || sources->seed) && !has_random_source(sources))
        return fail(err, STATUS_USAGE, "%s needs --random WxH",
                    sources->seed ? "--seed" : "--density");
    if (!sources->has_density)
        sources->density = 0.5;
    if (sources->count == 0 && !isatty(STDIN_FILENO))
        add_source_argument(settings, "-");
    return STATUS_OK;
}

static const struct flag flags[] = {
    {'p', "pattern", "TEXT", "the pattern itself, such as 'bo$2bo$3o!'", take_pattern},
    {0, "random", "WxH", "a random rectangle, centred on the origin", take_random},
    {0, "density", "P", "its share of live cells, 0 to 1 (default 0.5)", take_density},
    {0, "seed", "TEXT", "its seed (default: a fresh one, which is printed)", take_seed},
    {0, "each", NULL, "process every pattern of a source, as it arrives", take_each},
};

const struct flag_group source_flags = {"Sources, besides files and - for standard input", flags,
                                        COUNT_OF(flags), complete};
