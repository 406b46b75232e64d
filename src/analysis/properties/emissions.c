/* From the age at which its growth was proved, the core of a gun or puffer repeats and nothing else
 * collides. So what it emits is the difference between two censuses, one period apart. */
#include "analysis/properties/properties_private.h"

#include <stdio.h>
#include <string.h>

#include "analysis/census/census.h"
#include "analysis/identify/growth.h"
#include "analysis/lookahead.h"

struct emission_count {
    struct lookahead early, late;
    struct ash ash;
    struct tally before, gained;
};

/* *active is the number of cells that belong to no object. */
static enum status count_objects(struct tally *tally, size_t *active, struct ash *ash,
                                 const struct pattern *pattern, struct ash_limits limits,
                                 struct error *err)
{
    tally_release(tally);
    TRY(ash_classify(ash, pattern->cells, pattern->generation, limits, err));
    *active = ash_active_part(ash).population;
    return census_of_ash(&(struct census){.tally = tally}, ash, err);
}

/* False if `tally` has fewer of some object than `other`. */
static bool subtract(struct tally *tally, const struct tally *other)
{
    for (size_t i = 0; i < other->count; i++) {
        size_t j = 0;
        while (j < tally->count && strcmp(tally->rows[j].apgcode, other->rows[i].apgcode) != 0)
            j++;
        if (j == tally->count || tally->rows[j].count < other->rows[i].count)
            return false;
        tally->rows[j].count -= other->rows[i].count;
    }
    return true;
}

static enum status write_list(struct properties *out, struct tally *tally, struct error *err)
{
    tally_sort(tally);
    size_t count = 0, size = 1;
    for (; count < tally->count && tally->rows[count].count > 0; count++)
        size += strlen(tally->rows[count].apgcode) + sizeof " *" + UINT128_TEXT_SIZE;
    out->emits = budget_alloc(tally->budget, size, 1, err);
    if (!out->emits)
        return STATUS_LIMIT;
    for (size_t i = 0, length = 0; i < count; i++) {
        char digits[UINT128_TEXT_SIZE];
        length +=
            (size_t)snprintf(out->emits + length, size - length, "%s%s*%s", i > 0 ? " " : "",
                             tally->rows[i].apgcode, uint128_text(tally->rows[i].count, digits));
    }
    out->known |= PROPERTY_EMITS;
    return STATUS_OK;
}

/* Finds nothing for a connected trail, since that adds cells that belong to no object. */
static enum status find_emissions(struct properties *out, struct emission_count *count,
                                  const struct subject *subject, struct error *err)
{
    TRY(lookahead_restart(&count->early, subject->start, &subject->options, err));
    TRY(lookahead_advance(&count->early, subject->verdict->age, err));
    TRY(lookahead_restart(&count->late, &count->early.pattern, &subject->options, err));
    TRY(lookahead_advance(&count->late, subject->verdict->motion.period, err));
    const struct ash_limits limits[] = {QUICK_LIMITS, COMPLEX_OUTPUT_LIMITS};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        size_t active_before, active_after;
        TRY(count_objects(&count->before, &active_before, &count->ash, &count->early.pattern,
                          limits[i], err));
        TRY(count_objects(&count->gained, &active_after, &count->ash, &count->late.pattern,
                          limits[i], err));
        if (active_before == active_after && subtract(&count->gained, &count->before))
            return write_list(out, &count->gained, err);
    }
    return STATUS_OK;
}

enum status measure_emissions(struct properties *out, const struct subject *subject,
                              struct error *err)
{
    struct budget *budget = subject->options.budget;
    struct emission_count count = {.before.budget = budget, .gained.budget = budget};
    ash_init(&count.ash, subject->start->rule, &subject->options);
    const enum status status = find_emissions(out, &count, subject, err);
    ash_release(&count.ash);
    tally_release(&count.before);
    tally_release(&count.gained);
    lookahead_release(&count.early);
    lookahead_release(&count.late);
    return status;
}
