#include "cli/load.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "analysis/objects/apgcode.h"
#include "cli/missing_source.h"
#include "cli/terminal/message.h"
#include "format/builtin.h"
#include "pattern/blocks.h"
#include "pattern/font.h"
#include "pattern/soup.h"

static void warn(void *context, struct location location, const char *text)
{
    const struct source_loader *loader = context;
    if (!loader->settings->run.quiet)
        message_at(loader->source->name, location, "warning: %s", text);
}

static enum status find_rule(void *context, const struct rule_name *name, struct rule *rule,
                             struct error *err)
{
    const struct source_loader *loader = context;
    const enum status status = rule_search_find(loader->settings->run.rule_search, name,
                                                source_path(loader->source), rule, err);
    if (status != STATUS_BAD_INPUT || !loader->settings->sweep.rules_argument)
        return status;
    /* --rules will replace the unknown rule, so any that allows every state can stand in. */
    *rule = life_rule;
    rule->family = FAMILY_GENERATIONS;
    rule->states = MAX_STATES;
    return STATUS_OK;
}

static bool is_generated(enum source_kind kind)
{
    return kind == SOURCE_APGCODE || kind == SOURCE_SOUP || kind == SOURCE_RANDOM ||
           kind == SOURCE_WORDS || kind == SOURCE_BLANK;
}

static enum status open_file(struct source_loader *loader, const char *name, struct error *err)
{
    const enum status status = infile_open(&loader->file, name, &loader->in, err);
    if (status == STATUS_IO && errno == ENOENT)
        return explain_missing_file(name, loader->settings, err);
    return status;
}

static enum status open_input(struct source_loader *loader, struct error *err)
{
    const struct source *source = loader->source;
    if (source->kind == SOURCE_FILE)
        return open_file(loader, source->name, err);
    if (!source->text)
        return infile_open(&loader->file, NULL, &loader->in, err);
    const char *text = source->text;
    if (source->kind == SOURCE_BUILTIN) {
        struct builtin_entry entry;
        if (builtin_find(&entry, source->text, err) != STATUS_OK)
            return explain_missing_builtin(source->text, err);
        text = entry.text;
    }
    input_init_memory(&loader->in, text, strlen(text));
    return STATUS_OK;
}

enum status loader_open(struct source_loader *loader, const struct source *source,
                        const struct settings *settings, struct budget *budget, struct error *err)
{
    /* The members are set one by one, since zeroing the input's buffer would cost more than reading
     * a small file. */
    loader->source = source;
    loader->settings = settings;
    loader->budget = budget;
    loader->reader = NULL;
    loader->file = (struct infile){0};
    if (is_generated(source->kind))
        return STATUS_OK;
    TRY(open_input(loader, err));
    const struct read_options options = {
        .budget = budget,
        .rule = settings->run.has_rule ? &settings->run.rule : NULL,
        .rule_is_history = settings->run.history_rule,
        /* replace_rule drops them for some rules of --rules. */
        .marks = settings->run.marks || settings->sweep.rules_argument,
        .live = settings->sources.live,
        .warn = warn,
        .find_rule = find_rule,
        .context = loader};
    const enum status status = pattern_reader_new(&loader->reader, &loader->in, &options, err);
    if (status != STATUS_OK)
        infile_close(&loader->file);
    return status;
}

void loader_close(struct source_loader *loader)
{
    pattern_reader_free(loader->reader);
    infile_close(&loader->file);
}

static enum status read_pattern(struct source_loader *loader, struct pattern *pattern,
                                struct error *err)
{
    if (loader->settings->sources.each)
        return pattern_reader_next(loader->reader, pattern, err);
    bool more = false;
    const enum status status = pattern_reader_only(loader->reader, pattern, &more, err);
    /* Damaged gzip data may decompress to a bad pattern. The damage is then the error to report. */
    if (more || status == STATUS_BAD_INPUT)
        TRY(infile_check_rest(&loader->file, err));
    if (more)
        warn(loader, (struct location){0, 0},
             "another pattern follows; only the first is read without --each");
    return status;
}

enum status draw_seed(char seed[SEED_SIZE], struct error *err)
{
    static const char path[] = "/dev/urandom";
    FILE *device = fopen(path, "rb");
    if (!device)
        return fail_on_file(err, path);
    uint64_t bits = 0;
    const enum status status =
        fread(&bits, sizeof bits, 1, device) == 1 ? STATUS_OK : fail_on_file(err, path);
    (void)fclose(device);
    TRY(status);
    snprintf(seed, SEED_SIZE, "%016" PRIx64, bits);
    message(NULL, "seed %s", seed);
    return STATUS_OK;
}

/* Records in a comment how to get this soup again. */
static enum status record_seed(struct pattern *pattern, struct size size,
                               const struct settings *settings, struct error *err)
{
    char comment[128];
    snprintf(comment, sizeof comment,
             "life --random %" PRId64 "x%" PRId64 " --density %.15g --seed %s", size.width,
             size.height, settings->sources.density, settings->sources.seed);
    return pattern_add_comment(pattern, 'C', comment, strlen(comment), settings->budget, err);
}

static enum status load_random(struct pattern *pattern, struct size size,
                               const struct settings *settings, struct error *err)
{
    if (settings->sources.seed_is_drawn)
        TRY(record_seed(pattern, size, settings, err));
    pattern->positioned = true;
    pattern->canvas = rect_centred(size);
    return soup_random(&pattern->cells, size, settings->sources.density, settings->sources.seed,
                       settings->budget, err);
}

enum status generate_pattern(struct pattern *pattern, const struct source *source,
                             const struct settings *settings, struct error *err)
{
    pattern_init(pattern);
    if (settings->run.has_rule)
        pattern->rule = &settings->run.rule;
    if (source->kind == SOURCE_RANDOM)
        return load_random(pattern, source->size, settings, err);
    if (source->kind == SOURCE_APGCODE)
        return apgcode_decode(&pattern->cells, source->text, settings->budget, err);
    if (source->kind == SOURCE_WORDS)
        return font_make_cells(&pattern->cells, source->text, settings->budget, err);
    if (source->kind == SOURCE_SOUP) {
        pattern->positioned = true;
        const struct soup_kind kind = {.symmetry = settings->sources.symmetry};
        pattern->canvas = rect_centred(soup_size(&kind, source->text));
        return soup_new(&pattern->cells, &kind, source->text, settings->budget, err);
    }
    struct blocks *blank;
    const enum status status = blocks_new(&blank, settings->budget, err);
    pattern->cells = blocks_cells(blank);
    return status;
}

enum status loader_next(struct source_loader *loader, struct pattern *pattern, struct error *err)
{
    pattern_init(pattern);
    const enum status status =
        loader->reader ? read_pattern(loader, pattern, err)
                       : generate_pattern(pattern, loader->source, loader->settings, err);
    if (status != STATUS_OK)
        pattern_release(pattern);
    return status;
}

enum status load_one_pattern(struct pattern *pattern, const struct source *source,
                             const struct settings *settings, struct budget *budget,
                             struct error *err)
{
    struct source_loader loader;
    TRY(loader_open(&loader, source, settings, budget, err));
    const enum status status = loader_next(&loader, pattern, err);
    loader_close(&loader);
    return status;
}

enum status loader_has_more(struct source_loader *loader, bool *more, struct error *err)
{
    *more = false;
    if (!loader->reader || !loader->settings->sources.each)
        return STATUS_OK;
    return pattern_reader_has_more(loader->reader, more, err);
}
