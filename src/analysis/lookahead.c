#include "analysis/lookahead.h"

void lookahead_adopt(struct lookahead *lookahead, const struct pattern *like, struct cells *cells,
                     const struct engine_options *options)
{
    *lookahead = (struct lookahead){.pattern = *like, .options = *options};
    lookahead->pattern.cells = cells;
    lookahead->pattern.own_rule = NULL;
    lookahead->pattern.comments = (struct comments){0};
}

enum status lookahead_restart(struct lookahead *lookahead, const struct pattern *pattern,
                              const struct engine_options *options, struct error *err)
{
    lookahead_release(lookahead);
    struct cells *cells;
    TRY(cells_copy(&cells, pattern->cells, options->budget, err));
    lookahead_adopt(lookahead, pattern, cells, options);
    return cells_population(cells, &lookahead->population, err);
}

enum status lookahead_advance(struct lookahead *lookahead, int64_t generations, struct error *err)
{
    struct pattern *pattern = &lookahead->pattern;
    if (!watch_lets_go_on(&lookahead->options.watch, pattern->generation))
        return STATUS_STOPPED;
    if (generations > MAX_GENERATION - pattern->generation)
        return fail(err, STATUS_LIMIT, "looking ahead would pass generation 2^62");
    if (!lookahead->engine)
        TRY(engine_new(&lookahead->engine, pattern, &lookahead->options, err));
    TRY(engine_advance(lookahead->engine, pattern->generation + generations, err));
    return cells_population(pattern->cells, &lookahead->population, err);
}

void lookahead_change_engine(struct lookahead *lookahead, enum engine_kind kind)
{
    if (kind == lookahead->options.kind)
        return;
    engine_free(lookahead->engine);
    lookahead->engine = NULL;
    lookahead->options.kind = kind;
}

void lookahead_release(struct lookahead *lookahead)
{
    engine_free(lookahead->engine);
    cells_free(lookahead->pattern.cells);
    lookahead->engine = NULL;
    lookahead->pattern.cells = NULL;
}
