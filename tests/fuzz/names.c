/* Rules and apgcodes: the canonical spelling means the same, and is its own canonical spelling. */
#include <string.h>

#include "analysis/objects/apgcode.h"
#include "fuzz.h"
#include "pattern/compare.h"
#include "pattern/edit.h"

static void fuzz_long_range(struct span text)
{
    struct notation given, again;
    const enum status status = notation_parse_long_range(&given, text, &large_budget, &err);
    if (status != STATUS_OK) {
        require_clear_refusal(status);
        return;
    }
    const char *canonical = given.rule.data->text;
    require_ok(notation_parse_long_range(&again, span_of(canonical), &large_budget, &err));
    require(strcmp(canonical, again.rule.data->text) == 0);
    rule_release(&given.rule);
    rule_release(&again.rule);
}

void fuzz_rule(struct bytes input)
{
    if (notation_is_long_range(span_of(input.at))) {
        fuzz_long_range(span_of(input.at));
        return;
    }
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

/* Encodes the cells as if they were a still life, so that no engine runs. */
static char *code_of(struct cells *cells)
{
    struct pattern pattern;
    pattern_init(&pattern);
    pattern.cells = cells;
    char *code;
    require_ok(apgcode_encode(&code, &pattern, 1, false,
                              &(struct engine_options){.budget = &large_budget}, &err));
    return code;
}

static bool is_congruent(struct cells *a, struct cells *b)
{
    bool equal = false;
    for (enum orientation way = ORIENT_SAME; way < ORIENTATIONS && !equal; way++) {
        struct cells *turned;
        require_ok(cells_copy(&turned, a, &large_budget, &err));
        require_ok(cells_orient(&turned, way, &large_budget, &err));
        require_ok(cells_equal(turned, b, &equal, &large_budget, &err));
        cells_free(turned);
    }
    return equal;
}

void fuzz_apgcode(struct bytes input)
{
    struct cells *given, *again;
    const enum status status = apgcode_decode(&given, input.at, &large_budget, &err);
    if (status != STATUS_OK) {
        require_clear_refusal(status);
        return;
    }
    char *first = code_of(given);
    require_ok(apgcode_decode(&again, first, &large_budget, &err));
    char *second = code_of(again);
    require(is_congruent(given, again) && strcmp(first, second) == 0);
    budget_free(first);
    budget_free(second);
    cells_free(given);
    cells_free(again);
}
