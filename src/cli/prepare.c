#include "cli/prepare.h"

#include <inttypes.h>

#include "analysis/objects/apgcode.h"
#include "analysis/rewind.h"
#include "base/clock.h"
#include "cli/terminal/message.h"
#include "format/marks.h"
#include "job/watch.h"
#include "pattern/state_counts.h"
#include "rule/long_range.h"
#include "rule/notation.h"

static enum status fits(const struct pattern *pattern, const struct grid *grid, bool *inside,
                        struct error *err)
{
    struct rect box;
    TRY(cells_bounds(pattern->cells, &box, err));
    *inside = rect_contains(grid_rect(grid), box);
    return STATUS_OK;
}

static enum status check_fits_own_grid(const struct pattern *pattern, struct error *err)
{
    bool inside;
    TRY(fits(pattern, &pattern->grid, &inside, err));
    if (inside)
        return STATUS_OK;
    return fail(err, STATUS_BAD_INPUT,
                "placing or editing leaves cells outside the %" PRId64 "x%" PRId64
                " grid; end with --center or --crop, or give a larger grid",
                pattern->grid.size.width, pattern->grid.size.height);
}

static bool asks_for_position(const struct settings *settings)
{
    for (size_t i = 0; i < settings->edits.count; i++)
        if (!settings->edits.list[i].rewinds && edit_positions(&settings->edits.list[i].geometric))
            return true;
    return settings->sources.placement_count > 0;
}

static enum status take_new_grid(struct cli_host *host, const struct source *source,
                                 struct pattern *pattern, struct error *err)
{
    const struct run_settings *run = &host->settings->run;
    bool position_kept = true;
    if (asks_for_position(host->settings))
        TRY(fits(pattern, &run->grid, &position_kept, err));
    TRY(pattern_set_grid(pattern, &run->grid, host->budget, err));
    if (!position_kept && !run->quiet)
        message(source->name, "warning: cells were put outside the grid, whose middle is 0,0, so "
                              "the pattern is centred instead");
    return STATUS_OK;
}

static enum status apply_rewind(struct pattern *pattern, int64_t generations, struct cli_host *host,
                                struct error *err)
{
    char text[NOTATION_SIZE];
    if (!rule_has_objects(pattern->rule))
        return fail(err, STATUS_USAGE,
                    "--rewind needs a two-state rule of range 1, which %.100s is not",
                    notation_text(pattern->rule, &(struct grid){0}, text));
    /* A grid from the command line is set after the edits, and the file's no longer applies. */
    if (host->settings->run.has_grid)
        pattern->grid = (struct grid){0};
    TRY(check_fits_own_grid(pattern, err));
    struct job_watch watch;
    struct engine_options options =
        job_watch_begin(&watch, &host->base, ACTIVITY_ANALYSIS, 0, generations,
                        seconds_now() + host->settings->run.time_limit);
    options.kind = ENGINE_AUTO; /* --engine is for the run, which may be far shorter */
    const enum status status = pattern_rewind(pattern, generations, &options, err);
    job_watch_end(&watch, watch.furthest);
    if (job_watch_timed_out(&watch, status))
        return fail(err, STATUS_LIMIT, "the time limit ended --rewind %" PRId64, generations);
    return status;
}

static enum status apply_edit(struct pattern *pattern, const struct edit *edit,
                              struct cli_host *host, struct error *err)
{
    return edit->rewinds ? apply_rewind(pattern, edit->generations, host, err)
                         : pattern_apply_edit(pattern, &edit->geometric, host->budget, err);
}

/* As the reader does under -r. The pattern has its new rule already. */
static enum status settle_marks(struct pattern *pattern, const struct source *source,
                                const struct settings *settings, struct error *err)
{
    struct state_counts counts;
    TRY(cells_count_states(pattern->cells, &counts, settings->budget, err));
    const bool has_boundary = counts.of[HISTORY_BOUNDARY_STATE] > 0;
    if (has_boundary && settings->run.history_rule)
        return marks_keep(pattern, settings->budget, err);
    if (has_boundary)
        return fail(err, STATUS_BAD_INPUT, MARKS_BOUNDARY_ERROR);
    if (!settings->run.quiet)
        message(source->name, "warning: " MARKS_WARNING);
    return marks_drop(&pattern->cells, settings->budget, err);
}

enum status replace_rule(struct pattern *pattern, const struct source *source,
                         const struct settings *settings, struct error *err)
{
    const struct rule *old = pattern->rule, *rule = &settings->run.rule;
    pattern->rule = rule;
    if (old->family == FAMILY_HISTORY && !marks_are_used(rule))
        return settle_marks(pattern, source, settings, err);
    return rule_states(old) > rule_states(rule)
               ? cells_check_states(pattern->cells, rule, settings->budget, err)
               : STATUS_OK;
}

enum status prepare_pattern(const struct placed_patterns *placed, struct cli_host *host,
                            const struct source *source, struct pattern *pattern, struct error *err)
{
    const struct settings *settings = host->settings;
    if (settings->run.rule_has_dash && !settings->run.quiet)
        message(source->name, "warning: " NOTATION_DASH_WARNING);
    TRY(placed_patterns_add(placed, host, source, pattern, err));
    if (settings->run.history_rule && pattern->rule->family != FAMILY_HISTORY &&
        !settings->run.quiet)
        message(
            source->name,
            "warning: a History rule runs as its plain rule, without markings; --marks keeps them");
    for (size_t i = 0; i < settings->edits.count; i++)
        TRY(apply_edit(pattern, &settings->edits.list[i], host, err));
    TRY(long_range_check_grid(pattern->rule,
                              settings->run.has_grid ? &settings->run.grid : &pattern->grid, err));
    if (settings->run.has_grid)
        return take_new_grid(host, source, pattern, err);
    const bool changed = placed->count > 0 || settings->edits.count > 0;
    return changed ? check_fits_own_grid(pattern, err) : STATUS_OK;
}
