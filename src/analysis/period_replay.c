#include "analysis/period_replay.h"

enum status replay_to(struct replay *replay, int64_t age, struct error *err)
{
    if (!replay->engine) {
        replay->pattern = *replay->start;
        TRY(cells_copy(&replay->pattern.cells, replay->start->cells, replay->options->budget, err));
        TRY(engine_new(&replay->engine, &replay->pattern, replay->options, err));
    }
    /* An engine asks the watch only in the course of a long advance. */
    const struct engine_watch *watch = &replay->options->watch;
    if (watch->keep_going && !watch->keep_going(watch->context, replay->pattern.generation))
        return STATUS_STOPPED;
    return engine_advance(replay->engine, replay->start->generation + age, err);
}

void replay_release(struct replay *replay)
{
    engine_free(replay->engine);
    cells_free(replay->pattern.cells);
}
