/* Brent's cycle detection: each sample is compared with saved ones, which are replaced whenever the
 * number of strides reaches a power of two. With one saved sample, a period would show only at its
 * least common multiple with the stride. So several are saved, evenly spaced over one stride, as in
 * a baby-step giant-step search. Their number grows with the run, which keeps their cost small. */
#include "engine/cycle.h"

#include "base/array.h"
#include "pattern/compare.h"

/* Compressed cells with a higher population may have too many blocks to visit. */
#define MAX_COMPRESSED_CELLS (1 << 24)

enum { STRIDES_PER_SAVED_SAMPLE = 2, MAX_SAVED_SAMPLES = CYCLE_STRIDE / 2 };

struct saved_sample {
    uint128 population;
    uint64_t digest;
    int64_t generation;
};

void cycle_release(struct cycle *cycle)
{
    cells_free(cycle->copy);
    budget_free(cycle->saved);
}

int64_t cycle_next_sample(const struct cycle *cycle, int64_t generation, int64_t interval)
{
    if (cycle->copy)
        return min64(generation + interval, cycle->recurs_at);
    if (cycle->saved_count < cycle->wanted_count)
        return generation + CYCLE_STRIDE / (int64_t)cycle->wanted_count;
    return generation + interval;
}

/* Equal digests are no proof. So a match copies the cells, and they are compared a period later. */
static enum status confirm(struct cycle *cycle, const struct pattern *pattern,
                           struct budget *budget, struct error *err)
{
    bool equal = false;
    const enum status status = cells_equal(cycle->copy, pattern->cells, &equal, budget, err);
    if (status == STATUS_OK && equal)
        cycle->period = pattern->generation - cycle->copied_at;
    cells_free(cycle->copy);
    cycle->copy = NULL;
    return status;
}

/* Copies the cells if they match a saved sample. The latest match gives the shortest period. */
static enum status compare(struct cycle *cycle, const struct pattern *pattern, uint128 population,
                           struct budget *budget, struct error *err)
{
    uint64_t digest = 0;
    bool has_digest = false;
    for (size_t i = cycle->saved_count; i-- > 0;) {
        const struct saved_sample *saved = &cycle->saved[i];
        if (saved->population != population)
            continue;
        if (!has_digest)
            TRY(cells_digest(pattern->cells, &digest, err));
        has_digest = true;
        const int64_t period = pattern->generation - saved->generation;
        if (saved->digest == digest && period <= MAX_GENERATION - pattern->generation) {
            cycle->copied_at = pattern->generation;
            cycle->recurs_at = pattern->generation + period;
            return cells_copy(&cycle->copy, pattern->cells, budget, err);
        }
    }
    return STATUS_OK;
}

static enum status save(struct cycle *cycle, const struct pattern *pattern, uint128 population,
                        struct budget *budget, struct error *err)
{
    uint64_t digest;
    enum status status = cells_digest(pattern->cells, &digest, err);
    if (status == STATUS_OK)
        status =
            ARRAY_RESERVE(budget, cycle->saved, cycle->saved_capacity, cycle->wanted_count, err);
    if (status == STATUS_OK)
        cycle->saved[cycle->saved_count++] =
            (struct saved_sample){population, digest, pattern->generation};
    else
        cycle->wanted_count = 0;
    return status;
}

enum status cycle_sample(struct cycle *cycle, const struct pattern *pattern, struct budget *budget,
                         struct error *err)
{
    if (cycle->copy)
        return pattern->generation < cycle->recurs_at ? STATUS_OK
                                                      : confirm(cycle, pattern, budget, err);
    uint128 population;
    TRY(cells_population(pattern->cells, &population, err));
    if (cells_are_compressed(pattern->cells) && population > MAX_COMPRESSED_CELLS) {
        cycle->wanted_count = 0;
        return STATUS_OK;
    }
    if (cycle->saved_count < cycle->wanted_count)
        return save(cycle, pattern, population, budget, err);
    TRY(compare(cycle, pattern, population, budget, err));
    cycle->strides++;
    if (cycle->copy || (cycle->strides & (cycle->strides - 1)) != 0)
        return STATUS_OK;
    cycle->saved_count = 0;
    cycle->wanted_count =
        min_size(max_size(cycle->strides / STRIDES_PER_SAVED_SAMPLE, 1), MAX_SAVED_SAMPLES);
    return save(cycle, pattern, population, budget, err);
}
