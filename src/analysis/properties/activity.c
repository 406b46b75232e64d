/* The properties that count cells over a period. Phases are combined block by block as they come,
 * so memory does not depend on the period. */
#include "analysis/properties/properties_private.h"

#include "analysis/lookahead.h"
#include "pattern/blocks.h"
#include "pattern/edit.h"

static enum status toggle_block(void *blocks, struct point corner, const struct block *block,
                                struct error *err)
{
    struct block *target;
    TRY(blocks_find_or_add(blocks, corner, &target, err));
    for (int y = 0; y < BLOCK_SIDE; y++)
        target->rows[y] ^= block->rows[y];
    return STATUS_OK;
}

enum status find_differences(struct cells **out, struct cells *a, struct cells *b,
                             struct budget *budget, struct error *err)
{
    if (cells_have_states(a) || cells_have_states(b)) {
        TRY(cells_copy(out, a, budget, err));
        return cells_toggle(out, b, budget, err);
    }
    TRY(blocks_copy(out, a, WHOLE_PLANE, (struct point){0, 0}, budget, err));
    return cells_visit_occupied(b, WHOLE_PLANE, toggle_block, cells_blocks(*out), err);
}

static enum status add_to(struct blocks *set, struct cells *cells, struct error *err)
{
    return blocks_add_cells(set, cells, WHOLE_PLANE, (struct point){0, 0}, err);
}

enum status find_union_of_phases(struct cells **out, const struct subject *subject,
                                 struct error *err)
{
    struct blocks *all;
    struct lookahead run = {0};
    enum status status = blocks_new(&all, subject->options.budget, err);
    if (status == STATUS_OK)
        status = lookahead_restart(&run, subject->start, &subject->options, err);
    for (int64_t age = 0; age < subject->verdict->motion.period && status == STATUS_OK; age++) {
        status = add_to(all, run.pattern.cells, err);
        if (status == STATUS_OK)
            status = lookahead_advance(&run, 1, err);
    }
    lookahead_release(&run);
    return cells_hand_over(out, blocks_cells(all), status);
}

/* Compares each phase with the one `lead` generations later. */
struct comparison {
    const struct subject *subject;
    struct lookahead early, late;
    struct cells *differences; /* in the latest pair */
    uint128 total;             /* of the differences in all pairs */
    struct blocks *changed;    /* cells that differ in some pair; NULL if they are not wanted */
    uint128 min_population, max_population;
};

static void comparison_release(struct comparison *comparison)
{
    lookahead_release(&comparison->early);
    lookahead_release(&comparison->late);
    cells_free(comparison->differences);
    cells_free(blocks_cells(comparison->changed));
}

static enum status compare_pair(struct comparison *comparison, struct error *err)
{
    uint128 count;
    cells_free(comparison->differences);
    TRY(find_differences(&comparison->differences, comparison->early.pattern.cells,
                         comparison->late.pattern.cells, comparison->subject->options.budget, err));
    TRY(cells_population(comparison->differences, &count, err));
    comparison->total += count;
    return comparison->changed ? add_to(comparison->changed, comparison->differences, err)
                               : STATUS_OK;
}

/* With a lead of 0 it finds only the populations. */
static enum status compare_phases(struct comparison *comparison, int64_t lead, struct error *err)
{
    const struct subject *subject = comparison->subject;
    struct lookahead *early = &comparison->early, *late = &comparison->late;
    TRY(lookahead_restart(early, subject->start, &subject->options, err));
    TRY(lookahead_restart(late, subject->start, &subject->options, err));
    comparison->min_population = comparison->max_population = early->population;
    for (int64_t age = 0; age < subject->verdict->motion.period; age++) {
        if (lead != 0) {
            TRY(lookahead_advance(late, age == 0 ? lead : 1, err));
            TRY(compare_pair(comparison, err));
        }
        TRY(lookahead_advance(early, 1, err));
        if (early->population < comparison->min_population)
            comparison->min_population = early->population;
        if (early->population > comparison->max_population)
            comparison->max_population = early->population;
    }
    return STATUS_OK;
}

/* A cell that ever lives is live at the start, or else changes. So this adds the start. */
static enum status find_volatility(struct ratio *volatility, struct blocks *changed,
                                   struct cells *start, struct error *err)
{
    TRY(cells_population(blocks_cells(changed), &volatility->numerator, err));
    TRY(add_to(changed, start, err));
    return cells_population(blocks_cells(changed), &volatility->denominator, err);
}

enum status measure_activity(struct properties *out, const struct subject *subject,
                             struct error *err)
{
    const unsigned changes = subject->wanted & (PROPERTY_HEAT | PROPERTY_VOLATILITY);
    struct comparison comparison = {.subject = subject};
    if (changes & PROPERTY_VOLATILITY)
        TRY(blocks_new(&comparison.changed, subject->options.budget, err));
    enum status status = compare_phases(&comparison, changes ? 1 : 0, err);
    if (status == STATUS_OK && comparison.changed)
        status = find_volatility(&out->volatility, comparison.changed, subject->start->cells, err);
    comparison_release(&comparison);
    TRY(status);
    out->min_population = comparison.min_population;
    out->max_population = comparison.max_population;
    out->heat = (struct ratio){comparison.total, (uint128)subject->verdict->motion.period};
    out->known |= PROPERTY_POPULATIONS | changes;
    return STATUS_OK;
}

/* Removes the cells whose own period divides `period`. */
static enum status remove_repeating(struct cells **cells, const struct subject *subject,
                                    int64_t period, struct error *err)
{
    struct budget *budget = subject->options.budget;
    struct comparison comparison = {.subject = subject};
    struct cells *repeating = NULL;
    TRY(blocks_new(&comparison.changed, budget, err));
    enum status status = compare_phases(&comparison, period, err);
    if (status == STATUS_OK)
        status = cells_copy(&repeating, *cells, budget, err);
    if (status == STATUS_OK)
        status = cells_remove(&repeating, blocks_cells(comparison.changed), budget, err);
    if (status == STATUS_OK)
        status = cells_remove(cells, repeating, budget, err);
    cells_free(repeating);
    comparison_release(&comparison);
    return status;
}

/* If a cell's own period is shorter than the period p, it divides p / f for a prime factor f of p.
 */
static enum status find_strict_volatility(struct ratio *strict, struct cells **cells,
                                          const struct subject *subject, struct error *err)
{
    const int64_t period = subject->verdict->motion.period;
    TRY(find_union_of_phases(cells, subject, err));
    TRY(cells_population(*cells, &strict->denominator, err));
    for (int64_t factor = 2, rest = period; rest > 1; factor++) {
        if (rest % factor == 0)
            TRY(remove_repeating(cells, subject, period / factor, err));
        while (rest % factor == 0)
            rest /= factor;
    }
    return cells_population(*cells, &strict->numerator, err);
}

enum status measure_strict_volatility(struct properties *out, const struct subject *subject,
                                      struct error *err)
{
    struct cells *cells = NULL;
    const enum status status =
        find_strict_volatility(&out->strict_volatility, &cells, subject, err);
    cells_free(cells);
    TRY(status);
    out->known |= PROPERTY_STRICT_VOLATILITY;
    return STATUS_OK;
}
