#include "cli/options/options.h"

#include <stdio.h>
#include <string.h>

#include "cli/options/values.h"
#include "cli/system/machine.h"
#include "rule/notation.h"

static enum status take_goal(struct run_settings *run, enum goal goal, const char *value,
                             struct error *err)
{
    if (run->goal != GOAL_NONE && run->goal != goal)
        return fail(err, STATUS_USAGE, "give either -n or --to, not both");
    run->goal = goal;
    return parse_count(&run->generations, value, 0, MAX_GENERATION, err);
}

static enum status take_generations(struct settings *settings, const char *value, struct error *err)
{
    return take_goal(&settings->run, GOAL_RELATIVE, value, err);
}

static enum status take_to(struct settings *settings, const char *value, struct error *err)
{
    return take_goal(&settings->run, GOAL_ABSOLUTE, value, err);
}

static enum status take_every(struct settings *settings, const char *value, struct error *err)
{
    return parse_count(&settings->run.every, value, 1, MAX_GENERATION, err);
}

static enum status set_grid(struct run_settings *run, struct grid grid, struct error *err)
{
    if (run->has_grid)
        return fail(
            err, STATUS_USAGE,
            "the grid is given twice; keep one of --torus, --bounded and the rule's suffix");
    run->has_grid = true;
    run->grid = grid;
    return STATUS_OK;
}

/* For a value that is no notation, as `err` says. The file is loaded once all options are known. */
static enum status take_rule_file(struct run_settings *run, const char *value, struct error *err)
{
    if (*value == '-' || *value == '=')
        return STATUS_BAD_INPUT;
    /* Any name can stand in for a path, of which only the grid is parsed here. */
    const struct span path = rule_path_in(value);
    char text[NOTATION_SIZE + 1];
    snprintf(text, sizeof text, "%s%s", span_length(path) > 0 ? "file" : "", path.end);
    TRY(rule_name_parse(&run->rule_name, span_of(text), err, err));
    run->has_rule = true;
    run->rule_has_dash = run->history_rule = false;
    run->rule_file = value;
    return run->rule_name.has_grid ? set_grid(run, run->rule_name.grid, err) : STATUS_OK;
}

static enum status load_rule_file(struct settings *settings, struct error *err)
{
    struct run_settings *run = &settings->run;
    const struct span path = rule_path_in(run->rule_file);
    const char *beside = settings->sources.count > 0 ? source_path(settings->sources.list) : NULL;
    rule_release(&run->rule);
    if (span_length(path) > 0)
        return rule_load_path(&run->rule, path, settings->budget, err);
    struct error cause;
    const enum status status =
        rule_search_find(run->rule_search, &run->rule_name, beside, &run->rule, &cause);
    if (status == STATUS_OK)
        return status;
    return fail(err, status, "%s%.80s: %s", settings->sweep.rules_argument ? "" : "-r ",
                run->rule_file, cause.message);
}

static enum status take_rule(struct settings *settings, const char *value, struct error *err)
{
    struct notation notation;
    const bool is_long_range = notation_is_long_range(span_of(value));
    const enum status status =
        is_long_range ? notation_parse_long_range(&notation, span_of(value), settings->budget, err)
                      : notation_parse(&notation, value, err);
    if (status == STATUS_BAD_INPUT && !is_long_range)
        return take_rule_file(&settings->run, value, err);
    TRY(status);
    rule_release(&settings->run.rule);
    settings->run.rule_file = NULL;
    settings->run.has_rule = true;
    settings->run.rule = notation.rule;
    settings->run.rule_has_dash = notation.has_dash;
    settings->run.history_rule = notation.history;
    return notation.has_grid ? set_grid(&settings->run, notation.grid, err) : STATUS_OK;
}

static enum status complete_rule(struct settings *settings, struct error *err)
{
    struct run_settings *run = &settings->run;
    if (run->marks && run->history_rule)
        return notation_add_marks(&run->rule, FAMILY_HISTORY, err);
    return run->rule_file ? load_rule_file(settings, err) : STATUS_OK;
}

enum status settings_set_rule(struct settings *settings, const char *text, struct error *err)
{
    TRY(take_rule(settings, text, err));
    return complete_rule(settings, err);
}

static enum status take_grid(struct run_settings *run, enum topology topology, const char *value,
                             struct error *err)
{
    struct grid grid = {.topology = topology};
    TRY(parse_size(&grid.size, value, MAX_GRID_SIDE, err));
    run->grid_is_option = true;
    return set_grid(run, grid, err);
}

