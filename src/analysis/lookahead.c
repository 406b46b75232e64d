#include "analysis/lookahead.h"

void trial_adopt(struct trial *trial, const struct pattern *like, struct cells *cells,
                 const struct engine_options *options)
{
    *trial = (struct trial){.pattern = *like, .options = *options};
    trial->pattern.cells = cells;
    trial->pattern.own_rule = NULL;
    trial->pattern.comments = (struct comments){0};
}

enum status trial_restart(struct trial *trial, const struct pattern *pattern,
                          const struct engine_options *options, struct error *err)
{
    trial_stop(trial);
    struct cells *cells;
    TRY(cells_copy(&cells, pattern->cells, options->budget, err));
    trial_adopt(trial, pattern, cells, options);
    return cells_population(cells, &trial->population, err);
}

enum status trial_advance(struct trial *trial, int64_t generations, struct error *err)
{
    struct pattern *pattern = &trial->pattern;
    if (!watch_lets_go_on(&trial->options.watch, pattern->generation))
        return STATUS_STOPPED;
    if (generations > MAX_GENERATION - pattern->generation)
        return fail(err, STATUS_LIMIT, "looking ahead would pass generation 2^62");
    if (!trial->engine)
        TRY(engine_new(&trial->engine, pattern, &trial->options, err));
    TRY(engine_advance(trial->engine, pattern->generation + generations, err));
    return cells_population(pattern->cells, &trial->population, err);
}

void trial_change_engine(struct trial *trial, enum engine_kind kind)
{
    if (kind == trial->options.kind)
        return;
    engine_free(trial->engine);
    trial->engine = NULL;
    trial->options.kind = kind;
}

void trial_stop(struct trial *trial)
{
    engine_free(trial->engine);
    cells_free(trial->pattern.cells);
    trial->engine = NULL;
    trial->pattern.cells = NULL;
}
