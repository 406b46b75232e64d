#include "cli/load.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/infile.h"
#include "cli/message.h"
#include "format/format.h"
#include "pattern/soup.h"

struct loader {
    const struct source *source;
    const struct settings *settings;
    struct budget *budget;
};

static void warn(void *context, struct place place, const char *text)
{
    const struct loader *loader = context;
    if (!loader->settings->run.quiet)
        message_at(loader->source->name, place, "warning: %s", text);
}

static enum status read_first(struct loader *loader, struct input *in, struct pattern *pattern,
                              struct error *err)
{
    const struct run_settings *run = &loader->settings->run;
    const struct read_options options = {.budget = loader->budget,
                                         .rule = run->has_rule ? &run->rule : NULL,
                                         .warn = warn,
                                         .warn_context = loader};
    struct pattern_reader *reader;
    TRY(pattern_reader_new(&reader, in, &options, err));
    bool more = false;
    enum status status = pattern_reader_next(reader, pattern, err);
    if (status == STATUS_OK)
        status = pattern_reader_has_more(reader, &more, err);
    if (more)
        warn(loader, (struct place){0, 0}, "another pattern follows; only the first is read");
    pattern_reader_free(reader);
    return status;
}

/* A NULL path is standard input. */
static enum status load_file(struct loader *loader, const char *path, struct pattern *pattern,
                             struct error *err)
{
    struct input in;
    struct infile file;
    TRY(infile_open(&file, path, &in, err));
    const enum status status = read_first(loader, &in, pattern, err);
    infile_close(&file);
    return status;
}

static enum status load_text(struct loader *loader, struct pattern *pattern, struct error *err)
{
    struct input in;
    input_init_memory(&in, loader->source->text, strlen(loader->source->text));
    return read_first(loader, &in, pattern, err);
}

enum { SEED_SIZE = 17 };

/* Tells the seed, and records in a comment how to get this soup again. */
static enum status draw_seed(const struct loader *loader, char seed[SEED_SIZE],
                             struct pattern *pattern, struct error *err)
{
    uint64_t bits;
    if (getentropy(&bits, sizeof bits) != 0)
        return fail_on_file(err, "drawing a seed");
    snprintf(seed, SEED_SIZE, "%016" PRIx64, bits);
    message(NULL, "seed %s", seed);
    char comment[128];
    snprintf(comment, sizeof comment,
             "life --random %" PRId64 "x%" PRId64 " --density %.15g --seed %s",
             loader->source->size.width, loader->source->size.height,
             loader->settings->sources.density, seed);
    return pattern_add_comment(pattern, 'C', comment, strlen(comment), loader->budget, err);
}

static enum status load_random(const struct loader *loader, struct pattern *pattern,
                               struct error *err)
{
    const struct settings *settings = loader->settings;
    char drawn[SEED_SIZE];
    if (!settings->sources.seed)
        TRY(draw_seed(loader, drawn, pattern, err));
    if (settings->run.has_rule)
        pattern->rule = settings->run.rule;
    pattern->positioned = true;
    pattern->frame = rect_centred(loader->source->size);
    return soup_random(&pattern->cells, loader->source->size, settings->sources.density,
                       settings->sources.seed ? settings->sources.seed : drawn, loader->budget,
                       err);
}

static enum status load(struct loader *loader, struct pattern *pattern, struct error *err)
{
    switch (loader->source->kind) {
    case SOURCE_FILE:
        return load_file(loader, loader->source->name, pattern, err);
    case SOURCE_STANDARD_INPUT:
        return load_file(loader, NULL, pattern, err);
    case SOURCE_TEXT:
        return load_text(loader, pattern, err);
    case SOURCE_RANDOM:
        break;
    }
    return load_random(loader, pattern, err);
}

enum status load_source(struct pattern *pattern, const struct source *source,
                        const struct settings *settings, struct budget *budget, struct error *err)
{
    struct loader loader = {source, settings, budget};
    pattern_init(pattern);
    enum status status = load(&loader, pattern, err);
    if (status == STATUS_OK && settings->run.history_rule)
        warn(&loader, (struct place){0, 0},
             "a History rule runs as its plain rule, without markings");
    if (status == STATUS_OK && settings->run.has_grid)
        status = pattern_set_grid(pattern, &settings->run.grid, budget, err);
    if (status != STATUS_OK)
        pattern_release(pattern);
    return status;
}