static enum status take_torus(struct settings *settings, const char *value, struct error *err)
{
    return take_grid(&settings->run, TOPOLOGY_TORUS, value, err);
}

static enum status take_bounded(struct settings *settings, const char *value, struct error *err)
{
    return take_grid(&settings->run, TOPOLOGY_PLANE, value, err);
}

static enum status take_threads(struct settings *settings, const char *value, struct error *err)
{
    int64_t threads;
    TRY(parse_count(&threads, value, 1, MAX_POOL_THREADS, err));
    settings->run.threads = (size_t)threads;
    return STATUS_OK;
}

static const char *engine_choice(size_t index)
{
    return index < ENGINE_KINDS ? engine_name((enum engine_kind)index) : NULL;
}

static enum status take_engine(struct settings *settings, const char *value, struct error *err)
{
    size_t choice;
    TRY(parse_choice(&choice, value, engine_choice, err));
    settings->run.engine = (enum engine_kind)choice;
    return STATUS_OK;
}

static const char *kernel_choice(size_t index)
{
    if (index == 0)
        return "auto";
    const struct kernel *kernel = kernel_available(index - 1);
    return kernel ? kernel_name(kernel) : NULL;
}

static enum status take_kernel(struct settings *settings, const char *value, struct error *err)
{
    size_t choice;
    TRY(parse_choice(&choice, value, kernel_choice, err));
    settings->run.kernel = choice == 0 ? NULL : kernel_available(choice - 1);
    return STATUS_OK;
}

static enum status take_max_memory(struct settings *settings, const char *value, struct error *err)
{
    return parse_bytes(&settings->run.max_memory, value, err);
}

static enum status complete(struct settings *settings, struct error *err)
{
    struct run_settings *run = &settings->run;
    if (run->every == 0 && settings->output.name.by_frame)
        run->every = 1;
    if (run->until_stable && run->goal == GOAL_NONE) {
        run->goal = GOAL_RELATIVE;
        run->generations = DEFAULT_LIMIT;
    }
    if (run->threads == 0)
        run->threads = min_size(machine_cpus(), MAX_POOL_THREADS);
    /* Thread stacks count in full against an address space limit, so use at most a quarter of that
     * limit for them. */
    run->threads = min_size(run->threads, 1 + machine_address_space() / 4 / POOL_STACK_SIZE);
    if (!run->kernel)
        run->kernel = kernel_available(0);
    /* A growing array is briefly mapped at both its old and its new address, so only a third of an
     * address space limit can safely be used. */
    if (run->max_memory == 0)
        run->max_memory = min_size(machine_memory() / 2, machine_address_space() / 3);
    TRY(rule_search_new(&run->rule_search, run->rule_path, settings->budget, err));
    if (run->rule_file)
        settings->budget->limit = run->max_memory;
    return complete_rule(settings, err);
}

static const struct flag flags[] = {
    {'n', "generations", "N", "advance N generations: 1000, 1e9, 2^40 (default 0)",
     .take = take_generations, .is_common = true},
    {0, "to", "GEN", "advance to the absolute generation GEN", .take = take_to},
    {'e', "every", "K", "write the start, every Kth generation and the last", .take = take_every,
     .is_common = true},
    {'s', "until-stable", NULL, "stop once it has settled; -n is the limit (1e6)",
     SETS_TRUE(run.until_stable), .is_common = true},
    {'r', "rule", "RULE", "replace the file's rule: B36/S23, B3/S23:T64,64", .take = take_rule,
     .is_common = true},
    {0, "rule-path", "DIRS", "folders with rule files, separated by colons",
     SETS_TEXT(run.rule_path)},
    {0, "marks", NULL, "keep the states of a rule such as LifeHistory", SETS_TRUE(run.marks)},
    {0, "torus", "WxH", "run on a grid whose edges wrap", .take = take_torus, .is_common = true},
    {0, "bounded", "WxH", "run on a grid whose edges are dead", .take = take_bounded},
    {'j', "threads", "N", "use at most N threads (default: one for each CPU)",
     .take = take_threads},
    {0, "engine", "NAME", "auto (default), tiles, dense, hash or stream", .take = take_engine},
    {0, "kernel", "NAME", "auto (default), or one that --version lists", .take = take_kernel},
    {0, "max-memory", "SIZE", "such as 512M (default: half of the machine's)",
     .take = take_max_memory},
};

const struct flag_group run_flags = {"running", "Running", flags, COUNT_OF(flags), complete};
