/* The isotropic rules under which a pattern evolves alike are those that agree with its own rule on
 * every arrangement that occurs. To find these without looking at each cell, a probe runs beside
 * the pattern, under a rule that is wrong for all arrangements not seen so far. A cell in which the
 * two differ has a new arrangement. The probe's rule then learns it, and the generation is run
 * again, which can happen only once for each of the 102 isotropic transitions. */
#include "analysis/properties/properties_private.h"

#include <string.h>

#include "analysis/lookahead.h"
#include "analysis/objects/ash.h"
#include "analysis/settle/settle.h"

enum {
    MAX_SAMPLES = 256,   /* differing cells that are examined before the probe starts again */
    MAX_CYCLE = 1 << 24, /* the longest period sought in a settled pattern that is not ash */
};

struct rule_range_search {
    const struct subject *subject;
    struct rule min, max; /* they differ in the arrangements that have not been seen */
    bool is_impossible;   /* two orientations of one arrangement have had different results */
    struct rule probe_rule;
    struct lookahead run, probe;
    struct cells *before; /* the generation before that of `run` */
    struct cells *differences;
    int samples;
};

static void set_next(struct rule *rule, unsigned arrangement, bool live)
{
    rule->table[arrangement / 64] &= ~(UINT64_C(1) << arrangement % 64);
    if (live)
        rule_set_live(rule, arrangement);
}

static void learn(struct rule_range_search *search, unsigned arrangement)
{
    const bool live = rule_next(search->subject->start->rule, arrangement);
    search->is_impossible |= rule_next(live ? &search->max : &search->min, arrangement) != live;
    for (enum orientation way = 0; way < ORIENTATIONS; way++) {
        const unsigned image = arrangement_oriented(arrangement, way);
        set_next(&search->min, image, live);
        set_next(&search->max, image, live);
    }
}

static enum status learn_at(struct rule_range_search *search, struct point centre,
                            struct error *err)
{
    unsigned arrangement = 0;
    for (int i = 0; i < 9; i++) {
        const struct point offset = {i % 3 - 1, i / 3 - 1};
        struct point cell = {centre.x + offset.x, centre.y + offset.y};
        if (!grid_wrap(&search->subject->start->grid, &cell))
            continue;
        const struct point corner = block_corner(cell);
        struct block block;
        TRY(cells_read_block(search->before, corner, &block, err));
        if (block.rows[cell.y - corner.y] >> (cell.x - corner.x) & 1)
            arrangement |= arrangement_bit(offset);
    }
    learn(search, arrangement);
    return STATUS_OK;
}

static enum status learn_in_block(void *context, struct point corner, const struct block *block,
                                  struct error *err)
{
    struct rule_range_search *search = context;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        for (uint64_t row = block->rows[y]; row && search->samples < MAX_SAMPLES; row &= row - 1) {
            search->samples++;
            TRY(learn_at(search, (struct point){corner.x + __builtin_ctzll(row), corner.y + y},
                         err));
        }
    }
    return STATUS_OK;
}

/* Starts the probe on the generation before that of `run`, with what has been learnt. */
static enum status restart_probe(struct rule_range_search *search, struct error *err)
{
    const struct rule *rule = search->subject->start->rule;
    lookahead_release(&search->probe);
    search->probe_rule = (struct rule){.neighbourhood = MOORE, .spelling = SPELLED_AS_MAP};
    for (size_t i = 0; i < COUNT_OF(rule->table); i++)
        search->probe_rule.table[i] =
            search->min.table[i] | (search->max.table[i] & ~rule->table[i]);
    struct pattern before = search->run.pattern;
    before.cells = search->before;
    before.rule = &search->probe_rule;
    before.generation--;
    /* The user's choice of engine may not be able to run this rule. */
    struct engine_options options = search->subject->options;
    options.kind = ENGINE_AUTO;
    options.watch.chose = NULL;
    return lookahead_restart(&search->probe, &before, &options, err);
}

