#include "cli/place.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "base/clock.h"
#include "base/hash_index.h"
#include "cli/load.h"
#include "cli/options/options.h"
#include "cli/terminal/message.h"
#include "job/driver.h"
#include "pattern/edit.h"
#include "pattern/state_counts.h"
#include "rule/notation.h"

struct placed_pattern {
    const struct placement *placement;
    char *argument; /* its source, as given */
    struct source source;
    /* Points to `loaded`, here or in an earlier entry with the same source. */
    const struct pattern *pattern;
    struct pattern loaded;
};

/* The first entry for each different source, found by its argument. */
struct first_entries {
    const struct placed_pattern **list;
    size_t count;
    struct hash_index index;
};

static const char *argument_of(const void *item)
{
    return (*(const struct placed_pattern *const *)item)->argument;
}

static uint64_t hash_argument(const void *key)
{
    const char *argument = argument_of(key);
    return crc32_z(0, (const Bytef *)argument, strlen(argument)) * GOLDEN_RATIO_64;
}

static bool arguments_equal(const void *key, const void *item)
{
    return strcmp(argument_of(key), argument_of(item)) == 0;
}

static enum status append_entry(struct placed_patterns *placed, struct first_entries *firsts,
                                const struct placement *placement, struct cli_host *host,
                                struct error *err)
{
    const size_t length = span_length(placement->source);
    char *argument = budget_alloc(host->budget, length + 1, 1, err);
    if (!argument)
        return STATUS_LIMIT;
    memcpy(argument, placement->source.at, length);
    struct placed_pattern *entry = &placed->list[placed->count++];
    *entry = (struct placed_pattern){placement, argument, .source = source_from_argument(argument)};
    const struct keyed_array earlier = {firsts->list, sizeof(struct placed_pattern *),
                                        firsts->count, hash_argument, arguments_equal};
    firsts->list[firsts->count] = entry;
    const size_t same = hash_index_find(&firsts->index, earlier, &firsts->list[firsts->count]);
    if (same != NOT_FOUND) {
        entry->pattern = firsts->list[same]->pattern;
        return STATUS_OK;
    }
    TRY(hash_index_add(&firsts->index, earlier, host->budget, err));
    firsts->count++;
    entry->pattern = &entry->loaded;
    const enum status status =
        load_one_pattern(&entry->loaded, &entry->source, host->settings, host->budget, err);
    if (status != STATUS_OK)
        placed->failed_source = entry->source.name;
    return status;
}

enum status placed_patterns_load(struct placed_patterns *placed, struct cli_host *host,
                                 struct error *err)
{
    const struct source_settings *sources = &host->settings->sources;
    if (sources->placement_count == 0)
        return STATUS_OK;
    placed->list = budget_alloc(host->budget, sources->placement_count, sizeof *placed->list, err);
    if (!placed->list)
        return STATUS_LIMIT;
    struct first_entries firsts = {.list = budget_alloc(host->budget, sources->placement_count,
                                                        sizeof(struct placed_pattern *), err)};
    enum status status = firsts.list ? STATUS_OK : STATUS_LIMIT;
    for (size_t i = 0; i < sources->placement_count && status == STATUS_OK; i++)
        status = append_entry(placed, &firsts, &sources->placements[i], host, err);
    hash_index_release(&firsts.index);
    budget_free(firsts.list);
    return status;
}

void placed_patterns_release(struct placed_patterns *placed)
{
    for (size_t i = 0; i < placed->count; i++) {
        pattern_release(&placed->list[i].loaded);
        budget_free(placed->list[i].argument);
    }
    budget_free(placed->list);
}

/* Only a pattern from a file can set the rule. Built-in and generated patterns take the rule of the
 * pattern that they are added to. */
static bool is_file(const struct source *source)
{
    return source->kind == SOURCE_FILE || source->kind == SOURCE_STANDARD_INPUT;
}

static void adopt_rule(const struct placed_patterns *placed, struct pattern *pattern)
{
    for (size_t i = 0; i < placed->count; i++) {
        if (is_file(&placed->list[i].source)) {
            pattern->rule = placed->list[i].pattern->rule;
            return;
        }
    }
}

/* History and Super rules run their live cells as their base rule does. */
static unsigned states_without_marks(const struct rule *rule)
{
    return rule_has_marks(rule) ? 2 : rule_states(rule);
}

static bool run_alike(const struct rule *a, const struct rule *b)
{
    if (a->data || b->data)
        return a->data && b->data && strcmp(a->data->text, b->data->text) == 0;
    return states_without_marks(a) == states_without_marks(b) &&
           memcmp(a->table, b->table, sizeof a->table) == 0;
}

/* A placed pattern that has kept its History states keeps them under its base rule too. */
static void adopt_history(const struct placed_patterns *placed, struct pattern *pattern)
{
    for (size_t i = 0; i < placed->count; i++) {
        const struct rule *rule = placed->list[i].pattern->rule;
        if (rule->family == FAMILY_HISTORY && rule_states(pattern->rule) == 2 &&
            run_alike(rule, pattern->rule))
            pattern->rule = rule;
    }
}

