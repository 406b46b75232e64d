#include "rule/decision_tree.h"

#include <string.h>

#include "base/array.h"

struct node_key {
    uint64_t hash;
    const uint32_t *entries;
    const struct decision_tree_builder *builder;
};

static bool node_equal(const void *key, const void *item)
{
    const struct node_key *wanted = key;
    const struct decision_tree_builder *builder = wanted->builder;
    const size_t node = (size_t)((const uint64_t *)item - builder->hashes) * builder->states;
    return wanted->hash == stored_hash(item) &&
           memcmp(wanted->entries, builder->tree->entries + node,
                  builder->states * sizeof *wanted->entries) == 0;
}

static struct keyed_array keyed_nodes(const struct decision_tree_builder *builder)
{
    return (struct keyed_array){builder->hashes, sizeof *builder->hashes, builder->count,
                                stored_hash, node_equal};
}

static enum status append(struct decision_tree_builder *builder, const struct node_key *key,
                          struct error *err)
{
    const size_t node = builder->count * builder->states, length = node + builder->states;
    const size_t size = sizeof *builder->tree + length * sizeof *key->entries;
    if (length > INT32_MAX)
        return fail(err, STATUS_LIMIT, "the rule's decision tree passes 2^31 entries");
    if (!builder->tree || budget_size(builder->tree) < size) {
        void *larger = budget_enlarge(builder->budget, builder->tree, size + size / 2, 1, err);
        if (!larger)
            return STATUS_LIMIT;
        builder->tree = larger;
    }
    TRY(ARRAY_RESERVE(builder->budget, builder->hashes, builder->capacity, builder->count + 1,
                      err));
    builder->hashes[builder->count] = key->hash;
    TRY(hash_index_add(&builder->index, keyed_nodes(builder), builder->budget, err));
    memcpy(builder->tree->entries + node, key->entries, builder->states * sizeof *key->entries);
    builder->count++;
    return STATUS_OK;
}

enum status decision_tree_intern(struct decision_tree_builder *builder, const uint32_t *entries,
                                 uint32_t *node, struct error *err)
{
    struct node_key key = {0, entries, builder};
    for (unsigned i = 0; i < builder->states; i++)
        key.hash = (key.hash + entries[i]) * GOLDEN_RATIO_64;
    size_t position = hash_index_find(&builder->index, keyed_nodes(builder), &key);
    if (position == NOT_FOUND) {
        position = builder->count;
        TRY(append(builder, &key, err));
    }
    *node = (uint32_t)(position * builder->states);
    return STATUS_OK;
}

enum status decision_tree_finish(struct decision_tree **out, struct decision_tree_builder *builder,
                                 uint32_t root, enum status status)
{
    budget_free(builder->hashes);
    hash_index_release(&builder->index);
    *out = NULL;
    if (status != STATUS_OK) {
        budget_free(builder->tree);
        return status;
    }
    *out = builder->tree;
    **out = (struct decision_tree){builder->states, builder->has_corners, root,
                                   builder->count * builder->states};
    return STATUS_OK;
}