static enum status learn_generation(struct rule_range_search *search, struct error *err)
{
    struct budget *budget = search->subject->options.budget;
    cells_free(search->before);
    TRY(cells_copy(&search->before, search->run.pattern.cells, budget, err));
    TRY(lookahead_advance(&search->run, 1, err));
    search->samples = 0;
    do {
        if (search->samples > 0 || !search->probe.pattern.cells)
            TRY(restart_probe(search, err));
        TRY(lookahead_advance(&search->probe, 1, err));
        cells_free(search->differences);
        TRY(find_differences(&search->differences, search->run.pattern.cells,
                             search->probe.pattern.cells, budget, err));
        search->samples = 0;
        TRY(cells_visit_occupied(search->differences, WHOLE_PLANE, learn_in_block, search, err));
    } while (search->samples > 0 && !search->is_impossible);
    return STATUS_OK;
}

/* For a pattern that settles, the period of its slowest object, or else of the whole. It is 0 if
 * there is none to be found. */
static enum status find_last_cycle(int64_t *cycle, struct rule_range_search *search,
                                   struct error *err)
{
    const struct pattern *now = &search->run.pattern;
    const struct engine_options *options = &search->subject->options;
    const struct settle_attempt attempt = {now->generation, .thorough = true};
    struct settling settling;
    struct ash ash;
    ash_init(&ash, now->rule, options);
    enum status status = settle_with_ash(&settling, &ash, now, attempt, options, err);
    struct motion whole = {0};
    if (status == STATUS_OK && !ash.settled)
        status = period_find(&whole, now, MAX_CYCLE, options, err);
    *cycle = ash.settled ? ash_longest_period(&ash) : whole.period;
    ash_release(&ash);
    return status;
}

/* Large patterns soon show every arrangement, and leave only their own rule. */
static bool is_decided(const struct rule_range_search *search)
{
    const struct rule *rule = search->subject->start->rule;
    return search->is_impossible ||
           (memcmp(search->min.table, rule->table, sizeof rule->table) == 0 &&
            memcmp(search->max.table, rule->table, sizeof rule->table) == 0);
}

static enum status learn_for(struct rule_range_search *search, int64_t generations,
                             struct error *err)
{
    for (int64_t age = 0; age < generations && !is_decided(search); age++)
        TRY(learn_generation(search, err));
    return STATUS_OK;
}

/* Runs until the pattern has become regular, and then for one cycle. */
static enum status learn_all(struct rule_range_search *search, struct error *err)
{
    const struct subject *subject = search->subject;
    const struct verdict *verdict = subject->verdict;
    TRY(lookahead_restart(&search->run, subject->start, &subject->options, err));
    if (kind_is_object(verdict->kind))
        return learn_for(search, verdict->motion.period, err);
    TRY(learn_for(search, verdict->age, err));
    int64_t cycle = verdict->cycle;
    if (verdict->kind == KIND_SETTLES && !is_decided(search)) {
        TRY(find_last_cycle(&cycle, search, err));
        search->is_impossible = cycle == 0;
    }
    return learn_for(search, cycle, err);
}

enum status measure_rules(struct properties *out, const struct subject *subject, struct error *err)
{
    const struct rule *rule = subject->start->rule;
    if (!rule_has_objects(rule) || rule_next(rule, 0))
        return STATUS_OK;
    struct rule_range_search search = {subject, .min = rule_from_counts(0, 0, MOORE),
                                       .max = rule_from_counts(~1U, ~0U, MOORE)};
    const enum status status = learn_all(&search, err);
    lookahead_release(&search.run);
    lookahead_release(&search.probe);
    cells_free(search.before);
    cells_free(search.differences);
    TRY(status);
    out->min_rule = search.min;
    out->max_rule = search.max;
    out->known |= search.is_impossible ? 0 : PROPERTY_RULES;
    return STATUS_OK;
}
