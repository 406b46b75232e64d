#include "cli/parameters.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/options/options.h"
#include "pattern/soup_symmetry.h"
#include "rule/notation.h"

static uint64_t seed_count(const struct sweep_settings *sweep)
{
    return (uint64_t)(sweep->last_seed - sweep->first_seed) + 1;
}

uint64_t sweep_size(const struct sweep_settings *sweep)
{
    return max_size(sweep->rules.count, 1) * max_size(sweep->density_count, 1) * seed_count(sweep);
}

static void move_to_next_rule(struct sweep_point *point, const struct sweep_settings *sweep)
{
    const uint64_t densities_left = max_size(sweep->density_count, 1) - point->density;
    *point = (struct sweep_point){
        .rule = point->rule + 1 < sweep->rules.count ? point->rule + 1 : 0,
        .index = point->index + densities_left * seed_count(sweep) - point->seed};
}

static void move_to_next_point(struct sweep_point *point, const struct sweep_settings *sweep)
{
    if (point->seed + 1 < seed_count(sweep))
        *point =
            (struct sweep_point){point->rule, point->density, point->seed + 1, point->index + 1};
    else if (point->density + 1 < sweep->density_count)
        *point = (struct sweep_point){point->rule, point->density + 1, 0, point->index + 1};
    else
        move_to_next_rule(point, sweep);
}

static enum status concatenate(char **out, const char *first, const char *second,
                               struct budget *budget, struct error *err)
{
    const size_t size = strlen(first) + strlen(second) + 1;
    *out = budget_alloc(budget, size, 1, err);
    if (!*out)
        return STATUS_LIMIT;
    snprintf(*out, size, "%s%s", first, second);
    return STATUS_OK;
}

static enum status set_rule(struct job_parameters *parameters, const struct rule_line *line,
                            struct error *err)
{
    const enum status status = settings_set_rule(&parameters->settings, line->text, err);
    if (status == STATUS_OK)
        return status;
    parameters->subject = parameters->settings.sweep.rules_name;
    err->location = (struct location){line->number, 0};
    return status == STATUS_USAGE ? STATUS_BAD_INPUT : status;
}

static enum status set_seed(struct job_parameters *parameters, const char *drawn_seed,
                            uint64_t position, struct error *err)
{
    struct settings *settings = &parameters->settings;
    const char *given = settings->sources.seed ? settings->sources.seed : "";
    char number[UINT128_TEXT_SIZE] = "";
    if (settings->sweep.has_seeds)
        uint128_text((uint64_t)settings->sweep.first_seed + position, number);
    else if (!drawn_seed)
        return STATUS_OK;
    TRY(concatenate(&parameters->seed, drawn_seed ? drawn_seed : given, number, settings->budget,
                    err));
    settings->sources.seed = parameters->seed;
    settings->sources.seed_is_drawn = drawn_seed != NULL;
    return STATUS_OK;
}

/* Names a job by its source and whatever the sweep varies: "random, density 0.1, seed 7". */
static void describe(struct job_parameters *parameters, const char *source, const char *rule)
{
    const struct sweep_settings *sweep = &parameters->settings.sweep;
    const bool by_density = sweep->density_count > 1;
    snprintf(parameters->description, sizeof parameters->description, "%.200s%s%.100s%s%s%s%.100s",
             source, rule ? ", rule " : "", rule ? rule : "", by_density ? ", density " : "",
             by_density ? parameters->density : "", sweep->has_seeds ? ", seed " : "",
             sweep->has_seeds ? parameters->seed : "");
    parameters->subject = parameters->description;
}

enum status parameters_take(struct job_parameters *out, const struct settings *settings,
                            const struct source *source, const char *drawn_seed,
                            struct sweep_point *point, struct error *err)
{
    const struct sweep_settings *sweep = &settings->sweep;
    const struct sweep_point here = *point;
    const struct rule_line *line = sweep->rules_argument ? &sweep->rules.lines[here.rule] : NULL;
    out->settings = *settings;
    out->settings.run.rule = rule_share(&settings->run.rule);
    out->subject = source->name;
    const enum status status = line ? set_rule(out, line, err) : STATUS_OK;
    if (status != STATUS_OK) {
        move_to_next_rule(point, sweep);
        return status;
    }
    move_to_next_point(point, sweep);
    TRY(set_seed(out, drawn_seed, here.seed, err));
    struct source_settings *sources = &out->settings.sources;
    if (sweep->density_count > 0)
        sources->density = sweep->densities[here.density];
    snprintf(out->density, sizeof out->density, "%.15g", sources->density);
    out->labels.index = here.index;
    if (source->kind == SOURCE_RANDOM) {
        out->labels.density = out->density;
        out->labels.seed = sources->seed;
    } else if (source->kind == SOURCE_SOUP) {
        out->labels.seed = source->text;
        out->labels.symmetry = soup_symmetry_name(sources->symmetry);
    }
    if (sweep_is_asked_for(sweep))
        describe(out, source->name, line ? line->text : NULL);
    return STATUS_OK;
}

enum status parameters_label(struct job_parameters *parameters, const struct pattern *pattern,
                             struct error *err)
{
    const struct settings *settings = &parameters->settings;
    pattern_name(pattern, parameters->name);
    parameters->labels.name = *parameters->name ? parameters->name : NULL;
    if (settings->report.kind == REPORT_NONE)
        return STATUS_OK;
    /* notation_text abridges a long rule, which could give two rules one label. */
    const struct rule *rule = pattern->rule;
    const struct grid plane = {0};
    char text[NOTATION_SIZE], with_grid[NOTATION_SIZE] = "";
    if (!settings->run.grid_is_option)
        notation_text(&life_rule, &pattern->grid, with_grid);
    TRY(concatenate(&parameters->rule,
                    rule->data ? rule->data->text : notation_text(rule, &plane, text),
                    with_grid + strcspn(with_grid, ":"), settings->budget, err));
    parameters->labels.rule = parameters->rule;
    return STATUS_OK;
}

void parameters_release(struct job_parameters *parameters)
{
    rule_release(&parameters->settings.run.rule);
    budget_free(parameters->seed);
    budget_free(parameters->rule);
}
