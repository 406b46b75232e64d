/* HashLife and StreamLife with so little memory that they collect garbage within their steps. */
#include "../support/engine_support.h"
#include "pattern/tree/collect.h"
#include "pattern/tree/tree_private.h"

static struct pattern soup(uint64_t *seed)
{
    enum { SIDE = 200 };
    static char rows[SIDE * (SIDE + 1)];
    for (size_t i = 0; i < sizeof rows; i++)
        rows[i] = (char)(i % (SIDE + 1) == SIDE ? '$' : random_next(seed) % 8 < 3 ? 'O' : '.');
    rows[sizeof rows - 1] = '\0';
    struct pattern pattern;
    pattern_init(&pattern);
    pattern.cells = cells_from_rows(rows, (struct point){random_between(seed, -300, 300), -77});
    return pattern;
}

START_TEST(collections_do_not_change_the_cells)
{
    static const size_t thread_counts[] = {1, 2, 5};
    uint64_t seed = (uint64_t)_i << 36;
    struct pool *pool;
    assert_ok(pool_new(&pool, thread_counts[(size_t)_i % COUNT_OF(thread_counts)], &budget, &err));
    struct budget small = {.limit = (size_t)random_between(&seed, 2 << 20, 3 << 20)};
    struct pattern pattern = soup(&seed);
    struct runner tight, tiles;
    start(&tight, &pattern,
          (struct engine_options){_i % 2 ? ENGINE_STREAM : ENGINE_HASH, .pool = pool,
                                  .budget = &small});
    start(&tiles, &pattern, (struct engine_options){.kind = ENGINE_TILES});
    for (int64_t at = 0; at < 1500;) {
        at += random_between(&seed, 1, 700);
        assert_ok(engine_advance(tight.engine, at, &err));
        assert_ok(engine_advance(tiles.engine, at, &err));
        ck_assert(same_cells(tight.pattern.cells, tiles.pattern.cells));
    }
    ck_assert_msg(tree_of(tight.pattern.cells)->nodes.survivors > 0, "nothing was collected");
    finish(&tight);
    finish(&tiles);
    ck_assert_uint_eq(small.used, 0);
    pattern_release(&pattern);
    pool_free(pool);
}
END_TEST

/* Adds a node that has a result and is known by the one word of its leaf. */
static node_id add_node(struct nodes *nodes, uint64_t number)
{
    struct leaf leaf = {0};
    memcpy(&leaf, &number, sizeof number);
    const node_id id = intern_quad(nodes, (struct quad){{intern_leaf(nodes, &leaf)}});
    node_at(nodes, id)->cached = (struct cached_result){EMPTY_NODE, 1};
    return id;
}

START_TEST(a_node_in_use_outlasts_newer_ones)
{
    struct nodes nodes;
    assert_ok(nodes_init(&nodes, &budget, &err));
    uint64_t number = 0, used = 0, unused = 0;
    for (int round = 0; round < 20; round++) {
        while (nodes_have_room(&nodes, 1))
            add_node(&nodes, ++number);
        nodes_collect(&nodes, NULL, KEEP_USEFUL_NODES);
        if (round == 0)
            used = number - 1, unused = number;
        const size_t count = nodes.inner.count;
        note_uses(&nodes, (node_id[]){add_node(&nodes, used)}, 1);
        ck_assert_uint_eq(nodes.inner.count, count);
    }
    const size_t count = nodes.inner.count;
    add_node(&nodes, unused);
    ck_assert_uint_eq(nodes.inner.count, count + 1);
    nodes_release(&nodes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, collections_do_not_change_the_cells, 0, 6);
    tcase_add_test(tests, a_node_in_use_outlasts_newer_ones);
}
