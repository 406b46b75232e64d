#include "engine_support.h"

#include <inttypes.h>

#include "engine/ops.h"
#include "pattern/planes.h"

DECLARE_KERNEL(wide);

size_t list_kernels(const struct kernel *kernels[MAX_KERNELS])
{
    static const struct kernel wide = {"512 bits, emulated", &rows_wide,  &squares_wide,
                                       &bytes_wide,          sums16_wide, sums32_wide};
    size_t count = 0;
    while ((kernels[count] = kernel_available(count)))
        count++;
    kernels[count] = &wide;
    return count + 1;
}

int64_t pick(uint64_t *seed, const int64_t *choices, size_t count)
{
    return choices[random_next(seed) % count];
}

struct rule random_rule(uint64_t *seed)
{
    static const int64_t neighbourhoods[] = {MOORE, MOORE, HEXAGONAL, VON_NEUMANN};
    const int64_t family = random_between(seed, 0, 5);
    if (family < 2)
        return life_rule;
    unsigned births = (unsigned)random_next(seed) % 512;
    if (random_next(seed) % 3)
        births &= ~3U;
    const unsigned survivals = (unsigned)random_next(seed) % 512;
    if (family < 4)
        return rule_from_counts(births, survivals,
                                (enum neighbourhood)pick(seed, neighbourhoods, 4));
    struct rule rule = family == 4 ? life_rule : rule_from_counts(births, survivals, MOORE);
    for (int64_t flips = random_between(seed, 1, family == 4 ? 8 : 400); flips > 0; flips--)
        rule.table[random_next(seed) % 8] ^= UINT64_C(1) << random_next(seed) % 64;
    return rule;
}

struct grid random_grid(uint64_t *seed)
{
    static const int64_t widths[] = {1,   2,   3,   24,  63,  64,  65, 127,
                                     128, 129, 255, 256, 257, 512, 700};
    static const int64_t heights[] = {1, 2, 3, 4, 5, 7, 9, 14, 25, 63, 64, 65, 130};
    struct grid grid = {
        .topology = (enum topology)random_between(seed, 0, TOPOLOGY_SPHERE),
        .size = {pick(seed, widths, COUNT_OF(widths)), pick(seed, heights, COUNT_OF(heights))}};
    const int64_t variant = random_between(seed, 0, 5);
    if (grid.topology == TOPOLOGY_SPHERE)
        grid.size.width = grid.size.height;
    if (grid.topology == TOPOLOGY_KLEIN) {
        grid.twisted_width = variant % 2;
        grid.shift.x = variant == 1 && grid.size.width % 2 == 0;
        grid.shift.y = variant == 0 && grid.size.height % 2 == 0;
    }
    if (grid.topology == TOPOLOGY_TORUS && variant < 2)
        *(variant ? &grid.shift.x : &grid.shift.y) = random_between(seed, -70, 70);
    if (grid.topology <= TOPOLOGY_TORUS && variant == 2)
        *(random_next(seed) % 2 ? &grid.size.width : &grid.size.height) = 0;
    return grid;
}

void start(struct runner *runner, const struct pattern *pattern, struct engine_options options)
{
    *runner = (struct runner){*pattern, options, NULL};
    runner->pattern.own_rule = NULL;
    if (!runner->options.budget)
        runner->options.budget = &budget;
    assert_ok(cells_copy(&runner->pattern.cells, pattern->cells, &budget, &err));
    assert_ok(engine_new(&runner->engine, &runner->pattern, &runner->options, &err));
}

void finish(struct runner *runner)
{
    engine_free(runner->engine);
    pattern_release(&runner->pattern);
}

void catch_up(struct runner *runner, const struct naive *naive, int seed)
{
    ck_assert_msg(engine_advance(runner->engine, naive->generation, &err) == STATUS_OK &&
                      runner->pattern.generation == naive->generation &&
                      naive_agrees(naive, runner->pattern.cells),
                  "seed %d, engine %s, kernel %s, generation %" PRId64, seed,
                  engine_name(runner->options.kind),
                  runner->options.kernel ? kernel_name(runner->options.kernel) : "auto",
                  naive->generation);
}

