/* Rule files. The tree of a random table is compared with a plain interpreter of the table, which
 * tries every binding and every symmetric image in turn. */
#include <stdio.h>
#include <string.h>

#include "../support/support.h"

#include "rule/rule_file.h"

enum { VARIABLES = 4, MAX_LINES = 24, MAX_VALUES = 3, SAMPLES = 1500 };

/* Each ring lists cells of a 3x3 area in reading order, where 4 is the centre. */
#define VON_NEUMANN_RING "vonNeumann", "1573"
#define MOORE_RING "Moore", "12587630"
#define HEXAGONAL_RING "hexagonal", "158730"
#define LINE_RING "oneDimensional", "35"

/* The generators of a symmetry's group: for each place of the ring, where its cell comes from. */
static const struct shape {
    const char *neighbourhood, *ring, *symmetry, *generators[2];
} shapes[] = {
    {VON_NEUMANN_RING, "none", {0}},
    {VON_NEUMANN_RING, "rotate4", {"1230"}},
    {VON_NEUMANN_RING, "rotate4reflect", {"1230", "0321"}},
    {VON_NEUMANN_RING, "reflect_horizontal", {"0321"}},
    {VON_NEUMANN_RING, "permute", {0}},
    {MOORE_RING, "none", {0}},
    {MOORE_RING, "rotate4", {"23456701"}},
    {MOORE_RING, "rotate8", {"12345670"}},
    {MOORE_RING, "rotate4reflect", {"23456701", "07654321"}},
    {MOORE_RING, "rotate8reflect", {"12345670", "07654321"}},
    {MOORE_RING, "reflect_horizontal", {"07654321"}},
    {MOORE_RING, "permute", {0}},
    {HEXAGONAL_RING, "none", {0}},
    {HEXAGONAL_RING, "rotate2", {"345012"}},
    {HEXAGONAL_RING, "rotate3", {"234501"}},
    {HEXAGONAL_RING, "rotate6", {"123450"}},
    {HEXAGONAL_RING, "rotate6reflect", {"123450", "543210"}},
    {HEXAGONAL_RING, "permute", {0}},
    {LINE_RING, "none", {0}},
    {LINE_RING, "reflect", {"10"}},
    {LINE_RING, "permute", {0}},
};

/* An item is a state, or -1 - v for variable v, which is called 'a' + v. Those from VARIABLES on
 * have all states, and occur once in a line. */
struct table {
    const struct shape *shape;
    int states, count, line_count;
    int used[4]; /* the states that occur, which are few so that lines often match */
    int values[VARIABLES][MAX_VALUES], value_counts[VARIABLES];
    int lines[MAX_LINES][10];
    char images[16][9];
    int image_count;
};

static int pick(uint64_t *seed, int count)
{
    return (int)random_between(seed, 0, count - 1);
}

static void list_images(struct table *table)
{
    memcpy(table->images[table->image_count++], "01234567", (size_t)table->count);
    for (int i = 0; i < table->image_count; i++) {
        for (size_t g = 0; g < 2 && table->shape->generators[g]; g++) {
            char image[9] = "";
            for (int place = 0; place < table->count; place++)
                image[place] = table->images[i][table->shape->generators[g][place] - '0'];
            int known = 0;
            while (known < table->image_count && strcmp(table->images[known], image) != 0)
                known++;
            if (known == table->image_count)
                memcpy(table->images[table->image_count++], image, sizeof image);
        }
    }
}

static struct table random_table(const struct shape *shape, int states, uint64_t *seed)
{
    struct table table = {.shape = shape, .states = states, .count = (int)strlen(shape->ring)};
    list_images(&table);
    for (size_t i = 1; i < COUNT_OF(table.used); i++)
        table.used[i] = 1 + pick(seed, states - 1);
    for (int v = 0; v < VARIABLES; v++) {
        table.value_counts[v] = 1 + pick(seed, MAX_VALUES);
        for (int i = 0; i < table.value_counts[v]; i++)
            table.values[v][i] = table.used[pick(seed, 4)];
    }
    table.line_count = 1 + pick(seed, MAX_LINES);
    for (int n = 0; n < table.line_count; n++) {
        int *line = table.lines[n];
        for (int i = 0; i <= table.count; i++) {
            const int kind = pick(seed, 4);
            line[i] = kind == 0   ? table.used[pick(seed, 4)]
                      : kind == 1 ? -1 - pick(seed, VARIABLES)
                                  : -1 - VARIABLES - i;
        }
        const int input = line[pick(seed, table.count + 1)];
        line[table.count + 1] = input < 0 && input >= -VARIABLES ? input : pick(seed, states);
    }
    return table;
}

