/* Compares the properties with their definitions, worked out cell by cell on the reference. */
#include "../support/naive.h"

#include <stdio.h>
#include <string.h>

#include "analysis/properties/properties.h"
#include "pattern/edit.h"
#include "rule/notation.h"

enum { MAX_PERIOD = 40, SETTLING = 60, TRIES = 60, MAX_SIDE = 24, SAMPLE_AGE = 40 };

static const char *const universes[] = {
    "B3/S23",
    "B36/S125",
    "B2-a/S12",
    "B2ce3aiy/S12aei3r",
    "B2/S",
    "B2/S34H",
    "B2/S013V",
    "B013/S2",
    "B0123478/S01234678",
    "B3/S23:P7,7",
    "B3/S23:K6*,7",
    "B2/S34H:C6,6",
    "B36/S125:S7",
    "B3/S23:T8,8",
    "B3/S23:T7+2,6",
    "B2/S345/C4",
    "R2,C0,M0,S4..6,B6..7,NM",
};

static const struct engine_options options = {.budget = &budget};

static struct point oriented(struct point cell, unsigned way)
{
    if (way & 1)
        cell = (struct point){cell.y, cell.x};
    return (struct point){way & 2 ? -cell.x : cell.x, way & 4 ? -cell.y : cell.y};
}

/* A small soup, half of the time made symmetric, at a corner where four blocks meet. */
static struct pattern random_soup(const char *universe, uint64_t *seed)
{
    struct notation notation;
    if (notation_is_long_range(span_of(universe)))
        assert_ok(notation_parse_long_range(&notation, span_of(universe), &budget, &err));
    else
        assert_ok(notation_parse(&notation, universe, &err));
    struct pattern pattern = {.grid = notation.grid};
    assert_ok(pattern_keep_rule(&pattern, &notation.rule, &budget, &err));
    rule_release(&notation.rule);
    char rows[] = "....$....$....$....";
    for (char *cell = strchr(rows, '.'); cell; cell = strchr(cell + 1, '.'))
        *cell = random_next(seed) % 2 ? 'O' : '.';
    const struct point corner = {-2, -2};
    pattern.cells = cells_from_rows(rows, corner);
    if (random_next(seed) % 2) {
        struct cells *image = cells_from_rows(rows, corner);
        assert_ok(cells_orient(&image, (enum orientation)(random_next(seed) % 8), &budget, &err));
        assert_ok(cells_add(&pattern.cells, image, &budget, &err));
        cells_free(image);
    }
    return pattern;
}

/* The true states of each phase, over one area. */
struct history {
    struct naive phases[MAX_PERIOD + 1];
    int64_t period;
};

/* The state of a cell, counted from the background. */
static int state(const struct naive *phase, struct point at)
{
    if (!rect_has(phase->area, at))
        return 0;
    return naive_state_at(phase, at) ^ phase->background;
}

#define EACH_CELL(at, box)                                                                         \
    for (struct point at = {(box).left, (box).top}; (at).y < (box).bottom;                         \
         (at).x = (at).x + 1 < (box).right ? (at).x + 1 : ((at).y++, (box).left))

static void assert_ratio(struct ratio ratio, int64_t numerator, int64_t denominator)
{
    ck_assert_int_eq((int64_t)ratio.numerator, numerator);
    ck_assert_int_eq((int64_t)ratio.denominator, denominator);
}

static int64_t period_of_cell(const struct history *history, struct point at)
{
    for (int64_t period = 1;; period++) {
        bool repeats = true;
        for (int64_t t = 0; t < history->period; t++)
            repeats &= state(&history->phases[t], at) ==
                       state(&history->phases[(t + period) % history->period], at);
        if (repeats)
            return period;
    }
}

static void check_counts(const struct properties *found, const struct history *history,
                         enum kind kind)
{
    const struct naive *phases = history->phases;
    struct rect all = {0};
    int64_t changes = 0, ever = 0, changing = 0, strict = 0, least = INT64_MAX, most = 0;
    for (int64_t t = 0; t <= history->period; t++) {
        all = rect_union(all, phases[t].bounds);
        least = min64(least, (int64_t)phases[t].population);
        most = max64(most, (int64_t)phases[t].population);
    }
    EACH_CELL(at, all)
    {
        for (int64_t t = 0; t < history->period; t++)
            changes += state(&phases[t], at) != state(&phases[t + 1], at);
        const int64_t period = period_of_cell(history, at);
        ever += period > 1 || state(&phases[0], at) != 0;
        changing += period > 1;
        strict += period == history->period;
    }
    ck_assert(found->min_population == (uint128)least && found->max_population == (uint128)most);
    assert_ratio(found->heat, changes, history->period);
    ck_assert_int_eq(!(found->known & PROPERTY_VOLATILITY), kind == KIND_SPACESHIP);
    if (kind != KIND_SPACESHIP)
        assert_ratio(found->volatility, changing, ever);
    if (kind == KIND_OSCILLATOR)
        assert_ratio(found->strict_volatility, strict, ever);
}

