#include "cli/place.h"

#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "cli/load.h"
#include "cli/options/options.h"
#include "cli/terminal/message.h"
#include "pattern/edit.h"
#include "rule/notation.h"

struct piece {
    const struct placement *placement;
    char *argument; /* its source, as given */
    struct source source;
    const struct pattern *pattern; /* `loaded`, here or in an earlier piece of the same source */
    struct pattern loaded;
};

static enum status load_piece(struct piece *piece, const struct resources *resources,
                              struct error *err)
{
    struct loader loader;
    TRY(loader_open(&loader, &piece->source, resources->settings, resources->budget, err));
    const enum status status = loader_next(&loader, &piece->loaded, err);
    loader_close(&loader);
    piece->pattern = &piece->loaded;
    return status;
}

static enum status add_piece(struct pieces *pieces, const struct placement *placement,
                             const struct resources *resources, struct error *err)
{
    char *argument = budget_alloc(resources->budget, placement->source.length + 1, 1, err);
    if (!argument)
        return STATUS_LIMIT;
    memcpy(argument, placement->source.start, placement->source.length);
    struct piece *piece = &pieces->list[pieces->count++];
    *piece = (struct piece){placement, argument, .source = source_from_argument(argument)};
    for (const struct piece *earlier = pieces->list; earlier < piece; earlier++) {
        if (strcmp(earlier->argument, argument) == 0) {
            piece->pattern = earlier->pattern;
            return STATUS_OK;
        }
    }
    const enum status status = load_piece(piece, resources, err);
    if (status != STATUS_OK)
        pieces->culprit = piece->source.name;
    return status;
}

enum status pieces_load(struct pieces *pieces, const struct resources *resources, struct error *err)
{
    const struct source_settings *sources = &resources->settings->sources;
    if (sources->placement_count == 0)
        return STATUS_OK;
    pieces->list =
        budget_alloc(resources->budget, sources->placement_count, sizeof *pieces->list, err);
    if (!pieces->list)
        return STATUS_LIMIT;
    for (size_t i = 0; i < sources->placement_count; i++)
        TRY(add_piece(pieces, &sources->placements[i], resources, err));
    return STATUS_OK;
}

void pieces_release(struct pieces *pieces)
{
    for (size_t i = 0; i < pieces->count; i++) {
        pattern_release(&pieces->list[i].loaded);
        budget_free(pieces->list[i].argument);
    }
    budget_free(pieces->list);
}

/* Only a file has a say in the rule: what is built in is at home wherever it is put. */
static bool is_file(const struct source *source)
{
    return source->kind == SOURCE_FILE || source->kind == SOURCE_STANDARD_INPUT;
}

static void adopt_rule(const struct pieces *pieces, struct pattern *pattern)
{
    for (size_t i = 0; i < pieces->count; i++) {
        if (is_file(&pieces->list[i].source)) {
            pattern->rule = pieces->list[i].pattern->rule;
            return;
        }
    }
}

static void warn_of_rule(const struct piece *piece, const struct rule *rule)
{
    const bool has_rule = is_file(&piece->source) || piece->source.kind == SOURCE_BUILTIN;
    if (!has_rule || piece->pattern != &piece->loaded ||
        memcmp(piece->loaded.rule->table, rule->table, sizeof rule->table) == 0)
        return;
    const struct grid plane = {0};
    char own[NOTATION_SIZE], used[NOTATION_SIZE];
    message(piece->source.name, "warning: its rule is %s, but it is placed under %s; -r chooses",
            notation_text(piece->loaded.rule, &plane, own), notation_text(rule, &plane, used));
}

static enum status advance(struct pattern *pattern, int64_t generations, const char *name,
                           const struct resources *resources, struct error *err)
{
    if (generations > MAX_GENERATION - pattern->generation)
        return fail(err, STATUS_LIMIT, "the step would pass generation 2^62");
    const struct job_plan plan = {.source = name,
                                  .first_generation = pattern->generation,
                                  .last_generation = pattern->generation + generations};
    struct driver driver;
    TRY(driver_start(&driver, resources, pattern, &plan, "placing", err));
    const double deadline = seconds_now() + resources->settings->run.time_limit;
    const enum status status = driver_advance_before(&driver, plan.last_generation, deadline, err);
    driver_stop(&driver);
    TRY(status);
    if (pattern->generation < plan.last_generation)
        return fail(err, STATUS_LIMIT, "the time limit ended the step +%" PRId64, generations);
    /* An engine's cells are for reading only. */
    struct cells *stored;
    TRY(cells_copy(&stored, pattern->cells, resources->budget, err));
    cells_free(pattern->cells);
    pattern->cells = stored;
    return STATUS_OK;
}

/* Takes a copy of the piece through its steps, and to its position. */
static enum status shape(struct pattern *copy, const struct piece *piece,
                         const struct resources *resources, struct error *err)
{
    TRY(cells_copy(&copy->cells, piece->pattern->cells, resources->budget, err));
    for (const char *steps = piece->placement->steps; *steps;) {
        struct placement_step step;
        TRY(placement_take_step(&step, &steps, err));
        if (step.generations > 0)
            TRY(advance(copy, step.generations, piece->source.name, resources, err));
        if (step.orientation != ORIENT_SAME)
            TRY(cells_orient(&copy->cells, step.orientation, resources->budget, err));
    }
    const struct pattern_edit move = {EDIT_MOVE_TO, .corner = piece->placement->corner};
    return pattern_apply_edit(copy, &move, resources->budget, err);
}

static enum status check_background(const struct pattern *copy, const struct pattern *pattern,
                                    struct error *err)
{
    if (!rule_alternates(pattern->rule) || copy->generation % 2 == pattern->generation % 2)
        return STATUS_OK;
    return fail(err, STATUS_BAD_INPUT,
                "this rule's background blinks, so an odd generation cannot join an even one; "
                "add the step +1");
}

static enum status place_piece(const struct piece *piece, const struct resources *resources,
                               struct pattern *pattern, struct error *err)
{
    struct pattern copy = {.rule = pattern->rule, .generation = piece->pattern->generation};
    struct error cause = {0};
    enum status status = shape(&copy, piece, resources, &cause);
    if (status == STATUS_OK)
        status = check_background(&copy, pattern, &cause);
    if (status == STATUS_OK)
        status = cells_add(&pattern->cells, copy.cells, resources->budget, &cause);
    pattern_release(&copy);
    if (status == STATUS_OK)
        return status;
    return fail(err, status, "--place %.200s: %s", piece->placement->source.start, cause.message);
}

enum status pieces_place(const struct pieces *pieces, const struct resources *resources,
                         const struct source *source, struct pattern *pattern, struct error *err)
{
    if (source->kind == SOURCE_BLANK)
        adopt_rule(pieces, pattern);
    for (size_t i = 0; i < pieces->count; i++) {
        if (!resources->settings->run.quiet)
            warn_of_rule(&pieces->list[i], pattern->rule);
        TRY(place_piece(&pieces->list[i], resources, pattern, err));
        pattern->positioned = true;
    }
    return STATUS_OK;
}
