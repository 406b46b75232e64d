#include "sink/stats.h"

#include <inttypes.h>
#include <stdio.h>

#include "pattern/canonical_digest.h"
#include "pattern/state_counts.h"
#include "report/chart.h"
#include "sink/changes.h"

/* What must be computed for a column. Each is computed only if a chosen column needs it. */
enum measurement {
    MEASURE_NOTHING,
    MEASURE_POPULATION,
    MEASURE_BOUNDS,
    MEASURE_CHANGES,
    MEASURE_LIVE,
    MEASURE_STATES,
    MEASURE_CANONICAL_DIGEST,
    MEASURES,
};

enum { COLUMN_WIDTH = 8, DIGEST_DIGITS = 16 };

_Static_assert((int)STATISTICS <= MAX_CHOSEN_COLUMNS, "all columns can be chosen");

static const struct {
    const char *name, *quantity; /* the quantity labels a chart's axis */
    enum measurement measurement;
} statistics[STATISTICS] = {
    [STAT_GENERATION] = {"generation", NULL, MEASURE_NOTHING},
    [STAT_POPULATION] = {"population", "live cells", MEASURE_POPULATION},
    [STAT_X] = {"x", "top left corner", MEASURE_BOUNDS},
    [STAT_Y] = {"y", "top left corner", MEASURE_BOUNDS},
    [STAT_WIDTH] = {"width", "size in cells", MEASURE_BOUNDS},
    [STAT_HEIGHT] = {"height", "size in cells", MEASURE_BOUNDS},
    [STAT_BIRTHS] = {"births", "changes since the sample before", MEASURE_CHANGES},
    [STAT_DEATHS] = {"deaths", "changes since the sample before", MEASURE_CHANGES},
    [STAT_LIVE] = {"live", "live cells", MEASURE_LIVE},
    [STAT_FILL] = {"fill", "share of the grid that is alive", MEASURE_LIVE},
    [STAT_STATES] = {"states", "cells in each state", MEASURE_STATES},
    [STAT_DIGEST] = {"digest", NULL, MEASURE_CANONICAL_DIGEST},
};

struct stats_sink {
    struct sink sink;
    struct chosen_columns columns;
    bool measures[MEASURES];
    struct table table;
    struct change_counter changes;
    unsigned states; /* of the rule for which the table has its columns; 0 before the first job */
    char state_names[MAX_STATES][sizeof "state255"];
    struct state_counts counts;
};

const char *statistic_name(enum statistic statistic)
{
    return statistics[statistic].name;
}

/* A chart draws only as many states as it has colours. */
static void add_state_columns(struct stats_sink *self)
{
    for (unsigned state = 1; state < self->states; state++) {
        char *name = self->state_names[state];
        (void)snprintf(name, sizeof self->state_names[state], "state%u", (uint8_t)state);
        const char *quantity = state <= CHART_COLORS ? statistics[STAT_STATES].quantity : NULL;
        table_add_column(&self->table,
                         (struct column){name, COLUMN_NUMBER, quantity, COLUMN_WIDTH});
    }
}

/* Columns that can stay do so, since an aligned table has fitted their widths to its header. */
static void set_columns(struct stats_sink *self, unsigned states)
{
    if (self->states == states || (self->states != 0 && !self->measures[MEASURE_STATES]))
        return;
    self->states = states;
    table_clear_columns(&self->table);
    for (size_t i = 0; i < self->columns.count; i++) {
        const enum statistic statistic = (enum statistic)self->columns.list[i];
        if (statistic == STAT_STATES)
            add_state_columns(self);
        else if (statistic == STAT_DIGEST)
            table_add_column(&self->table, (struct column){statistic_name(statistic), COLUMN_TEXT,
                                                           NULL, DIGEST_DIGITS});
        else
            table_add_column(&self->table,
                             (struct column){statistic_name(statistic), COLUMN_NUMBER,
                                             statistics[statistic].quantity, COLUMN_WIDTH});
    }
}

static enum status begin(struct sink *sink, const struct pattern *start,
                         const struct job_plan *plan, struct sink_needs *needs, struct error *err)
{
    struct stats_sink *self = (struct stats_sink *)sink;
    if (self->measures[MEASURE_LIVE] && !grid_is_finite(&start->grid))
        return fail(err, STATUS_USAGE,
                    "live and fill need a finite grid, as with --torus 64x64; "
                    "the population needs none");
    set_columns(self, rule_states(start->rule));
    table_begin_job(&self->table, start, plan->source);
    if (!self->measures[MEASURE_CHANGES])
        return STATUS_OK;
    needs->history = MAX_GENERATION; /* births and deaths are counted in every generation */
    const enum status status = changes_count(&self->changes, start->cells, err);
    self->changes.births = (uint128)plan->state.births;
    self->changes.deaths = (uint128)plan->state.deaths;
    if (status != STATUS_OK)
        changes_release(&self->changes);
    return status;
}

static enum status observe(struct sink *sink, const struct pattern *pattern, struct error *err)
{
    return changes_count(&((struct stats_sink *)sink)->changes, pattern->cells, err);
}

static uint128 grid_area(const struct grid *grid)
{
    return (uint128)grid->size.width * (uint128)grid->size.height;
}

