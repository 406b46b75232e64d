/* Splitting and comparing spans. */
#include "../support/support.h"

#include "base/span.h"

START_TEST(splits_and_compares)
{
    struct span rest = span_of("Gen,pop");
    const struct span first = span_take_until(&rest, ";,");
    ck_assert(span_equals(first, "gen"));
    ck_assert(!span_equals(first, "ge") && !span_equals(first, "gen,") &&
              !span_equals(first, NULL));
    ck_assert(span_equals(span_take_until(&rest, ","), ""));
    ck_assert(span_take_word(&rest, ","));
    ck_assert(span_equals(span_take_until(&rest, ","), "pop"));
    ck_assert_uint_eq(span_length(rest), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, splits_and_compares);
}
