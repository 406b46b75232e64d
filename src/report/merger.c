#include "report/merger.h"

#include <string.h>
#include <zlib.h>

#include "base/array.h"

static uint64_t hash_key(const void *item)
{
    const struct group_key *key = item;
    uLong checksum = 0;
    for (size_t i = 0; i < LABELS; i++)
        checksum = crc32_z(checksum, (const Bytef *)key->labels[i], strlen(key->labels[i]) + 1);
    return (checksum + (uint64_t)key->generation) * GOLDEN_RATIO_64;
}

static bool keys_equal(const void *first, const void *second)
{
    const struct group_key *a = first, *b = second;
    for (size_t i = 0; i < LABELS; i++)
        if (strcmp(a->labels[i], b->labels[i]) != 0)
            return false;
    return a->generation == b->generation;
}

static struct keyed_array groups_of(const struct merger *merger)
{
    return (struct keyed_array){merger->groups, sizeof *merger->groups, merger->count, hash_key,
                                keys_equal};
}

static enum status add_group(struct merger *merger, struct group_key key, int64_t generation,
                             struct error *err)
{
    TRY(ARRAY_RESERVE(merger->budget, merger->groups, merger->capacity, merger->count + 1, err));
    size_t size = LABELS;
    for (size_t i = 0; i < LABELS; i++)
        size += strlen(key.labels[i]);
    char *texts = budget_alloc(merger->budget, size, 1, err), *next = texts;
    if (!texts)
        return STATUS_LIMIT;
    for (size_t i = 0; i < LABELS; i++) {
        const size_t length = strlen(key.labels[i]) + 1;
        key.labels[i] = memcpy(next, key.labels[i], length);
        next += length;
    }
    merger->groups[merger->count] =
        (struct merged_group){key, texts, generation, .tally.budget = merger->budget};
    const enum status status =
        hash_index_add(&merger->index, groups_of(merger), merger->budget, err);
    if (status == STATUS_OK)
        merger->count++;
    else
        budget_free(texts);
    return status;
}

enum status merger_find_group(struct merger *merger, struct group_key key,
                              struct merged_group **out, struct error *err)
{
    const int64_t generation = key.generation;
    if (!merger->by_generation)
        key.generation = NO_GENERATION;
    size_t position = hash_index_find(&merger->index, groups_of(merger), &key);
    if (position == NOT_FOUND) {
        position = merger->count;
        TRY(add_group(merger, key, generation, err));
    }
    *out = &merger->groups[position];
    if ((*out)->generation != generation)
        (*out)->generation = NO_GENERATION;
    return STATUS_OK;
}

void merger_release(struct merger *merger)
{
    for (size_t i = 0; i < merger->count; i++) {
        budget_free(merger->groups[i].texts);
        tally_release(&merger->groups[i].tally);
    }
    budget_free(merger->groups);
    hash_index_release(&merger->index);
}
