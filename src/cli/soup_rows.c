#include "cli/soup_rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "analysis/lookahead.h"
#include "sink/stats.h"

static const struct job_plan plan = {.source = "soups"};

/* Begins the sink's job again from the soup itself, and shows it the generations before `last`. */
static enum status replay(struct soup_rows *rows, struct pattern start, int64_t last,
                          struct error *err)
{
    struct sink *sink = rows->sink;
    TRY(soup_new(&start.cells, &rows->search->kind, rows->seed, rows->options.budget, err));
    struct lookahead soup;
    lookahead_adopt(&soup, &start, start.cells, &rows->options);
    enum status status = sink->ops->begin(sink, &start, &plan, &(struct sink_needs){0}, err);
    while (status == STATUS_OK && soup.pattern.generation + 1 < last) {
        status = lookahead_advance(&soup, 1, err);
        if (status == STATUS_OK)
            status = sink->ops->observe(sink, &soup.pattern, err);
    }
    lookahead_release(&soup);
    return status;
}

static enum status write_row(void *context, int64_t number, struct soup_ending ending,
                             struct error *err)
{
    struct soup_rows *rows = context;
    const struct soup_search *search = rows->search;
    (void)snprintf(rows->seed, rows->seed_size, "%s%" PRId64, search->seed, number);
    rows->labels.index = rows->first_index + (uint64_t)(number - search->first);
    const struct frame_id frame = {plan.source, 0, ending.generation, &rows->labels};
    if (!ending.cells)
        return stats_sink_write_blank(rows->sink, frame, err);
    struct pattern pattern = {.rule = search->rule, .grid = search->grid};
    if (rows->needs_history)
        TRY(replay(rows, pattern, ending.generation, err));
    pattern.cells = ending.cells;
    pattern.generation = ending.generation;
    return rows->sink->ops->emit(rows->sink, &pattern, frame, err);
}

enum status soup_rows_begin(struct soup_rows *rows, struct soup_search *search, struct sink *sink,
                            const struct job_labels *labels, const struct engine_options *options,
                            struct error *err)
{
    *rows = (struct soup_rows){search,
                               sink,
                               *options,
                               *labels,
                               .first_index = labels->index * (uint64_t)search->count,
                               .seed_size = strlen(search->seed) + UINT128_TEXT_SIZE};
    rows->labels.seed = rows->seed = budget_alloc(options->budget, rows->seed_size, 1, err);
    if (!rows->seed)
        return STATUS_LIMIT;
    search->take_ending = write_row;
    search->context = rows;
    struct pattern sample = {.rule = search->rule, .grid = search->grid};
    TRY(soup_new(&sample.cells, &search->kind, search->seed, options->budget, err));
    struct sink_needs needs = {0};
    const enum status status = sink->ops->begin(sink, &sample, &plan, &needs, err);
    cells_free(sample.cells);
    rows->needs_history = needs.history > 0;
    return status;
}

void soup_rows_release(struct soup_rows *rows)
{
    if (rows->sink)
        (void)rows->sink->ops->end(rows->sink, STATUS_OK, &(struct error){0});
    budget_free(rows->seed);
}
