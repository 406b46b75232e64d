#include "analysis/census/tally.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static uint64_t hash_apgcode(const void *key)
{
    uint64_t hash = 0;
    for (const char *letter = *(const char *const *)key; *letter; letter++)
        hash = 37 * hash + (uint8_t)*letter;
    return hash * GOLDEN_RATIO_64;
}

static bool has_apgcode(const void *key, const void *row)
{
    return strcmp(*(const char *const *)key, ((const struct tally_row *)row)->apgcode) == 0;
}

static struct keyed_array rows_of(const struct tally *tally)
{
    return (struct keyed_array){tally->rows, sizeof *tally->rows, tally->count, hash_apgcode,
                                has_apgcode};
}

static enum status set_text(char **copy, const char *text, struct budget *budget, struct error *err)
{
    const size_t size = strlen(text) + 1;
    char *room = budget_enlarge(budget, *copy, size, 1, err);
    if (!room)
        return STATUS_LIMIT;
    *copy = memcpy(room, text, size);
    return STATUS_OK;
}

static enum status add_row(struct tally *tally, const char *apgcode, struct error *err)
{
    TRY(ARRAY_RESERVE(tally->budget, tally->rows, tally->capacity, tally->count + 1, err));
    struct tally_row *row = &tally->rows[tally->count];
    *row = (struct tally_row){0};
    TRY(set_text(&row->apgcode, apgcode, tally->budget, err));
    const enum status status = hash_index_add(&tally->index, rows_of(tally), tally->budget, err);
    if (status == STATUS_OK)
        tally->count++;
    else
        budget_free(row->apgcode);
    return status;
}

static bool is_better_sample(const char *sample, const char *than)
{
    const size_t length = strlen(sample);
    const size_t other = strlen(than);
    return length != other ? length < other : strcmp(sample, than) < 0;
}

enum status tally_add(struct tally *tally, const char *apgcode, uint128 count, const char *sample,
                      struct error *err)
{
    size_t position = hash_index_find(&tally->index, rows_of(tally), (const void *)&apgcode);
    if (position == NOT_FOUND) {
        position = tally->count;
        TRY(add_row(tally, apgcode, err));
    }
    struct tally_row *row = &tally->rows[position];
    row->count += count;
    if (sample && (!row->sample || is_better_sample(sample, row->sample)))
        TRY(set_text(&row->sample, sample, tally->budget, err));
    return STATUS_OK;
}

static int compare_rows(const void *first, const void *second)
{
    const struct tally_row *a = first;
    const struct tally_row *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return strcmp(a->apgcode, b->apgcode);
}

void tally_sort(struct tally *tally)
{
    if (tally->count == 0)
        return;
    qsort(tally->rows, tally->count, sizeof *tally->rows, compare_rows);
    hash_index_rebuild(&tally->index, rows_of(tally));
}

void tally_release(struct tally *tally)
{
    for (size_t i = 0; i < tally->count; i++) {
        budget_free(tally->rows[i].apgcode);
        budget_free(tally->rows[i].sample);
    }
    budget_free(tally->rows);
    hash_index_release(&tally->index);
    *tally = (struct tally){.budget = tally->budget};
}
