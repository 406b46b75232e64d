/* Which network a rule gets. The networks' results are tested in engines.c. */
#include "engine/kernel/circuit.h"
#include "../support/support.h"

enum { LOOKUP_COST = 10 };

static struct circuits compiled(struct rule rule)
{
    struct circuits circuits;
    circuits_compile(&circuits, &rule, LOOKUP_COST);
    return circuits;
}

START_TEST(totalistic_rules_keep_their_adders)
{
    ck_assert_int_eq(compiled(life_rule).network, NETWORK_LIFE);
    ck_assert_int_eq(compiled(rule_from_counts(1 << 2, 0, MOORE)).network, NETWORK_TOTALISTIC);
    ck_assert_int_eq(compiled(rule_from_counts(1 << 2, 0, HEXAGONAL)).network, NETWORK_PARTIAL);
}
END_TEST

START_TEST(lookup_bounds_the_cost)
{
    uint64_t seed = 1;
    struct rule rule = life_rule;
    rule_set_live(&rule, CELL_N | CELL_S);
    ck_assert_int_eq(compiled(rule).network, NETWORK_GENERAL);
    for (int i = 0; i < 200; i++) {
        rule_set_live(&rule, (unsigned)random_between(&seed, 1, ARRANGEMENTS - 1));
        ck_assert(compiled(rule).cost <= LOOKUP_COST);
    }
    ck_assert_int_eq(compiled(rule).network, NETWORK_LOOKUP);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, totalistic_rules_keep_their_adders);
    tcase_add_test(tests, lookup_bounds_the_cost);
}
