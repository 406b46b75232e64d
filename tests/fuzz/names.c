/* Rules and apgcodes: the canonical spelling means the same, and is its own canonical spelling. */
#include <string.h>

#include "analysis/apgcode.h"
#include "fuzz.h"

void fuzz_rule(struct bytes input)
{
    struct notation given, again;
    const enum status status = notation_parse(&given, input.at, &err);
    if (status != STATUS_OK) {
        require_clear_refusal(status);
        return;
    }
    char first[NOTATION_SIZE], second[NOTATION_SIZE];
    require_ok(notation_parse(&again, notation_text(&given.rule, &given.grid, first), &err));
    require(same_rule_and_grid(&given.rule, &given.grid, &again.rule, &again.grid));
    require(strcmp(first, notation_text(&again.rule, &again.grid, second)) == 0);
}

/* As if the cells were a still life, so that none is advanced. Frees them. */
static char *code_of(struct cells *cells, uint128 *population)
{
    struct pattern pattern;
    pattern_init(&pattern);
    pattern.cells = cells;
    char *code;
    require_ok(cells_population(cells, population, &err));
    require_ok(apgcode_encode(&code, &pattern, 1, false,
                              &(struct engine_options){.budget = &ample_budget}, &err));
    pattern_release(&pattern);
    return code;
}

void fuzz_apgcode(struct bytes input)
{
    struct cells *cells;
    const enum status status = apgcode_decode(&cells, input.at, &ample_budget, &err);
    if (status != STATUS_OK) {
        require_clear_refusal(status);
        return;
    }
    uint128 population, population_again;
    char *first = code_of(cells, &population);
    require_ok(apgcode_decode(&cells, first, &ample_budget, &err));
    char *second = code_of(cells, &population_again);
    require(population == population_again && strcmp(first, second) == 0);
    /* The canonical spelling is the shortest. */
    require(strlen(strchr(first, '_')) <= strlen(strchr(input.at, '_')));
    budget_free(first);
    budget_free(second);
}