/* Ways from 8 on are the twelve of a hexagonal grid: a reflection or none, and turns by 60
 * degrees. */
static struct point image_of(struct point cell, unsigned way)
{
    if (way < 8)
        return oriented(cell, way);
    cell = oriented(cell, way & 1);
    for (unsigned turn = 4; turn < way / 2; turn++)
        cell = (struct point){cell.x - cell.y, cell.x};
    return cell;
}

/* The move that takes the image of `a` to the corner of `b`. */
static struct point offset_of(const struct naive *a, const struct naive *b, unsigned way)
{
    struct rect box = {0};
    EACH_CELL(at, a->bounds)
    if (state(a, at))
        box = rect_union(box, rect_at(image_of(at, way), (struct size){1, 1}));
    return (struct point){b->bounds.left - box.left, b->bounds.top - box.top};
}

static bool maps_to(const struct naive *a, const struct naive *b, unsigned way, struct point by)
{
    bool equal = a->population == b->population && a->background == b->background;
    EACH_CELL(at, a->bounds)
    {
        const struct point to = image_of(at, way);
        equal &=
            !state(a, at) || state(a, at) == state(b, (struct point){to.x + by.x, to.y + by.y});
    }
    return equal;
}

static int64_t mod_of(const struct history *history)
{
    const struct naive *first = &history->phases[0];
    const bool hexagonal = first->rule.neighbourhood == HEXAGONAL;
    for (int64_t t = 1;; t++)
        for (unsigned way = hexagonal ? 8 : 0; way < (hexagonal ? 20 : 8); way++)
            if (maps_to(first, first + t, way, offset_of(first, first + t, way)))
                return t;
}

static void check_symmetry(const char *name, const struct history *history)
{
    const struct naive *first = &history->phases[0];
    unsigned set = 0;
    for (unsigned way = 0; way < 8; way++) {
        bool holds = true;
        for (int64_t t = 0; t <= history->period; t++)
            holds &= maps_to(first + t, first + t, way, offset_of(first, first, way));
        set |= (unsigned)holds << way;
    }
    const int wide = rect_width(first->bounds) % 2 ? 1 : 2;
    const int high = rect_height(first->bounds) % 2 ? 1 : 2;
    const struct {
        const char *stem;
        unsigned set;
        int number;
    } groups[] = {
        {"C", 0x01, 1},
        {"D2_x", 0x03, 0},
        {"D2_x", 0x81, 0},
        {"D2_+", 0x05, wide},
        {"D2_+", 0x11, high},
        {"C2_", 0x41, wide * high},
        {"C4_", 0x69, wide * high},
        {"D4_+", 0x55, wide * high},
        {"D4_x", 0xc3, wide * high},
        {"D8_", 0xff, wide * high},
    };
    char expected[16] = "";
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (groups[i].set == set)
            snprintf(expected, sizeof expected, "%s%.0d", groups[i].stem, groups[i].number);
    ck_assert_str_eq(name, expected);
}

static void check_shape(const struct properties *found, const struct history *history, bool moves)
{
    struct rect all = {0};
    struct size size = {0, 0};
    for (int64_t t = 0; t < history->period; t++) {
        all = rect_union(moves ? (struct rect){0} : all, history->phases[t].bounds);
        size =
            (struct size){max64(size.width, rect_width(all)), max64(size.height, rect_height(all))};
    }
    ck_assert_int_eq(found->size.width, size.width);
    ck_assert_int_eq(found->size.height, size.height);
    ck_assert_int_eq(found->mod, mod_of(history));
    check_symmetry(found->symmetry, history);
}

static bool evolves_alike(const struct pattern *pattern, const struct rule *rule, int64_t age)
{
    struct pattern other = *pattern;
    other.rule = rule;
    struct naive a = naive_from(pattern, age), b = naive_from(&other, age);
    const size_t size = (size_t)(rect_width(a.area) * rect_height(a.area));
    bool alike = true;
    for (int64_t t = 1; t <= age && alike; t++) {
        naive_advance(&a, pattern->generation + t);
        naive_advance(&b, pattern->generation + t);
        alike = memcmp(a.cells, b.cells, size) == 0;
    }
    naive_free(&a);
    naive_free(&b);
    return alike;
}

/* Flips an isotropic transition. False unless `arrangement` is the least of its orientations. */
static bool flip(struct rule *rule, unsigned arrangement)
{
    const struct rule before = *rule;
    for (unsigned way = 0; way < 8; way++) {
        unsigned image = 0;
        EACH_CELL(at, ((struct rect){-1, -1, 2, 2}))
        if (arrangement & arrangement_bit(at))
            image |= arrangement_bit(oriented(at, way));
        if (image < arrangement)
            return false;
        if (rule_next(rule, image) == rule_next(&before, image))
            rule->table[image / 64] ^= UINT64_C(1) << image % 64;
    }
    return true;
}

