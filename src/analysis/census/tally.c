#include "analysis/census/tally.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static struct point_array rows_of(const struct tally *tally)
{
    return (struct point_array){tally->rows, sizeof *tally->rows, tally->count};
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

static enum status find_row(struct tally_row **out, struct tally *tally, const char *apgcode,
                            struct error *err)
{
    TRY(ARRAY_RESERVE(tally->budget, tally->rows, tally->capacity, tally->count + 1, err));
    struct tally_row *rows = tally->rows;
    TRY(point_index_reserve(&tally->index, rows_of(tally), tally->budget, err));
    uint64_t hash = 0;
    for (const char *letter = apgcode; *letter; letter++)
        hash = 37 * hash + (uint8_t)*letter;
    for (struct point key = {(int64_t)hash, 0};; key.y++) {
        uint32_t *slot = point_index_slot(&tally->index, rows_of(tally), key);
        if (*slot == 0) {
            rows[tally->count] = (struct tally_row){.key = key};
            TRY(set_text(&rows[tally->count].apgcode, apgcode, tally->budget, err));
            *slot = (uint32_t)++tally->count;
        }
        *out = &rows[*slot - 1];
        if (strcmp((*out)->apgcode, apgcode) == 0)
            return STATUS_OK;
    }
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
    struct tally_row *row;
    TRY(find_row(&row, tally, apgcode, err));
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
    point_index_rebuild(&tally->index, rows_of(tally));
}

void tally_release(struct tally *tally)
{
    for (size_t i = 0; i < tally->count; i++) {
        budget_free(tally->rows[i].apgcode);
        budget_free(tally->rows[i].sample);
    }
    budget_free(tally->rows);
    budget_free(tally->index.slots);
    *tally = (struct tally){.budget = tally->budget};
}
