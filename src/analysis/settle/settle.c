/* A proof says that the pattern has settled by some generation. The first such generation is then
 * found by bisection, running again from a copy made on the way. */
#include "analysis/settle/settle.h"

#include "analysis/settle/proof.h"
#include "pattern/compare.h"

enum { PATIENCE = 1024 /* generations */ };

/* The pattern at one generation and, if the proof is a cycle, one period later. */
struct probe {
    struct trial now, later;
};

struct inquest {
    const struct pattern *start;
    struct engine_options options;
    struct ash *ash;
    struct proof proof;
    struct trial milestones[2];
    struct probe probe;
    struct probe base;        /* the latest that had not settled; without cells if there is none */
    struct settling settling; /* the earliest generation known to have settled */
};

static void probe_stop(struct probe *probe)
{
    trial_stop(&probe->now);
    trial_stop(&probe->later);
}

static enum status rerun(struct trial *trial, const struct pattern *from, int64_t generation,
                         const struct engine_options *options, struct error *err)
{
    TRY(trial_restart(trial, from, options, err));
    trial->options.last_generation = generation;
    return trial_advance(trial, generation - from->generation, err);
}

static const struct pattern *nearest_copy(const struct inquest *inquest, int64_t generation)
{
    const struct pattern *copies[] = {&inquest->milestones[0].pattern,
                                      &inquest->milestones[1].pattern, &inquest->base.now.pattern,
                                      &inquest->base.later.pattern};
    const struct pattern *nearest = inquest->start;
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        if (copies[i]->cells && copies[i]->generation <= generation &&
            copies[i]->generation > nearest->generation)
            nearest = copies[i];
    return nearest;
}

static enum status matches_proof(struct inquest *inquest, int64_t generation, bool *matches,
                                 struct error *err)
{
    struct probe *probe = &inquest->probe;
    const struct engine_options *options = &inquest->options;
    TRY(rerun(&probe->now, nearest_copy(inquest, generation), generation, options, err));
    if (inquest->proof.kind == PROOF_CYCLE) {
        const int64_t later = generation + inquest->proof.period;
        TRY(rerun(&probe->later, nearest_copy(inquest, later), later, options, err));
        return proof_compare(&probe->now, &probe->later, inquest->proof.displacement, matches, err);
    }
    struct cells *expected;
    TRY(ash_at(&expected, inquest->ash, generation, err));
    const enum status status =
        cells_equal(expected, probe->now.pattern.cells, matches, options->budget, err);
    cells_free(expected);
    return status;
}

/* The caller knows that a match here would last. */
static enum status try_generation(struct inquest *inquest, int64_t generation, bool *matches,
                                  struct error *err)
{
    struct probe *probe = &inquest->probe;
    TRY(matches_proof(inquest, generation, matches, err));
    if (*matches) {
        inquest->settling = (struct settling){true, generation, probe->now.population};
        return STATUS_OK;
    }
    TRY(trial_restart(&inquest->base.now, &probe->now.pattern, &inquest->options, err));
    if (!probe->later.pattern.cells)
        return STATUS_OK;
    return trial_restart(&inquest->base.later, &probe->later.pattern, &inquest->options, err);
}

/* The pattern had not settled at `unsettled`, and any later match would last. */
static enum status bisect(struct inquest *inquest, int64_t unsettled, struct error *err)
{
    while (inquest->settling.generation - unsettled > 1) {
        const int64_t middle = unsettled + (inquest->settling.generation - unsettled) / 2;
        bool matches;
        TRY(try_generation(inquest, middle, &matches, err));
        if (!matches)
            unsettled = middle;
    }
    return STATUS_OK;
}

/* A pattern that matches its ash goes on matching only while no bodies are near each other: a
 * passing glider may strike a spark that dies again. So go back one encounter at a time. */
static enum status find_first(struct inquest *inquest, struct error *err)
{
    const int64_t first = inquest->start->generation;
    if (inquest->proof.kind == PROOF_CYCLE)
        return bisect(inquest, first - 1, err);
    while (inquest->settling.generation > first) {
        const int64_t previous = inquest->settling.generation - 1;
        const int64_t encounter =
            ash_last_encounter(inquest->ash, (struct interval){first, previous});
        const int64_t clear = min64(encounter + 1, previous);
        bool matches;
        TRY(try_generation(inquest, clear, &matches, err));
        if (!matches)
            return bisect(inquest, clear, err);
    }
    return STATUS_OK;
}

static enum status investigate(struct inquest *inquest, int64_t limit, struct error *err)
{
    struct trial *trial = &inquest->probe.now;
    const struct pursuit pursuit = {
        .limit = limit, .patience = PATIENCE, .milestones = inquest->milestones};
    TRY(trial_restart(trial, inquest->start, &inquest->options, err));
    TRY(proof_seek(&inquest->proof, trial, inquest->ash, &pursuit, err));
    if (inquest->proof.kind == PROOF_NONE)
        return STATUS_OK;
    inquest->settling = (struct settling){true, inquest->proof.generation, trial->population};
    inquest->options.watch.chose = NULL;
    return find_first(inquest, err);
}

enum status settle_with_ash(struct settling *settling, struct ash *ash, const struct pattern *start,
                            int64_t limit, const struct engine_options *options, struct error *err)
{
    struct inquest inquest = {.start = start, .options = *options, .ash = ash};
    inquest.options.last_generation = 0; /* most patterns settle long before the limit */
    ash->final = false;
    const enum status status = investigate(&inquest, limit, err);
    *settling = status == STATUS_OK && inquest.settling.generation <= limit ? inquest.settling
                                                                            : (struct settling){0};
    trial_stop(&inquest.milestones[0]);
    trial_stop(&inquest.milestones[1]);
    probe_stop(&inquest.probe);
    probe_stop(&inquest.base);
    return status;
}

enum status settle(struct settling *settling, const struct pattern *start, int64_t limit,
                   const struct engine_options *options, struct error *err)
{
    struct ash ash;
    ash_init(&ash, start->rule, options);
    const enum status status = settle_with_ash(settling, &ash, start, limit, options, err);
    ash_release(&ash);
    return status;
}
