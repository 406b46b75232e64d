#include "analysis/census/soup_ending.h"

#include "analysis/lookahead.h"
#include "analysis/settle/settle.h"
#include "pattern/copy.h"

static enum status find_ending(struct soup_ending *ending, struct soup_census *soups,
                               struct lookahead *soup, struct error *err)
{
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
