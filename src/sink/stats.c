#include "sink/stats.h"

#include "sink/turnover.h"

/* The work behind a column, which is done only if a chosen column needs it. */
enum measurement {
    MEASURE_NOTHING,
    MEASURE_POPULATION,
    MEASURE_BOUNDS,
    MEASURE_TURNOVER,
    MEASURES
};

static const struct {
    const char *name;
    enum measurement measurement;
} statistics[STATISTICS] = {
    [STAT_GENERATION] = {"generation", MEASURE_NOTHING},
    [STAT_POPULATION] = {"population", MEASURE_POPULATION},
    [STAT_X] = {"x", MEASURE_BOUNDS},
    [STAT_Y] = {"y", MEASURE_BOUNDS},
    [STAT_WIDTH] = {"width", MEASURE_BOUNDS},
    [STAT_HEIGHT] = {"height", MEASURE_BOUNDS},
    [STAT_BIRTHS] = {"births", MEASURE_TURNOVER},
    [STAT_DEATHS] = {"deaths", MEASURE_TURNOVER},
};

struct stats_sink {
    struct sink sink;
    struct stats_columns columns;
    bool measures[MEASURES];
    struct table table;
    struct turnover turnover;
};

const char *statistic_name(enum statistic statistic)
{
    return statistics[statistic].name;
}

static enum status begin(struct sink *sink, const struct pattern *start,
                         const struct job_plan *plan, struct sink_needs *needs, struct error *err)
{
    (void)plan;
    struct stats_sink *self = (struct stats_sink *)sink;
    if (!self->measures[MEASURE_TURNOVER])
        return STATUS_OK;
    needs->history = MAX_GENERATION;
    const enum status status = turnover_count(&self->turnover, start->cells, err);
    self->turnover.births = 0;
    if (status != STATUS_OK)
        turnover_release(&self->turnover);
    return status;
}

static enum status observe(struct sink *sink, const struct pattern *pattern, struct error *err)
{
    return turnover_count(&((struct stats_sink *)sink)->turnover, pattern->cells, err);
}

static enum status emit(struct sink *sink, const struct pattern *pattern, struct frame_id frame,
                        struct error *err)
{
    struct stats_sink *self = (struct stats_sink *)sink;
    uint128 population = 0;
    struct rect bounds = {0};
    if (self->measures[MEASURE_POPULATION])
        TRY(cells_population(pattern->cells, &population, err));
    if (self->measures[MEASURE_BOUNDS])
        TRY(cells_bounds(pattern->cells, &bounds, err));
    if (self->measures[MEASURE_TURNOVER])
        TRY(observe(sink, pattern, err));
    const int128 figures[STATISTICS] = {
        [STAT_GENERATION] = pattern->generation,
        [STAT_POPULATION] = (int128)population,
        [STAT_X] = bounds.left,
        [STAT_Y] = bounds.top,
        [STAT_WIDTH] = rect_width(bounds),
        [STAT_HEIGHT] = rect_height(bounds),
        [STAT_BIRTHS] = (int128)self->turnover.births,
        [STAT_DEATHS] = (int128)self->turnover.deaths,
    };
    self->turnover.births = self->turnover.deaths = 0;
    union value row[STATISTICS];
    for (size_t i = 0; i < self->columns.count; i++)
        row[i].number = figures[self->columns.list[i]];
    return table_write_row(&self->table, frame, row, err);
}

static enum status end(struct sink *sink, enum status status, struct error *err)
{
    (void)err;
    turnover_release(&((struct stats_sink *)sink)->turnover);
    return status;
}

static void free_sink(struct sink *sink)
{
    budget_free(sink);
}

enum status stats_sink_new(struct sink **out, const struct stats_columns *columns,
                           const struct table_options *options, struct budget *budget,
                           struct error *err)
{
    static const struct sink_ops ops = {
        .begin = begin, .observe = observe, .emit = emit, .end = end, .free = free_sink};
    *out = NULL;
    struct stats_sink *self = budget_alloc(budget, 1, sizeof *self, err);
    if (!self)
        return STATUS_LIMIT;
    self->sink.ops = &ops;
    self->columns = *columns;
    self->turnover.budget = budget;
    table_init(&self->table, options);
    for (size_t i = 0; i < columns->count; i++) {
        const enum statistic statistic = columns->list[i];
        self->measures[statistics[statistic].measurement] = true;
        table_add_column(&self->table, (struct column){statistic_name(statistic), COLUMN_NUMBER});
    }
    *out = &self->sink;
    return STATUS_OK;
}