/* A rule one transition away from an end of the range works exactly if it is inside. */
static void check_rules(const struct properties *found, const struct pattern *pattern, int64_t age)
{
    ck_assert(evolves_alike(pattern, &found->min_rule, age));
    ck_assert(evolves_alike(pattern, &found->max_rule, age));
    ck_assert(!rule_next(&found->max_rule, 0));
    for (unsigned cells = 1; cells < ARRANGEMENTS; cells++) {
        const bool in_min = rule_next(&found->min_rule, cells);
        const bool in_max = rule_next(&found->max_rule, cells);
        struct rule near = in_min ? found->min_rule : found->max_rule;
        if (flip(&near, cells))
            ck_assert_int_eq(evolves_alike(pattern, &near, age), in_max && !in_min);
    }
}

static void check_object(const struct pattern *pattern, const struct verdict *verdict)
{
    struct properties found;
    assert_ok(properties_find(&found, ALL_PROPERTIES, pattern, verdict, &options, &err));
    struct history history = {.period = verdict->motion.period};
    for (int64_t t = 0; t <= history.period; t++) {
        history.phases[t] = naive_from(pattern, history.period);
        naive_advance(&history.phases[t], pattern->generation + t);
    }
    check_counts(&found, &history, verdict->kind);
    if (pattern->grid.topology != TOPOLOGY_TORUS)
        check_shape(&found, &history, verdict->kind == KIND_SPACESHIP);
    const struct rule *rule = pattern->rule;
    if (rule->family != FAMILY_TWO_STATE || rule_next(rule, 0))
        ck_assert(!(found.known & PROPERTY_RULES));
    else if (rule->neighbourhood != HEXAGONAL)
        ck_assert(found.known & PROPERTY_RULES);
    if (found.known & PROPERTY_RULES)
        check_rules(&found, pattern, history.period);
    for (int64_t t = 0; t <= history.period; t++)
        naive_free(&history.phases[t]);
    properties_release(&found);
}

/* Returns the kind of the pattern, or KIND_UNKNOWN if it was not checked. */
static enum kind check_if_object(const struct pattern *pattern)
{
    struct rect box;
    struct verdict verdict = {0};
    assert_ok(cells_bounds(pattern->cells, &box, &err));
    if (!rect_is_empty(box) && rect_longer_side(box) <= MAX_SIDE)
        assert_ok(period_find(&verdict.motion, pattern, MAX_PERIOD, &options, &err));
    if (verdict.motion.period == 0)
        return KIND_UNKNOWN;
    verdict.kind = motion_moves(verdict.motion) ? KIND_SPACESHIP
                   : verdict.motion.period > 1  ? KIND_OSCILLATOR
                                                : KIND_STILL_LIFE;
    check_object(pattern, &verdict);
    return verdict.kind;
}

static void advance(struct pattern *pattern, int64_t generation)
{
    struct engine *engine;
    assert_ok(engine_new(&engine, pattern, &options, &err));
    assert_ok(engine_advance(engine, generation, &err));
    engine_free(engine);
}

START_TEST(random_objects_meet_the_definitions)
{
    uint64_t seed = (uint64_t)_i;
    int changing = 0;
    for (int try = 0; try < 20 * TRIES && changing < TRIES / 4; try++) {
        struct pattern pattern = random_soup(universes[_i], &seed);
        advance(&pattern, random_between(&seed, 1, SETTLING));
        struct verdict verdict = {0};
        assert_ok(period_find(&verdict.motion, &pattern, 1, &options, &err));
        /* Still lifes are by far the commonest, and show the least. */
        if (try < TRIES / 4 || verdict.motion.period == 0 || motion_moves(verdict.motion))
            changing += check_if_object(&pattern) > KIND_STILL_LIFE;
        pattern_release(&pattern);
    }
    ck_assert_msg(changing > 0, "%s: no oscillator or ship", universes[_i]);
}
END_TEST

START_TEST(rules_cover_a_whole_life)
{
    uint64_t seed = (uint64_t)_i;
    for (int checked = 0; checked < 3;) {
        struct pattern pattern = random_soup("B3/S23", &seed);
        struct verdict verdict;
        assert_ok(identify(&verdict, &pattern,
                           (struct identify_limits){.generations = SAMPLE_AGE / 2}, &options,
                           &err));
        if (verdict.kind == KIND_DIES || verdict.kind == KIND_SETTLES) {
            struct properties found;
            assert_ok(properties_find(&found, ALL_PROPERTIES, &pattern, &verdict, &options, &err));
            ck_assert_uint_eq(found.known, PROPERTY_RULES);
            check_rules(&found, &pattern, SAMPLE_AGE);
            checked++;
        }
        pattern_release(&pattern);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_objects_meet_the_definitions, 0, COUNT_OF(universes));
    tcase_add_loop_test(tests, rules_cover_a_whole_life, 0, 2);
}
