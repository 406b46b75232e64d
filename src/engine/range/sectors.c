#include "engine/range/sectors.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { COARSE_ROW_STEP = 16 };

static struct keyed_array keyed(const struct sectors *sectors)
{
    return KEYED_BY_POINT(sectors->at, sectors->count);
}

/* The corner of a cell's sector. Patterns and grids are usually centred on x = 0, so a column of
 * sectors is too. */
static struct point corner_for(const struct sectors *sectors, struct point cell)
{
    return (struct point){((cell.x + SECTOR_WIDTH / 2) & -SECTOR_WIDTH) - SECTOR_WIDTH / 2,
                          cell.y & -sectors->height};
}

static struct sector *find(const struct sectors *sectors, struct point corner)
{
    const size_t position = hash_index_find(&sectors->index, keyed(sectors), &corner);
    return position == NOT_FOUND ? NULL : &sectors->at[position];
}

static uint8_t *cell_at(const struct sector *sector, int64_t x, int64_t y)
{
    return sector->cells + (size_t)(y - sector->area.top) * sector->stride +
           (x - sector->area.left);
}

void sectors_release(struct sectors *sectors)
{
    budget_free(sectors->at);
    budget_free(sectors->bytes);
    hash_index_release(&sectors->index);
}

void sectors_clear(struct sectors *sectors)
{
    sectors->count = 0;
    hash_index_rebuild(&sectors->index, keyed(sectors));
}

static enum status cover_part(struct sectors *sectors, struct point corner, struct rect area,
                              struct error *err)
{
    struct sector *sector = find(sectors, corner);
    if (sector) {
        sector->area = rect_union(sector->area, area);
        return STATUS_OK;
    }
    TRY(ARRAY_RESERVE(sectors->budget, sectors->at, sectors->capacity, sectors->count + 1, err));
    sectors->at[sectors->count] = (struct sector){.corner = corner, .area = area};
    TRY(hash_index_add(&sectors->index, keyed(sectors), sectors->budget, err));
    sectors->count++;
    return STATUS_OK;
}

enum status sectors_cover(struct sectors *sectors, struct rect area, struct error *err)
{
    const struct point first = corner_for(sectors, rect_corner(area));
    for (struct point at = first; at.y < area.bottom; at.y += sectors->height)
        for (at.x = first.x; at.x < area.right; at.x += SECTOR_WIDTH)
            TRY(cover_part(
                sectors, at,
                rect_intersection(area, rect_at(at, (struct size){SECTOR_WIDTH, sectors->height})),
                err));
    return STATUS_OK;
}

static size_t size_of(const struct sector *sector)
{
    return sector->stride * (size_t)rect_height(sector->area);
}

enum status sectors_allocate(struct sectors *sectors, struct error *err)
{
    if (sectors->count == 0)
        return STATUS_OK;
    qsort(sectors->at, sectors->count, sizeof *sectors->at, point_key_compare);
    hash_index_rebuild(&sectors->index, keyed(sectors));
    size_t size = 0;
    for (struct sector *each = sectors->at; each < sectors->at + sectors->count; each++) {
        each->stride = (size_t)((rect_width(each->area) + SUM_ROW_SLACK - 1) & -SUM_ROW_SLACK);
        size += size_of(each);
    }
    if (!sectors->bytes || budget_size(sectors->bytes) < size) {
        /* Memory that has been outgrown once is likely to be outgrown again. */
        size += sectors->bytes ? size / 8 : 0;
        budget_free(sectors->bytes);
        if (!(sectors->bytes = budget_alloc(sectors->budget, size, 1, err)))
            return STATUS_LIMIT;
    }
    uint8_t *bytes = sectors->bytes;
    for (struct sector *each = sectors->at; each < sectors->at + sectors->count; each++) {
        each->cells = bytes;
        bytes += size_of(each);
    }
    return STATUS_OK;
}

static bool has_live(const struct sector *sector, int64_t left, int64_t right, int64_t y)
{
    static const uint8_t zeros[SECTOR_WIDTH];
    return left < right && memcmp(cell_at(sector, left, y), zeros, (size_t)(right - left)) != 0;
}

/* Widens `box` to the live cells of one in every `step` of its rows. Only the cells outside it are
 * read, so a busy sector costs almost nothing. */
static void widen(const struct sector *sector, struct rect *box, int64_t step)
{
    const struct rect area = sector->area;
    for (int64_t y = box->top; y < box->bottom && rect_width(*box) < rect_width(area); y += step) {
        if (has_live(sector, area.left, box->left, y))
            for (box->left = area.left; *cell_at(sector, box->left, y) == 0;)
                box->left++;
        if (has_live(sector, box->right, area.right, y))
            for (box->right = area.right; *cell_at(sector, box->right - 1, y) == 0;)
                box->right--;
    }
}

