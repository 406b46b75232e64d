#include "render/heat.h"

#include <string.h>

#define SPREAD_1(bytes) (bytes), (bytes) + 1
#define SPREAD_2(bytes) SPREAD_1(bytes), SPREAD_1((bytes) + (UINT64_C(1) << 8))
#define SPREAD_3(bytes) SPREAD_2(bytes), SPREAD_2((bytes) + (UINT64_C(1) << 16))
#define SPREAD_4(bytes) SPREAD_3(bytes), SPREAD_3((bytes) + (UINT64_C(1) << 24))
#define SPREAD_5(bytes) SPREAD_4(bytes), SPREAD_4((bytes) + (UINT64_C(1) << 32))
#define SPREAD_6(bytes) SPREAD_5(bytes), SPREAD_5((bytes) + (UINT64_C(1) << 40))
#define SPREAD_7(bytes) SPREAD_6(bytes), SPREAD_6((bytes) + (UINT64_C(1) << 48))

/* Eight bits as eight bytes of 0 or 1, the lowest bit in the lowest byte. */
static const uint64_t bits_as_bytes[256] = {SPREAD_7(0), SPREAD_7(UINT64_C(1) << 56)};

/* Merges a generation's blocks with the patches of the one before, which are in `spare`. */
struct recording {
    struct history *history;
    size_t next; /* the first of the old patches that is not yet taken */
};

static bool any_heat(const struct block *heat, int bits, struct block *restrict warm)
{
    *warm = heat[0];
    for (int bit = 1; bit < bits; bit++)
        for (int y = 0; y < BLOCK_SIDE; y++)
            warm->rows[y] |= heat[bit].rows[y];
    return !block_is_empty(warm);
}

/* Takes one from the heat of warm cells, then gives changed cells all the heat or none. Returns
 * false if no cell was warm and none lived, so that none is warm now unless it lives. */
static bool pass_generation(const struct theme *theme, struct block *restrict planes,
                            const struct block *restrict now)
{
    const uint64_t if_born = theme->born.count ? UINT64_MAX : 0;
    const uint64_t if_died = theme->died.count ? UINT64_MAX : 0;
    struct block borrow, changed, heated;
    const bool marked = any_heat(planes + 1, theme->heat_bits, &borrow) || !block_is_empty(planes);
    for (int y = 0; y < BLOCK_SIDE; y++) {
        changed.rows[y] = planes[0].rows[y] ^ now->rows[y];
        heated.rows[y] = changed.rows[y] & ((now->rows[y] & if_born) | (~now->rows[y] & if_died));
    }
    planes[0] = *now;
    for (int bit = 1; bit <= theme->heat_bits; bit++) {
        for (int y = 0; y < BLOCK_SIDE; y++) {
            const uint64_t heat = planes[bit].rows[y];
            planes[bit].rows[y] = ((heat ^ borrow.rows[y]) & ~changed.rows[y]) | heated.rows[y];
            borrow.rows[y] &= ~heat;
        }
    }
    return marked;
}

/* Frees the patch if it fails. */
static enum status keep(struct history *history, struct patch patch, struct error *err)
{
    struct patches *patches = &history->patches;
    struct patch *items = budget_reserve(history->budget, patches->items, &patches->capacity,
                                         patches->count + 1, sizeof *items, err);
    if (!items) {
        budget_free(patch.planes);
        return STATUS_LIMIT;
    }
    patches->items = items;
    items[patches->count++] = patch;
    return STATUS_OK;
}

/* Passes the old patches before `corner`, in which nothing lives now. */
static enum status cool_until(struct recording *recording, struct point corner, struct error *err)
{
    static const struct block empty;
    struct history *history = recording->history;
    while (recording->next < history->spare.count &&
           point_precedes(history->spare.items[recording->next].corner, corner)) {
        const struct patch patch = history->spare.items[recording->next++];
        if (pass_generation(history->theme, patch.planes, &empty))
            TRY(keep(history, patch, err));
        else
            budget_free(patch.planes);
    }
    return STATUS_OK;
}

static enum status record_block(void *context, struct point corner, const struct block *block,
                                struct error *err)
{
    struct recording *recording = context;
    struct history *history = recording->history;
    const struct theme *theme = history->theme;
    TRY(cool_until(recording, corner, err));
    struct patch patch = {corner, NULL};
    if (recording->next < history->spare.count &&
        !point_precedes(corner, history->spare.items[recording->next].corner))
        patch = history->spare.items[recording->next++];
    else
        patch.planes =
            budget_alloc(history->budget, (size_t)theme->heat_bits + 1, sizeof *block, err);
    if (!patch.planes)
        return STATUS_LIMIT;
    if (history->known || theme->starts_newborn)
        pass_generation(theme, patch.planes, block);
    else
        patch.planes[0] = *block;
    return keep(history, patch, err);
}

static void drop_patches(struct patches *patches, size_t first)
{
    for (size_t i = first; i < patches->count; i++)
        budget_free(patches->items[i].planes);
    patches->count = 0;
}

static bool is_large(struct rect rect)
{
    return (int128)rect_width(rect) * rect_height(rect) > HISTORY_MAX_AREA;
}

static enum status is_vast(struct cells *cells, struct rect window, bool *vast, struct error *err)
{
    *vast = false;
    if (!is_large(window))
        return STATUS_OK;
    uint128 population;
    struct rect bounds;
    TRY(cells_bounds(cells, &bounds, err));
    TRY(cells_population(cells, &population, err));
    *vast = population > HISTORY_MAX_POPULATION && is_large(rect_intersection(bounds, window));
    return STATUS_OK;
}

enum status history_record(struct history *history, struct cells *cells, int64_t generation,
                           struct rect window, struct error *err)
{
    bool vast;
    TRY(is_vast(cells, window, &vast, err));
    if (vast || generation - 1 != history->generation)
        history_release(history);
    if (vast)
        return STATUS_OK;
    const struct patches old = history->patches;
    history->patches = history->spare;
    history->spare = old;
    struct recording recording = {history, 0};
    enum status status = cells_visit(cells, window, record_block, &recording, err);
    if (status == STATUS_OK)
        status = cool_until(&recording, (struct point){INT64_MAX, INT64_MAX}, err);
    drop_patches(&history->spare, recording.next);
    history->known = true;
    history->generation = generation;
    return status;
}

uint64_t history_row_marks(const struct history *history, const struct patch *patch, int64_t y)
{
    uint64_t marks = 0;
    for (int plane = 0; plane <= history->theme->heat_bits; plane++)
        marks |= patch->planes[plane].rows[y];
    return marks;
}

void planes_row_indices(const struct block *planes, int count, int64_t y,
                        uint8_t indices[BLOCK_SIDE])
{
    uint64_t words[BLOCK_SIDE / 8] = {0};
    for (int plane = count - 1; plane >= 0; plane--) {
        const uint64_t row = planes[plane].rows[y];
#pragma GCC unroll 8
        for (size_t i = 0; i < COUNT_OF(words); i++)
            words[i] = 2 * words[i] + bits_as_bytes[row >> 8 * i & 0xff];
    }
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = little_endian64(words[i]);
    memcpy(indices, words, sizeof words);
}

void history_release(struct history *history)
{
    drop_patches(&history->patches, 0);
    budget_free(history->patches.items);
    budget_free(history->spare.items);
    *history = (struct history){.theme = history->theme, .budget = history->budget};
}
