#include "engine/kernel/state_tables.h"

/* The distinct nodes of a level. */
struct level_nodes {
    unsigned count;
    uint32_t at[BYTE_VALUES];
};

static uint8_t number_of(struct level_nodes *nodes, uint32_t node)
{
    unsigned i = 0;
    while (i < nodes->count && nodes->at[i] != node)
        i++;
    if (i == nodes->count)
        nodes->at[nodes->count++] = node;
    return (uint8_t)i;
}

static bool act_alike(const struct decision_tree *tree, const struct level_nodes *nodes, unsigned a,
                      unsigned b)
{
    for (unsigned i = 0; i < nodes->count; i++)
        if (tree->entries[nodes->at[i] + a] != tree->entries[nodes->at[i] + b])
            return false;
    return true;
}

/* Replaces `nodes` by those of the next level. Returns false if the table would be too long. */
static bool compile_level(struct state_level *level, const struct decision_tree *tree,
                          struct level_nodes *nodes, bool is_last)
{
    struct level_nodes children = {0};
    for (unsigned state = 0; state < tree->states; state++) {
        unsigned first = 0;
        while (!act_alike(tree, nodes, first, state))
            first++;
        if (first < state) {
            level->class_start[state] = level->class_start[first];
            continue;
        }
        if (level->length + nodes->count > BYTE_VALUES)
            return false;
        level->class_start[state] = (uint8_t)level->length;
        for (unsigned i = 0; i < nodes->count; i++) {
            const uint32_t entry = tree->entries[nodes->at[i] + state];
            level->next[level->length++] = is_last ? (uint8_t)entry : number_of(&children, entry);
        }
    }
    *nodes = children;
    return true;
}

void state_tables_compile(struct state_tables *tables, const struct decision_tree *tree,
                          ptrdiff_t stride)
{
    const ptrdiff_t offsets[] = {-stride - 1, -stride + 1, stride - 1, stride + 1, -stride,
                                 -1,          1,           stride,     0};
    *tables = (struct state_tables){.tree = tree};
    struct level_nodes nodes = {1, {tree->root}};
    for (size_t i = tree->has_corners ? 0 : 4; i < COUNT_OF(offsets); i++) {
        struct state_level *level = &tables->levels[tables->level_count++];
        level->offset = offsets[i];
        if (!compile_level(level, tree, &nodes, offsets[i] == 0)) {
            tables->level_count = 0;
            return;
        }
    }
}
