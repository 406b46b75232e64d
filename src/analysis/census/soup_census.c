#include "analysis/census/soup_census.h"

#include "analysis/census/fast_soup.h"
#include "analysis/census/growth_census.h"
#include "analysis/census/soup_history.h"
#include "analysis/settle/proof.h"

void soup_census_init(struct soup_census *soups, const struct rule *rule, struct grid grid,
                      int64_t limit, const struct engine_options *options)
{
    *soups = (struct soup_census){.rule = rule,
                                  .grid = grid,
                                  .limit = limit,
                                  .max_population = SOUP_MAX_POPULATION,
                                  .options = *options};
    ash_init(&soups->ash, rule, &soups->options);
}

void soup_census_release(struct soup_census *soups)
{
    soup_history_free(soups->history);
    fast_soup_free(soups->fast);
    ash_release(&soups->ash);
}

/* An engine that the user has asked for is respected. */
enum status soup_census_try_fast_path(struct soup_census *soups, struct cells *cells, bool *settled,
                                      struct error *err)
{
    *settled = false;
    if (soups->options.kind != ENGINE_AUTO || grid_has_edges(&soups->grid) ||
        !rule_has_objects(soups->rule))
        return STATUS_OK;
    if (!soups->fast)
        TRY(fast_soup_new(&soups->fast, &soups->ash, err));
    return soups->fast
               ? fast_soup_settle(soups->fast, cells, soups->limit, soups->history, settled, err)
               : STATUS_OK;
}

static enum status count_soup(struct soup_census *soups, struct lookahead *lookahead,
                              struct census *census, struct error *err)
{
    bool settled;
    TRY(soup_census_try_fast_path(soups, lookahead->pattern.cells, &settled, err));
    if (settled)
        return census_of_ash(census, &soups->ash, err);
    const struct proof_options options = {soups->limit, soups->max_population, SOUP_THOROUGH_AFTER,
                                          NULL};
    struct proof proof;
    TRY(proof_find(&proof, lookahead, &soups->ash, &options, err));
    if (proof.kind == PROOF_NONE) {
        bool grows;
        TRY(census_of_growth(census, &soups->ash, lookahead, &grows, err));
        return grows ? STATUS_OK
                     : tally_add(census->tally, TALLY_UNSETTLED, 1, census->sample, err);
    }
    if (proof.kind == PROOF_ASH)
        return census_of_ash(census, &soups->ash, err);
    TRY(census_of_pattern(census, &soups->ash, &lookahead->pattern, err));
    if (census->leftovers == 0)
        return STATUS_OK;
    return tally_add(census->tally, TALLY_PERIODIC, census->leftovers, census->sample, err);
}

enum status soup_census_add(struct soup_census *soups, struct cells *cells, struct tally *tally,
                            const char *sample, struct error *err)
{
    struct lookahead lookahead;
    lookahead_adopt(&lookahead, &(struct pattern){.rule = soups->rule, .grid = soups->grid}, cells,
                    &soups->options);
    struct census census = {.tally = tally, .sample = sample};
    const enum status status = count_soup(soups, &lookahead, &census, err);
    lookahead_release(&lookahead);
    return status;
}