static enum status count_live(struct stats_sink *self, const struct pattern *pattern, uint128 *live,
                              struct error *err)
{
    const struct rule *rule = pattern->rule;
    if (rule_states(rule) == 2) {
        TRY(cells_population(pattern->cells, live, err));
        if (rule_background_is_live(rule, pattern->generation))
            *live = grid_area(&pattern->grid) - *live;
        return STATUS_OK;
    }
    TRY(cells_count_states(pattern->cells, &self->counts, self->table.options.budget, err));
    *live = 0;
    for (unsigned state = 1; state < rule_states(rule); state++)
        *live += rule_state_is_live(rule, state) ? self->counts.of[state] : 0;
    return STATUS_OK;
}

static enum status spell_digest(struct cells *cells, char text[DIGEST_DIGITS + 1],
                                struct budget *budget, struct error *err)
{
    uint64_t digest;
    TRY(cells_canonical_digest(cells, &digest, budget, err));
    (void)snprintf(text, DIGEST_DIGITS + 1, "%016" PRIx64, digest);
    return STATUS_OK;
}

static enum status emit(struct sink *sink, const struct pattern *pattern, struct frame_id frame,
                        struct error *err)
{
    struct stats_sink *self = (struct stats_sink *)sink;
    uint128 population = 0, live = 0;
    struct rect bounds = {0};
    if (self->measures[MEASURE_BOUNDS])
        TRY(cells_bounds(pattern->cells, &bounds, err));
    if (self->measures[MEASURE_POPULATION])
        TRY(cells_population(pattern->cells, &population, err));
    if (self->measures[MEASURE_CHANGES])
        TRY(observe(sink, pattern, err));
    if (self->measures[MEASURE_LIVE])
        TRY(count_live(self, pattern, &live, err));
    if (self->measures[MEASURE_STATES])
        TRY(cells_count_states(pattern->cells, &self->counts, self->table.options.budget, err));
    char digest[DIGEST_DIGITS + 1];
    if (self->measures[MEASURE_CANONICAL_DIGEST])
        TRY(spell_digest(pattern->cells, digest, self->table.options.budget, err));
    const int128 figures[STATISTICS] = {
        [STAT_GENERATION] = pattern->generation,
        [STAT_POPULATION] = (int128)population,
        [STAT_X] = bounds.left,
        [STAT_Y] = bounds.top,
        [STAT_WIDTH] = rect_width(bounds),
        [STAT_HEIGHT] = rect_height(bounds),
        [STAT_BIRTHS] = (int128)self->changes.births,
        [STAT_DEATHS] = (int128)self->changes.deaths,
        [STAT_LIVE] = (int128)live,
    };
    struct value row[TABLE_MAX_COLUMNS], *next = row;
    for (size_t i = 0; i < self->columns.count; i++) {
        const enum statistic statistic = (enum statistic)self->columns.list[i];
        if (statistic == STAT_FILL)
            *next++ = (struct value){.is_fraction = true,
                                     .fraction = (double)live / (double)grid_area(&pattern->grid)};
        else if (statistic == STAT_DIGEST)
            *next++ = (struct value){.text = digest};
        else if (statistic != STAT_STATES)
            *next++ = (struct value){.number = figures[statistic]};
        for (unsigned state = 1; statistic == STAT_STATES && state < self->states; state++)
            *next++ = (struct value){.number = (int128)self->counts.of[state]};
    }
    TRY(table_write_row(&self->table, frame, row, err));
    self->changes.births = self->changes.deaths = 0;
    return STATUS_OK;
}

/* Counts the changes up to this generation, for a checkpoint. It is harmless if observe or emit
 * then sees the same generation, because nothing has changed in between. */
static enum status suspend(struct sink *sink, const struct pattern *pattern,
                           struct sink_state *state, struct error *err)
{
    const struct stats_sink *self = (struct stats_sink *)sink;
    if (self->measures[MEASURE_CHANGES])
        TRY(observe(sink, pattern, err));
    state->births = (int64_t)self->changes.births;
    state->deaths = (int64_t)self->changes.deaths;
    return STATUS_OK;
}

static enum status end(struct sink *sink, enum status status, struct error *err)
{
    struct stats_sink *self = (struct stats_sink *)sink;
    changes_release(&self->changes);
    return table_end_job(&self->table, status, err);
}

enum status stats_sink_write_blank(struct sink *sink, struct frame_id frame, struct error *err)
{
    struct value row[TABLE_MAX_COLUMNS];
    for (size_t i = 0; i < COUNT_OF(row); i++)
        row[i] = (struct value){.missing = true};
    return table_write_row(&((struct stats_sink *)sink)->table, frame, row, err);
}

enum status stats_sink_write_header(struct sink *sink, struct frame_id frame, struct error *err)
{
    return table_write_row(&((struct stats_sink *)sink)->table, frame, NULL, err);
}

enum status stats_sink_new(struct sink **out, const struct chosen_columns *columns,
                           const struct table_options *options, struct error *err)
{
    static const struct sink_ops ops = {
        .begin = begin, .observe = observe, .emit = emit, .suspend = suspend, .end = end};
    struct stats_sink *self = budget_alloc(options->budget, 1, sizeof *self, err);
    *out = (struct sink *)self;
    if (!self)
        return STATUS_LIMIT;
    self->sink.ops = &ops;
    self->columns = *columns;
    self->changes.before.budget = self->changes.now.budget = options->budget;
    table_init(&self->table, options);
    for (size_t i = 0; i < columns->count; i++)
        self->measures[statistics[columns->list[i]].measurement] = true;
    return STATUS_OK;
}
