/* proof.c shows that the pattern has settled by some generation. The first such generation is then
 * found by bisection, rerunning the pattern from snapshots. It has settled at a generation if it
 * matches the proof there and ever after: it equals the ash extrapolated backwards or, for a cycle,
 * itself one period later. */
#include "analysis/settle/settle.h"

#include "analysis/settle/proof.h"
#include "pattern/compare.h"

enum { THOROUGH_AFTER = 1024 /* generations */ };

/* A probe is the pattern at a generation that the bisection tests and, if the proof is a cycle, one
 * period later. */
struct settle_probe {
    struct lookahead now, later;
};

struct settle_search {
    const struct pattern *start;
    struct engine_options options;
    struct ash *ash;
    struct proof proof;
    struct lookahead snapshots[2];
    struct settle_probe probe;
    /* The latest probe that had not settled. Its cells are NULL until there is one. */
    struct settle_probe unsettled_probe;
    struct settling settling; /* the earliest generation known to have settled */
};

static void probe_release(struct settle_probe *probe)
{
    lookahead_release(&probe->now);
    lookahead_release(&probe->later);
}

static enum status rerun(struct lookahead *lookahead, const struct pattern *from,
                         int64_t generation, const struct engine_options *options,
                         struct error *err)
{
    TRY(lookahead_restart(lookahead, from, options, err));
    const int64_t generations = generation - from->generation;
    lookahead->options.last_generation = generation;
    if (!grid_has_edges(&from->grid))
        lookahead_change_engine(
            lookahead, proof_engine(from->rule, options->kind, generations, lookahead->population));
    return lookahead_advance(lookahead, generations, err);
}

static const struct pattern *nearest_snapshot(const struct settle_search *search,
                                              int64_t generation)
{
    const struct pattern *copies[] = {&search->snapshots[0].pattern, &search->snapshots[1].pattern,
                                      &search->unsettled_probe.now.pattern,
                                      &search->unsettled_probe.later.pattern};
    const struct pattern *nearest = search->start;
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        if (copies[i]->cells && copies[i]->generation <= generation &&
            copies[i]->generation > nearest->generation)
            nearest = copies[i];
    return nearest;
}

static enum status matches_proof(struct settle_search *search, int64_t generation, bool *matches,
                                 struct error *err)
{
    struct settle_probe *probe = &search->probe;
    const struct engine_options *options = &search->options;
    TRY(rerun(&probe->now, nearest_snapshot(search, generation), generation, options, err));
    if (search->proof.kind == PROOF_CYCLE) {
        const int64_t later = generation + search->proof.period;
        TRY(rerun(&probe->later, nearest_snapshot(search, later), later, options, err));
        return proof_compare(&probe->now, &probe->later, search->proof.displacement, matches, err);
    }
    struct cells *expected;
    TRY(ash_at(&expected, search->ash, generation, err));
    const enum status status =
        cells_equal(expected, probe->now.pattern.cells, matches, options->budget, err);
    cells_free(expected);
    return status;
}

/* Narrows the search by one probe. The caller must know that a match at this generation would hold
 * for all later ones. */
static enum status try_generation(struct settle_search *search, int64_t generation, bool *matches,
                                  struct error *err)
{
    struct settle_probe *probe = &search->probe;
    TRY(matches_proof(search, generation, matches, err));
    if (*matches) {
        search->settling = (struct settling){true, generation, probe->now.population};
        return STATUS_OK;
    }
    TRY(lookahead_restart(&search->unsettled_probe.now, &probe->now.pattern, &search->options,
                          err));
    if (!probe->later.pattern.cells)
        return STATUS_OK;
    return lookahead_restart(&search->unsettled_probe.later, &probe->later.pattern,
                             &search->options, err);
}

/* The pattern had not settled at `unsettled`. After that generation, once it matches the proof it
 * always does. */
static enum status bisect(struct settle_search *search, int64_t unsettled, struct error *err)
{
    while (search->settling.generation - unsettled > 1) {
        const int64_t middle = unsettled + (search->settling.generation - unsettled) / 2;
        bool matches;
        TRY(try_generation(search, middle, &matches, err));
        if (!matches)
            unsettled = middle;
    }
    return STATUS_OK;
}

/* A pattern that matches its ash is sure to go on matching only while no instances are near each
 * other: a passing glider may cause a spark that dies again. So bisection is valid only between
 * encounters, and the search goes back one encounter at a time. */
static enum status find_first(struct settle_search *search, struct error *err)
{
    const int64_t first = search->start->generation;
    if (search->proof.kind == PROOF_CYCLE)
        return bisect(search, first - 1, err);
    while (search->settling.generation > first) {
        const int64_t previous = search->settling.generation - 1;
        const int64_t encounter =
            ash_last_encounter(search->ash, (struct interval){first, previous});
        const int64_t clear = min64(encounter + 1, previous);
        bool matches;
        TRY(try_generation(search, clear, &matches, err));
        if (!matches)
            return bisect(search, clear, err);
    }
    return STATUS_OK;
}

static enum status prove_and_bisect(struct settle_search *search, struct settle_attempt attempt,
                                    struct error *err)
{
    struct lookahead *lookahead = &search->probe.now;
    const struct proof_options proof_options = {
        attempt.limit, attempt.max_population,
        attempt.thorough ? max64(attempt.thorough_after, THOROUGH_AFTER) : NEVER_THOROUGH,
        search->snapshots};
    TRY(lookahead_restart(lookahead, search->start, &search->options, err));
    TRY(proof_find(&search->proof, lookahead, search->ash, &proof_options, err));
    if (search->proof.kind == PROOF_NONE)
        return STATUS_OK;
    search->settling = (struct settling){true, search->proof.generation, lookahead->population};
    search->options.watch.chose = NULL;
    return find_first(search, err);
}

enum status settle_with_ash(struct settling *settling, struct ash *ash, const struct pattern *start,
                            struct settle_attempt attempt, const struct engine_options *options,
                            struct error *err)
{
    struct settle_search search = {.start = start, .options = *options, .ash = ash};
    search.options.last_generation = 0; /* most patterns settle long before the limit */
    ash->settled = false;
    const enum status status = prove_and_bisect(&search, attempt, err);
    *settling = status == STATUS_OK && search.settling.generation <= attempt.limit
                    ? search.settling
                    : (struct settling){0};
    lookahead_release(&search.snapshots[0]);
    lookahead_release(&search.snapshots[1]);
    probe_release(&search.probe);
    probe_release(&search.unsettled_probe);
    return status;
}

enum status settle_try(struct settling *settling, const struct pattern *start,
                       struct settle_attempt attempt, const struct engine_options *options,
                       struct error *err)
{
    struct ash ash;
    ash_init(&ash, start->rule, options);
    const enum status status = settle_with_ash(settling, &ash, start, attempt, options, err);
    ash_release(&ash);
    return status;
}

enum status settle(struct settling *settling, const struct pattern *start, int64_t limit,
                   const struct engine_options *options, struct error *err)
{
    return settle_try(settling, start, (struct settle_attempt){limit, .thorough = true}, options,
                      err);
}