static void warn_of_rule(const struct placed_pattern *entry, const struct rule *rule)
{
    const bool has_rule = is_file(&entry->source) || entry->source.kind == SOURCE_BUILTIN;
    if (!has_rule || entry->pattern != &entry->loaded || run_alike(entry->loaded.rule, rule))
        return;
    const struct grid plane = {0};
    char own[NOTATION_SIZE], used[NOTATION_SIZE];
    message(entry->source.name, "warning: its rule is %s, but it is placed under %s; -r chooses",
            notation_text(entry->loaded.rule, &plane, own), notation_text(rule, &plane, used));
}

static enum status advance(struct pattern *pattern, int64_t generations, const char *name,
                           struct cli_host *host, struct error *err)
{
    if (generations > MAX_GENERATION - pattern->generation)
        return fail(err, STATUS_LIMIT, "the step would pass generation 2^62");
    const int64_t last = pattern->generation + generations;
    struct driver driver;
    const double deadline = seconds_now() + host->settings->run.time_limit;
    TRY(driver_start(&driver, &host->base, ACTIVITY_PLACEMENT, name, pattern, last, deadline, err));
    const enum status status = driver_advance(&driver, last, deadline, err);
    driver_stop(&driver);
    TRY(status);
    if (pattern->generation < last)
        return fail(err, STATUS_LIMIT, "the time limit ended the step +%" PRId64, generations);
    /* The cells that an engine leaves are read-only, so copy them for the steps that follow. */
    struct cells *stored;
    TRY(cells_copy(&stored, pattern->cells, host->budget, err));
    cells_free(pattern->cells);
    pattern->cells = stored;
    return STATUS_OK;
}

/* Copies the entry's pattern, applies the steps of its --place argument (each turns it, reflects it
 * or advances it), and moves it to its position. */
static enum status copy_and_transform(struct pattern *copy, const struct placed_pattern *entry,
                                      struct cli_host *host, struct error *err)
{
    TRY(cells_copy(&copy->cells, entry->pattern->cells, host->budget, err));
    for (const char *steps = entry->placement->steps; *steps;) {
        struct placement_step step;
        TRY(placement_take_step(&step, &steps, err));
        if (step.generations > 0)
            TRY(advance(copy, step.generations, entry->source.name, host, err));
        if (step.orientation != ORIENT_SAME)
            TRY(cells_orient(&copy->cells, step.orientation, host->budget, err));
    }
    const struct pattern_edit move = {EDIT_MOVE_TO, .corner = entry->placement->corner};
    return pattern_apply_edit(copy, &move, host->budget, err);
}

/* Under a B0 rule whose background alternates, stored cells mean opposite things in odd and even
 * generations, so the two cannot be mixed. */
static enum status check_background(const struct pattern *copy, const struct pattern *pattern,
                                    struct error *err)
{
    if (!rule_alternates(pattern->rule) || copy->generation % 2 == pattern->generation % 2)
        return STATUS_OK;
    return fail(err, STATUS_BAD_INPUT,
                "this rule's background blinks, so an odd generation cannot join an even one; "
                "add the step +1");
}

/* The entry was read under its own rule, which may have more states than the job's. */
static enum status check_states(const struct placed_pattern *entry, const struct rule *rule,
                                struct budget *budget, struct error *err)
{
    if (rule_states(entry->pattern->rule) <= rule_states(rule))
        return STATUS_OK;
    return cells_check_states(entry->pattern->cells, rule, budget, err);
}

static enum status combine(struct cells **cells, struct cells *placed, enum placement_mode mode,
                           struct budget *budget, struct error *err)
{
    if (mode == PLACE_XOR)
        return cells_toggle(cells, placed, budget, err);
    if (mode == PLACE_ERASE)
        return cells_remove(cells, placed, budget, err);
    return cells_add(cells, placed, budget, err);
}

static enum status add_to_pattern(const struct placed_pattern *entry, struct cli_host *host,
                                  struct pattern *pattern, struct error *err)
{
    struct pattern copy = {.rule = pattern->rule, .generation = entry->pattern->generation};
    struct error cause = {0};
    enum status status = check_states(entry, pattern->rule, host->budget, &cause);
    if (status == STATUS_OK)
        status = copy_and_transform(&copy, entry, host, &cause);
    if (status == STATUS_OK)
        status = check_background(&copy, pattern, &cause);
    if (status == STATUS_OK)
        status = combine(&pattern->cells, copy.cells, entry->placement->mode, host->budget, &cause);
    pattern_release(&copy);
    if (status == STATUS_OK)
        return status;
    return fail(err, status, "--place %.200s: %s", entry->placement->source.at, cause.message);
}

enum status placed_patterns_add(const struct placed_patterns *placed, struct cli_host *host,
                                const struct source *source, struct pattern *pattern,
                                struct error *err)
{
    const struct run_settings *run = &host->settings->run;
    if (source->kind == SOURCE_BLANK && !run->has_rule)
        adopt_rule(placed, pattern);
    adopt_history(placed, pattern);
    for (size_t i = 0; i < placed->count; i++) {
        if (!run->quiet && !run->has_rule)
            warn_of_rule(&placed->list[i], pattern->rule);
        TRY(add_to_pattern(&placed->list[i], host, pattern, err));
        pattern->positioned = true;
    }
    return STATUS_OK;
}
