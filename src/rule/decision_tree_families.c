/* The decision trees of the families that build on a two-state table. The table's own tree is made
 * first. A node of the family's tree then depends only on a node of that tree, and on which states
 * have been seen among the neighbours. */
#include <string.h>

#include "base/array.h"
#include "rule/rule_file.h"

/* The cell on which each level branches. A tree without corners starts at FIRST_SIDE. */
static const unsigned cell_at_level[] = {CELL_NW, CELL_NE, CELL_SW, CELL_SE,  CELL_N,
                                         CELL_W,  CELL_E,  CELL_S,  CELL_SELF};
enum { FIRST_SIDE = 4, CENTRE = 8 };

#define STATE(s) (UINT32_C(1) << (s))
#define ODD_STATES UINT32_C(0xaaaaaaaa)

/* The states whose presence among the neighbours matters, beyond being alive. */
#define NOTICED_STATES (ODD_STATES | STATE(6) | STATE(14) | STATE(18) | STATE(20) | STATE(22))

/* The state that a cell born of these live states inherits from one of them, or 0 if none. */
static unsigned inherited_state(uint32_t parents)
{
    const unsigned highest = 31 - (unsigned)__builtin_clz(parents | 1);
    const uint32_t others = parents & ~STATE(highest) & ~STATE(highest >= 13 ? 3 : 7);
    return highest >= 9 && others == 0 ? highest : 0;
}

static unsigned born_state(uint32_t parents)
{
    const unsigned inherited = inherited_state(parents);
    if (inherited != 0)
        return inherited;
    return parents % STATE(13) & ~STATE(7) ? 1 : 13;
}

/* Adds `state` to the set. Sets that act alike whatever is added later become one set, which keeps
 * their number in the hundreds. */
static uint32_t add_touched(uint32_t touched, unsigned state)
{
    touched |= STATE(state) & NOTICED_STATES;
    const uint32_t parents = touched & ODD_STATES;
    if (parents == 0 || parents == STATE(3) || parents == STATE(7) || inherited_state(parents) != 0)
        return touched;
    return (touched ^ parents) | (born_state(parents) == 1 ? STATE(1) : STATE(13) | STATE(15));
}

static unsigned super_next(unsigned state, bool lives, uint32_t touched)
{
    const bool killed = touched & STATE(6);
    if (killed && (state == 7 || state == 8 || state >= 13))
        return 0;
    if (state % 2 == 1) {
        static const uint8_t remains[SUPER_STATES] = {
            [1] = 2, [3] = 4, [5] = 4, [7] = 8, [9] = 10, [11] = 12};
        return lives && !killed ? state : remains[state];
    }
    if (lives && state != 6)
        return state == 4 || state == 8 ? state - 1 : born_state(touched & ODD_STATES);

    /* These dead states change when they touch one of `causes`. */
    static const struct {
        uint32_t causes;
        unsigned result;
    } changes[SUPER_STATES] = {[16] = {STATE(14) | ODD_STATES, 14},
                               [18] = {STATE(22), 22},
                               [20] = {STATE(18), 18},
                               [22] = {STATE(20), 20},
                               [24] = {STATE(14) | STATE(18) | ODD_STATES, 18}};
    if (touched & changes[state].causes)
        return changes[state].result;
    return state == 14 ? 0 : state;
}

static unsigned generations_next(unsigned state, bool lives, unsigned states)
{
    if (lives && state <= 1)
        return 1;
    return state == 0 ? 0 : (state + 1) % states;
}

static enum status build_table_node(struct decision_tree_builder *builder, const struct rule *rule,
                                    unsigned level, unsigned arrangement, uint32_t *node,
                                    struct error *err)
{
    uint32_t entries[2];
    for (unsigned alive = 0; alive < 2; alive++) {
        const unsigned extended = arrangement | alive * cell_at_level[level];
        if (level == CENTRE)
            entries[alive] = rule_next(rule, extended);
        else
            TRY(build_table_node(builder, rule, level + 1, extended, &entries[alive], err));
    }
    return decision_tree_intern(builder, entries, node, err);
}

