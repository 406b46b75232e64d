/* The mod: the first generation at which a pattern comes back in any position and orientation. */
#include "analysis/properties/phases.h"

#include <string.h>

#include "analysis/objects/apgcode.h"

/* Each rotation and reflection of the square and hexagonal grids has an order that divides this. */
enum { ORDER_OF_ORIENTATIONS = 12 };

static enum status encode_phase(char **code, struct phases *phases, struct error *err)
{
    struct cell_list *list = &phases->scratch;
    struct apgcode_search search;
    TRY(cell_list_read(list, phases->cells, err));
    apgcode_search_start(&search, phases->run.pattern.rule, list->budget);
    search.watch = phases->subject->options.watch;
    enum status status = apgcode_search_phase(&search, list->points, list->count, 0, err);
    if (status == STATUS_OK)
        status = apgcode_search_finish(&search, code, 1, false, err);
    apgcode_search_release(&search);
    return status;
}

/* `enum orientation` lacks most turns of a hexagonal grid, but an apgcode allows for them all. */
static enum status have_same_code(bool *same, struct phases *a, struct phases *b, struct error *err)
{
    char *code_a = NULL, *code_b = NULL;
    enum status status = encode_phase(&code_a, a, err);
    if (status == STATUS_OK)
        status = encode_phase(&code_b, b, err);
    *same = status == STATUS_OK && strcmp(code_a, code_b) == 0;
    budget_free(code_a);
    budget_free(code_b);
    return status;
}

static enum status find_mod(int64_t *mod, struct phases *first, struct phases *later,
                            struct error *err)
{
    const struct pattern *start = first->subject->start;
    const struct rule *rule = start->rule;
    const int64_t period = first->subject->verdict->motion.period;
    const unsigned ways = rule_has_objects(rule) ? rule_symmetries(rule) : EVERY_ORIENTATION;
    /* The period is the mod times the order of the orientation in which the pattern returns. */
    int64_t stride =
        has_known_symmetries(start) ? period / gcd64(period, ORDER_OF_ORIENTATIONS) : 1;
    if (rule_alternates(rule) && stride % 2 != 0)
        stride *= 2;
    for (*mod = stride; *mod < period; *mod += stride) {
        TRY(phases_advance(later, stride, err));
        if (later->run.population != first->run.population)
            continue;
        bool is_back = false;
        if (rule_has_objects(rule) && rule->neighbourhood == HEXAGONAL)
            TRY(have_same_code(&is_back, first, later, err));
        for (enum orientation way = 0; way < ORIENTATIONS && !is_back; way++)
            if (ways >> way & 1)
                TRY(phases_match(&is_back, first, later, way, err));
        if (is_back)
            break;
    }
    return STATUS_OK;
}

enum status measure_mod(struct properties *out, const struct subject *subject, struct error *err)
{
    struct phases first, later = {0};
    enum status status = phases_start(&first, subject, err);
    if (status == STATUS_OK)
        status = phases_start(&later, subject, err);
    if (status == STATUS_OK)
        status = find_mod(&out->mod, &first, &later, err);
    phases_release(&first);
    phases_release(&later);
    TRY(status);
    out->known |= PROPERTY_MOD;
    return STATUS_OK;
}
