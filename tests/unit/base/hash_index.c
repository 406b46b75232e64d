/* The hash index, with points as keys and with keys that all collide. */
#include "../support/support.h"

#include <string.h>

#include "base/hash_index.h"

START_TEST(finds_points_after_growth_and_removal)
{
    enum { COUNT = 3000 };
    static struct point points[COUNT];
    struct hash_index index = {0};
    uint64_t seed = 1;
    hash_index_rebuild(&index, KEYED_BY_POINT(points, 0));
    for (size_t i = 0; i < COUNT; i++) {
        points[i] = (struct point){64 * random_between(&seed, -9, 9), 64 * (int64_t)i};
        ck_assert(hash_index_find(&index, KEYED_BY_POINT(points, i), &points[i]) == NOT_FOUND);
        assert_ok(hash_index_add(&index, KEYED_BY_POINT(points, i), &budget, &err));
    }
    for (size_t i = 0; i < COUNT; i++)
        ck_assert(hash_index_find(&index, KEYED_BY_POINT(points, COUNT), &points[i]) == i);
    const struct keyed_array rest = KEYED_BY_POINT(points + 10, COUNT - 10);
    hash_index_rebuild(&index, rest);
    for (size_t i = 0; i < COUNT; i++)
        ck_assert(hash_index_find(&index, rest, &points[i]) == (i < 10 ? NOT_FOUND : i - 10));
    hash_index_release(&index);
}
END_TEST

static uint64_t last_slot(const void *key)
{
    (void)key;
    return UINT64_MAX;
}

static bool same_word(const void *key, const void *item)
{
    return strcmp(key, item) == 0;
}

START_TEST(tells_colliding_keys_apart)
{
    static const char words[][8] = {"block", "beehive", "blinker", "loaf"};
    struct keyed_array array = {words, sizeof *words, 0, last_slot, same_word};
    struct hash_index index = {0};
    for (; array.count < COUNT_OF(words); array.count++)
        assert_ok(hash_index_add(&index, array, &budget, &err));
    ck_assert(hash_index_find(&index, array, "blinker") == 2);
    ck_assert(hash_index_find(&index, array, "boat") == NOT_FOUND);
    hash_index_release(&index);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, finds_points_after_growth_and_removal);
    tcase_add_test(tests, tells_colliding_keys_apart);
}