/* What is known on reaching a level, and the node that follows from it. */
struct subtree {
    uint32_t level, table_node, touched;
    uint32_t node;
};

struct family_builder {
    struct decision_tree_builder nodes;
    const struct rule *rule;
    const struct decision_tree *table;
    struct subtree *built;
    size_t count, capacity;
    struct hash_index index;
};

static uint64_t subtree_hash(const void *key)
{
    const struct subtree *subtree = key;
    return ((uint64_t)subtree->touched << 24 | subtree->table_node << 4 | subtree->level) *
           GOLDEN_RATIO_64;
}

static bool subtree_equal(const void *key, const void *item)
{
    return memcmp(key, item, offsetof(struct subtree, node)) == 0;
}

static struct keyed_array keyed_subtrees(const struct family_builder *builder)
{
    return (struct keyed_array){builder->built, sizeof *builder->built, builder->count,
                                subtree_hash, subtree_equal};
}

static enum status build_subtree(struct family_builder *builder, struct subtree at, uint32_t *node,
                                 struct error *err)
{
    const size_t known = hash_index_find(&builder->index, keyed_subtrees(builder), &at);
    if (known != NOT_FOUND) {
        *node = builder->built[known].node;
        return STATUS_OK;
    }
    const struct rule *rule = builder->rule;
    const bool ages = rule->family == FAMILY_GENERATIONS;
    const bool touches = !ages && rule->neighbourhood & cell_at_level[at.level];
    uint32_t entries[MAX_STATES];
    for (unsigned state = 0; state < rule->states; state++) {
        const uint32_t next =
            builder->table->entries[at.table_node + (ages ? state == 1 : state % 2)];
        if (at.level == CENTRE) {
            entries[state] = ages ? generations_next(state, next, rule->states)
                                  : super_next(state, next, at.touched);
        } else {
            const struct subtree child = {at.level + 1, next,
                                          touches ? add_touched(at.touched, state) : at.touched, 0};
            TRY(build_subtree(builder, child, &entries[state], err));
        }
    }
    TRY(decision_tree_intern(&builder->nodes, entries, &at.node, err));
    struct budget *budget = builder->nodes.budget;
    TRY(ARRAY_RESERVE(budget, builder->built, builder->capacity, builder->count + 1, err));
    builder->built[builder->count] = at;
    TRY(hash_index_add(&builder->index, keyed_subtrees(builder), budget, err));
    builder->count++;
    *node = at.node;
    return STATUS_OK;
}

static enum status copy_tree(struct decision_tree **out, const struct decision_tree *tree,
                             struct budget *budget, struct error *err)
{
    const size_t size = sizeof *tree + tree->length * sizeof *tree->entries;
    *out = budget_alloc(budget, 1, size, err);
    if (!*out)
        return STATUS_LIMIT;
    memcpy(*out, tree, size);
    return STATUS_OK;
}

enum status decision_tree_for_rule(struct decision_tree **out, const struct rule *rule,
                                   struct budget *budget, struct error *err)
{
    if (rule->family == FAMILY_FILE)
        return copy_tree(out, rule_file_of(rule)->tree, budget, err);
    const bool has_corners = rule->neighbourhood != VON_NEUMANN;
    const unsigned level = has_corners ? 0 : FIRST_SIDE;
    struct decision_tree_builder nodes = {
        .states = 2, .has_corners = has_corners, .budget = budget};
    uint32_t root = 0;
    enum status status = build_table_node(&nodes, rule, level, 0, &root, err);
    TRY(decision_tree_finish(out, &nodes, root, status));
    if (rule->family == FAMILY_TWO_STATE)
        return STATUS_OK;

    struct decision_tree *table = *out;
    struct family_builder builder = {
        .nodes = {.states = rule->states, .has_corners = has_corners, .budget = budget},
        .rule = rule,
        .table = table};
    status = build_subtree(&builder, (struct subtree){level, root, 0, 0}, &root, err);
    budget_free(table);
    budget_free(builder.built);
    hash_index_release(&builder.index);
    return decision_tree_finish(out, &builder.nodes, root, status);
}