static void write_table(const struct table *table, char *at)
{
    at += sprintf(at, "@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\nvar all={0",
                  table->states, table->shape->neighbourhood, table->shape->symmetry);
    for (int state = 1; state < table->states; state++)
        at += sprintf(at, ",%d", state);
    for (int v = 0; v <= VARIABLES + table->count; v++) {
        at += sprintf(at, "}\nvar %c={%s", 'a' + v, v < VARIABLES ? "" : "all");
        for (int i = 0; v < VARIABLES && i < table->value_counts[v]; i++)
            at += sprintf(at, "%s%d", i ? "," : "", table->values[v][i]);
    }
    at += sprintf(at, "}");
    for (int n = 0; n < table->line_count; n++) {
        for (int i = 0; i < table->count + 2; i++) {
            const int item = table->lines[n][i];
            *at++ = i ? ',' : '\n';
            at += item < 0 ? sprintf(at, "%c", 'a' - 1 - item) : sprintf(at, "%d", item);
        }
    }
}

static bool item_matches(const struct table *table, int item, int state)
{
    bool matches = item == state || item < -VARIABLES;
    for (int i = 0; item < 0 && !matches && i < table->value_counts[-1 - item]; i++)
        matches = table->values[-1 - item][i] == state;
    return matches;
}

/* Whether the items from `first` on can each be given a cell that is not in `taken`. */
static bool matches_in_any_order(const struct table *table, const int *items, const int *cells,
                                 int first, unsigned taken)
{
    if (first == table->count)
        return true;
    if (items[first] < -VARIABLES) /* any cell that is left over will do */
        return matches_in_any_order(table, items, cells, first + 1, taken);
    for (int i = 0; i < table->count; i++)
        if (!(taken >> i & 1) && item_matches(table, items[first], cells[i]) &&
            matches_in_any_order(table, items, cells, first + 1, taken | 1U << i))
            return true;
    return false;
}

static bool neighbours_match(const struct table *table, const int *items, const int *cells)
{
    if (strcmp(table->shape->symmetry, "permute") == 0)
        return matches_in_any_order(table, items, cells, 0, 0);
    for (int image = 0; image < table->image_count; image++) {
        int i = 0;
        while (i < table->count &&
               item_matches(table, items[i], cells[table->images[image][i] - '0']))
            i++;
        if (i == table->count)
            return true;
    }
    return false;
}

/* Fills `bound` with binding number `number` of a line. Returns false if it has no such binding. */
static bool bind_line(const struct table *table, const int *line, int number, int bound[10])
{
    memcpy(bound, line, 10 * sizeof *line);
    for (int v = 0; v < VARIABLES; v++) {
        int uses = 0;
        for (int i = 0; i < table->count + 2; i++)
            uses += line[i] == -1 - v;
        if (uses < 2)
            continue;
        for (int i = 0; i < table->count + 2; i++)
            if (line[i] == -1 - v)
                bound[i] = table->values[v][number % table->value_counts[v]];
        number /= table->value_counts[v];
    }
    return number == 0;
}

static int interpret(const struct table *table, const uint8_t area[9])
{
    int cells[8], sum = area[4];
    for (int i = 0; i < table->count; i++)
        sum += cells[i] = area[table->shape->ring[i] - '0'];
    for (int n = 0; sum > 0 && n < table->line_count; n++)
        for (int number = 0, line[10]; bind_line(table, table->lines[n], number, line); number++)
            if (item_matches(table, line[0], area[4]) && neighbours_match(table, line + 1, cells))
                return line[table->count + 1];
    return area[4];
}

static enum status parse(struct rule *rule, const char *text)
{
    return rule_file_parse(rule, &(struct rule_source){"Test", span_of(text), 1, false}, &budget,
                           &err);
}

static int next_state(const struct rule *rule, const uint8_t area[9])
{
    return decision_tree_next(rule_file_of(rule)->tree, area + 4, 3);
}

START_TEST(tree_agrees_with_its_table)
{
    static const int state_counts[] = {2, 3, 4, 7, 65, 256};
    uint64_t seed = (uint64_t)_i;
    int changes = 0;
    for (size_t round = 0; round < COUNT_OF(state_counts); round++) {
        const struct table table = random_table(&shapes[_i], state_counts[round], &seed);
        char text[4096];
        write_table(&table, text);
        struct rule rule;
        assert_ok(parse(&rule, text));
        for (int sample = 0; sample < SAMPLES; sample++) {
            uint8_t area[9];
            for (size_t i = 0; i < sizeof area; i++)
                area[i] = (uint8_t)(pick(&seed, 9) ? table.used[pick(&seed, 4)]
                                                   : pick(&seed, table.states));
            const int expected = interpret(&table, area);
            if (next_state(&rule, area) != expected)
                ck_abort_msg("sample %d of round %zu", sample, round);
            changes += expected != area[4];
        }
        rule_release(&rule);
    }
    ck_assert_int_gt(changes, SAMPLES / 2);
}
END_TEST

START_TEST(wireworld_follows_its_definition)
{
    struct rule rule;
    assert_ok(parse(&rule, wireworld_rule_text));
    for (unsigned cells = 0; cells < 1U << 18; cells++) {
        uint8_t area[9];
        int heads = 0;
        for (unsigned i = 0; i < 9; i++)
            heads += (area[i] = cells >> 2 * i & 3) == 1;
        const int next[] = {0, 2, 3, heads == 1 || heads == 2 ? 1 : 3};
        if (next_state(&rule, area) != next[area[4]])
            ck_abort_msg("area %x", cells);
    }
    rule_release(&rule);
}
END_TEST

