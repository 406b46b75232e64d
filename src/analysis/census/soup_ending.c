/* On the fast path the soup runs only once. Its log is then undone to the last advance at which its
 * population differed from that of its ash, extrapolated backwards. It had not settled then, and
 * nearly always does within a few generations, so a scan forward from there finds the answer. */
#include "analysis/census/soup_ending.h"

#include "analysis/census/soup_history.h"
#include "analysis/lookahead.h"
#include "analysis/settle/settle.h"
#include "pattern/compare.h"
#include "pattern/copy.h"

enum { LONG_STRIDE = 32 /* generations */ };

static int64_t ash_population(const struct ash *ash, int64_t generation)
{
    size_t population = 0;
    for (size_t i = 0; i < ash->count; i++) {
        const struct instance *each = &ash->instances[i];
        population += each->type->motion.period == 1
                          ? each->type->population
                          : instance_at(*each, generation - ash->cache.generation).count;
    }
    return (int64_t)population;
}

/* Moves `soup`, which is at generation 0, to the last logged one that cannot match the ash. */
static enum status go_to_last_mismatch(struct lookahead *soup, struct soup_census *soups,
                                       struct error *err)
{
    int64_t generation = soup_history_generation(soups->history);
    int64_t population = ash_population(&soups->ash, generation);
    while (generation > 0 && population == ash_population(&soups->ash, generation)) {
        population += soup_history_undo(soups->history);
        generation = soup_history_generation(soups->history);
    }
    if (generation == 0)
        return cells_population(soup->pattern.cells, &soup->population, err);
    cells_free(soup->pattern.cells);
    soup->pattern.generation = generation;
    soup->population = (uint128)population;
    return soup_history_cells(&soup->pattern.cells, soups->history, err);
}

/* Leaves in `ending` the first generation of the present run of matches, or no cells. */
static enum status compare_with_ash(struct soup_ending *ending, const struct lookahead *soup,
                                    struct ash *ash, struct error *err)
{
    struct soup_ending now = {.generation = soup->pattern.generation};
    bool matches = false;
    enum status status = STATUS_OK;
    if (soup->population == (uint128)ash_population(ash, now.generation)) {
        TRY(ash_at(&now.cells, ash, now.generation, err));
        status = cells_equal(now.cells, soup->pattern.cells, &matches, soup->options.budget, err);
    }
    if (matches && !ending->cells) {
        *ending = now;
        return status;
    }
    cells_free(now.cells);
    if (!matches) {
        cells_free(ending->cells);
        ending->cells = NULL;
    }
    return status;
}

static bool is_free_of_encounters(const struct ash *ash, int64_t first, int64_t end)
{
    return first >= end || ash_last_encounter(ash, (struct interval){first, end - 1}) < first;
}

/* A match is sure to last only while no instances are near each other (see settle/settle.c). */
static enum status scan_forward(struct soup_ending *ending, struct lookahead *soup, struct ash *ash,
                                struct error *err)
{
    lookahead_change_engine(soup, ENGINE_TILES);
    for (;;) {
        const int64_t now = soup->pattern.generation;
        TRY(compare_with_ash(ending, soup, ash, err));
        if (ending->cells && is_free_of_encounters(ash, now, ash->cache.generation))
            return STATUS_OK;
        const bool can_skip = ending->cells && is_free_of_encounters(ash, now, now + LONG_STRIDE);
        TRY(lookahead_advance(soup, can_skip ? LONG_STRIDE : 1, err));
    }
}

static enum status find_ending(struct soup_ending *ending, struct soup_census *soups,
                               struct lookahead *soup, struct error *err)
{
    if (!soups->history)
        TRY(soup_history_new(&soups->history, soups->options.budget, err));
    soup_history_clear(soups->history);
    bool settled;
    TRY(soup_census_try_fast_path(soups, soup->pattern.cells, &settled, err));
    if (settled && soup_history_generation(soups->history) > 0) {
        /* The fast path leaves out what only extrapolation needs. */
        struct ash *ash = &soups->ash;
        ash->cache.generation = soup_history_generation(soups->history);
        TRY(box_tree_build(&ash->tree, ash->instances, ash->count, soups->options.budget, err));
        TRY(go_to_last_mismatch(soup, soups, err));
        return scan_forward(ending, soup, ash, err);
    }
    const struct settle_attempt attempt = {soups->limit, soups->max_population, true,
                                           SOUP_THOROUGH_AFTER};
    struct settling settling;
    TRY(settle_with_ash(&settling, &soups->ash, &soup->pattern, attempt, &soups->options, err));
    if (!settling.settled)
        return STATUS_OK;
    ending->generation = settling.generation;
    if (soups->ash.settled)
        return ash_at(&ending->cells, &soups->ash, settling.generation, err);
    TRY(lookahead_advance(soup, settling.generation, err));
    return cells_copy(&ending->cells, soup->pattern.cells, soups->options.budget, err);
}

enum status soup_ending_find(struct soup_ending *ending, struct soup_census *soups,
                             struct cells *cells, struct error *err)
{
    *ending = (struct soup_ending){0};
    struct lookahead soup;
    lookahead_adopt(&soup, &(struct pattern){.rule = soups->rule, .grid = soups->grid}, cells,
                    &soups->options);
    const enum status status = find_ending(ending, soups, &soup, err);
    lookahead_release(&soup);
    return status;
}