void change_engine(struct runner *runner, enum engine_kind kind)
{
    engine_free(runner->engine);
    runner->options.kind = kind;
    assert_ok(engine_new(&runner->engine, &runner->pattern, &runner->options, &err));
}

/* ENGINE_AUTO, and the engines that may be forced on the pattern. */
static int list_kinds(const struct pattern *pattern, enum engine_kind kinds[ENGINE_KINDS])
{
    const struct engine_ops *ops[ENGINE_KINDS];
    engines_for(pattern->rule, ops);
    int count = 0;
    kinds[count++] = ENGINE_AUTO;
    for (enum engine_kind kind = ENGINE_AUTO + 1; kind < ENGINE_KINDS; kind++)
        if (engine_supports(ops[kind], pattern) &&
            !(ops[kind]->edge_margin > 0 && grid_has_edges(&pattern->grid)))
            kinds[count++] = kind;
    return count;
}

void compare_all(struct pattern pattern, int64_t generations, struct pool *pool, int row)
{
    uint64_t seed = (uint64_t)row << 32;
    enum engine_kind kinds[ENGINE_KINDS];
    const int kind_count = list_kinds(&pattern, kinds);
    const struct kernel *kernels[MAX_KERNELS];
    struct runner runners[MAX_KERNELS * ENGINE_KINDS + 1];
    size_t count = 0;
    start(&runners[count++], &pattern, (struct engine_options){.pool = pool});
    for (size_t k = list_kernels(kernels); k-- > 0;)
        for (int i = 0; i < kind_count; i++)
            start(&runners[count++], &pattern,
                  (struct engine_options){kinds[i], kernels[k], .pool = pool});
    struct naive naive = naive_from(&pattern, generations);
    const int64_t last = pattern.generation + generations;
    while (naive.generation < last) {
        const int64_t max_step = random_next(&seed) % 2 ? 4 : generations;
        naive_advance(&naive, min64(last, naive.generation + random_between(&seed, 1, max_step)));
        change_engine(&runners[0], kinds[random_between(&seed, 0, kind_count - 1)]);
        for (size_t i = 0; i < count; i++)
            catch_up(&runners[i], &naive, row);
    }
    while (count > 0)
        finish(&runners[--count]);
    naive_free(&naive);
    pattern_release(&pattern);
}

struct pattern random_states(struct grid grid, const struct rule *rule, uint64_t *seed)
{
    struct pattern pattern;
    pattern_init(&pattern);
    assert_ok(pattern_keep_rule(&pattern, rule, &budget, &err));
    pattern.grid = grid;
    pattern.generation = random_between(seed, 0, 3);
    const int64_t far = grid_has_edges(&grid) ? 20 : INT64_C(1) << random_between(seed, 0, 61);
    const struct point corner = {random_between(seed, -far, far), random_between(seed, -far, far)};
    const struct size size = {random_between(seed, 1, 90), random_between(seed, 1, 70)};
    const bool fills = grid_is_finite(&grid) && random_next(seed) % 3;
    const struct rect area = fills ? grid_rect(&grid) : rect_at(corner, size);
    const int64_t tenths_live = random_between(seed, 1, 6);
    struct planes planes = {0};
    for (struct point at = {.y = area.top}; at.y < area.bottom; at.y++)
        for (at.x = area.left; at.x < area.right; at.x++) {
            const int64_t state =
                random_next(seed) % 2 ? 1 : random_between(seed, 1, rule_states(rule) - 1);
            if (random_between(seed, 0, 9) < tenths_live && rect_has(grid_rect(&grid), at))
                assert_ok(planes_add_run(&planes, at, 1, (unsigned)state));
        }
    assert_ok(planes_join(&pattern.cells, &planes, &budget, &err));
    return pattern;
}