#define TABLE "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
#define TREE "@TREE\nnum_states=2\nnum_neighbors=4\n"

/* In each, a cell is born north of a 1, and nowhere else. */
static const char *const spellings[] = {
    TABLE "0,0,0,1,0,1",
    TABLE "000101 # digits",
    TABLE "0 0 0 1 0 1 2 2",
    TABLE "0,0,0,0,0,2\n0,0,0,1,0,1",
    TABLE "var a={2}\nvar a={1}\n0,0,0,a,0,1\nvar a={2}",
    TABLE "var one={1}\n0,0,0,1,0,one\n@TREE\nignored",
    "@RULE x\rAbout: it\r@TABLE \rN_States : 3\r\n\r\nneighborhood: "
    "VONNEUMANN\rsymmetries:rotate4\r"
    "0,0,0,1,0,1\rsymmetries:none\r@ICONS\rXPM",
    TREE "num_nodes=9\n# comment\n1 0 1\n1 1 1 \n2 0 1\n2 0 0\n3 2 3\n3 3 3\n4 4 5\n4 5 5\n5 6 7",
    TREE "num_nodes=9\n1 0 1\n1 1 1\n2 1 1\n2 0 0\n3 2 3\n3 3 3\n4 4 5\n4 5 5\n5 6 7",
};

START_TEST(spelling_is_understood)
{
    struct rule rule;
    assert_ok(parse(&rule, spellings[_i]));
    for (size_t live = 0; live < 9; live++) {
        uint8_t area[9] = {0};
        area[live] = 1;
        ck_assert_int_eq(next_state(&rule, area), live == 4 || live == 7);
    }
    rule_release(&rule);
}
END_TEST

static const struct {
    const char *text;
    uint64_t line;
    const char *message;
} faults[] = {
    {"@RULE x\n@COLORS", 1, "neither @TABLE nor @TREE"},
    {"@TABLE\r\nn_states:257", 2, "2 to 256"},
    {"@TABLE\rn_states:2\r000001", 3, "must start with"},
    {"@TABLE\nsymmetries:none", 2, "must come before"},
    {"@TABLE\nneighborhood:Margolus", 2, "must be vonNeumann"},
    {TABLE "symmetries:rotate8", 5, "no symmetry \"rotate8\""},
    {TABLE "n_states:4", 5, "differs"},
    {TABLE "\n#\n0,0,0,0,1", 7, "needs 6 items"},
    {TABLE "0,0,0,3,0,1", 5, "no state 3"},
    {TABLE "0,0,0,a,0,1", 5, "\"a\" is neither"},
    {TABLE "var a={}", 5, "write a variable"},
    {TABLE "var a={1,2}\n0,0,0,1,0,a", 6, "not among the inputs"},
    {TREE "1 0 1", 4, "must come first"},
    {TREE "num_nodes=1\n1 0 2", 5, "no state 2"},
    {TREE "num_nodes=1\n1 0", 5, "a level and 2 numbers"},
    {TREE "num_nodes=2\n1 0 1\n3 0 0", 6, "not an earlier node of level 2"},
    {TREE "num_nodes=2\n1 0 1\n2 0 1", 6, "not an earlier node of level 1"},
    {TREE "num_nodes=2\n1 0 1", 5, "num_nodes=2"},
    {TREE "num_nodes=1\n1 0 1", 5, "must have level 5"},
};

START_TEST(fault_is_reported_with_its_line)
{
    struct rule rule;
    ck_assert_int_eq(parse(&rule, faults[_i].text), STATUS_BAD_INPUT);
    ck_assert_msg(strstr(err.message, faults[_i].message), "%s", err.message);
    ck_assert_uint_eq(err.location.line, faults[_i].line);
}
END_TEST

START_TEST(later_colors_override)
{
    struct rule rule;
    assert_ok(parse(&rule, "@COLORS\n0 0 0 255 100 1\n3 1 2 3 blue\n4 1 1 1\n9 9 9 9\nprose\n"
                           "@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none"));
    const struct rule_file *file = rule_file_of(&rule);
    ck_assert(!file->has_color[0] && file->has_color[1] && !file->has_color[9]);
    const uint32_t expected[] = {0, 0x000000, 0x552100, 0x010203, 0x010101};
    ck_assert_mem_eq(file->colors, expected, sizeof expected);
    rule_release(&rule);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, tree_agrees_with_its_table, 0, COUNT_OF(shapes));
    tcase_add_test(tests, wireworld_follows_its_definition);
    tcase_add_loop_test(tests, spelling_is_understood, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, fault_is_reported_with_its_line, 0, COUNT_OF(faults));
    tcase_add_test(tests, later_colors_override);
}