void sector_find_bounds(struct sector *sector)
{
    const struct rect area = sector->area;
    struct rect box = {area.right, area.top, area.left, area.bottom};
    while (box.top < box.bottom && !has_live(sector, area.left, area.right, box.top))
        box.top++;
    while (box.top < box.bottom && !has_live(sector, area.left, area.right, box.bottom - 1))
        box.bottom--;
    /* A coarse pass first, since along a slanting edge every row would widen the box. */
    widen(sector, &box, COARSE_ROW_STEP);
    widen(sector, &box, 1);
    sector->bounds = rect_is_empty(box) ? (struct rect){0} : box;
}

static enum status cover_block(void *context, struct point corner, const struct state_block *block,
                               struct error *err)
{
    (void)block;
    return sectors_cover(context, block_rect(corner), err);
}

static enum status copy_block(void *context, struct point corner, const struct state_block *block,
                              struct error *err)
{
    (void)err;
    const struct sectors *sectors = context;
    const struct sector *sector = find(sectors, corner_for(sectors, corner));
    state_block_to_bytes(block, cell_at(sector, corner.x, corner.y), sector->stride);
    return STATUS_OK;
}

enum status sectors_load(struct sectors *sectors, struct cells *cells, struct error *err)
{
    TRY(cells_visit_states(cells, WHOLE_PLANE, cover_block, sectors, err));
    TRY(sectors_allocate(sectors, err));
    TRY(cells_visit_states(cells, WHOLE_PLANE, copy_block, sectors, err));
    for (size_t i = 0; i < sectors->count; i++)
        sector_find_bounds(&sectors->at[i]);
    return STATUS_OK;
}

void sectors_add_inputs(const struct sectors *sectors, struct rect area, struct point offset,
                        struct sum_task *task)
{
    const struct point first = corner_for(sectors, rect_corner(area));
    for (struct point at = first; at.y < area.bottom; at.y += sectors->height) {
        for (at.x = first.x; at.x < area.right; at.x += SECTOR_WIDTH) {
            const struct sector *sector = find(sectors, at);
            if (!sector || !rect_overlaps(area, sector->bounds))
                continue;
            const struct rect part = rect_intersection(area, sector->area);
            task->inputs[task->input_count++] = (struct sum_input){
                cell_at(sector, part.left, part.top), sector->stride, rect_moved(part, offset)};
        }
    }
}

static uint64_t count_live(const uint8_t *cells, size_t count)
{
    const uint64_t ones = UINT64_MAX / 0xff, low_bits = 0x7f * ones;
    uint64_t live = 0, word;
    for (; count >= sizeof word; count -= sizeof word, cells += sizeof word) {
        memcpy(&word, cells, sizeof word);
        const uint64_t is_live = (((word & low_bits) + low_bits) | word) >> 7 & ones;
        live += is_live * ones >> 56;
    }
    while (count-- > 0)
        live += *cells++ != 0;
    return live;
}

uint64_t sectors_population(const struct sectors *sectors)
{
    uint64_t population = 0;
    for (size_t i = 0; i < sectors->count; i++) {
        const struct rect box = sectors->at[i].bounds;
        for (int64_t y = box.top; y < box.bottom; y++)
            population +=
                count_live(cell_at(&sectors->at[i], box.left, y), (size_t)rect_width(box));
    }
    return population;
}

struct rect sectors_bounds(const struct sectors *sectors)
{
    struct rect box = {0};
    for (size_t i = 0; i < sectors->count; i++)
        box = rect_union(box, sectors->at[i].bounds);
    return box;
}

struct block_visit {
    unsigned plane_count;
    state_visitor *visitor;
    void *context;
};

/* `band` lies in one row of blocks. */
static enum status visit_band(const struct block_visit *visit, const struct sector *sector,
                              struct rect band, struct error *err)
{
    band = rect_intersection(band, sector->bounds);
    for (struct point at = block_corner(rect_corner(band)); at.x < band.right; at.x += BLOCK_SIDE) {
        const struct rect part = rect_intersection(band, block_rect(at));
        uint8_t bytes[BLOCK_SIDE * BLOCK_SIDE] = {0};
        for (int64_t y = part.top; y < part.bottom; y++)
            memcpy(&bytes[(y - at.y) * BLOCK_SIDE + (part.left - at.x)],
                   cell_at(sector, part.left, y), (size_t)rect_width(part));
        struct state_block block;
        state_block_from_bytes(&block, visit->plane_count, bytes, BLOCK_SIDE);
        TRY(visit->visitor(visit->context, at, &block, err));
    }
    return STATUS_OK;
}

enum status sectors_visit(const struct sectors *sectors, unsigned plane_count, struct rect window,
                          state_visitor *visitor, void *context, struct error *err)
{
    const struct block_visit visit = {plane_count, visitor, context};
    for (size_t first = 0, end = 0; first < sectors->count; first = end) {
        const int64_t top = sectors->at[first].corner.y;
        while (end < sectors->count && sectors->at[end].corner.y == top)
            end++;
        for (int64_t y = top; y < top + sectors->height; y += BLOCK_SIDE) {
            const struct rect band = rect_intersection(
                window, (struct rect){window.left, y, window.right, y + BLOCK_SIDE});
            for (size_t i = first; i < end && !rect_is_empty(band); i++)
                TRY(visit_band(&visit, &sectors->at[i], band, err));
        }
    }
    return STATUS_OK;
}
