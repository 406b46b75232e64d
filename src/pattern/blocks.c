#include "pattern/blocks.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/hash_index.h"

enum { MIN_SLAB_BLOCKS = 4, MAX_SLAB_BLOCKS = 16383 };

struct block_entry {
    struct point corner;
    struct block *block;
};

/* Blocks are allocated from a list of slabs, so that their addresses never change. */
struct slab {
    struct slab *previous;
    size_t used, capacity;
    struct block blocks[];
};

struct blocks {
    struct cells cells;
    struct budget *budget;
    struct slab *slab;
    struct block_entry *entries;
    size_t count, capacity;
    bool sorted; /* the entries are in visiting order */
    struct hash_index index;
};

static struct keyed_array corners(const struct blocks *blocks)
{
    return KEYED_BY_POINT(blocks->entries, blocks->count);
}

struct block *blocks_find(const struct blocks *blocks, struct point corner)
{
    const size_t i = hash_index_find(&blocks->index, corners(blocks), &corner);
    return i == NOT_FOUND ? NULL : blocks->entries[i].block;
}

static enum status add_slab(struct blocks *blocks, struct error *err)
{
    const size_t affordable = budget_left(blocks->budget) / 8 / sizeof(struct block);
    const size_t wanted = min_size(min_size(blocks->count, MAX_SLAB_BLOCKS), affordable);
    const size_t capacity = max_size(wanted, MIN_SLAB_BLOCKS);
    struct slab *slab =
        budget_alloc(blocks->budget, 1, sizeof *slab + capacity * sizeof(struct block), err);
    if (!slab)
        return STATUS_LIMIT;
    slab->previous = blocks->slab;
    slab->capacity = (budget_size(slab) - sizeof *slab) / sizeof(struct block);
    blocks->slab = slab;
    return STATUS_OK;
}

static enum status add_entry(struct blocks *blocks, struct point corner, struct error *err)
{
    if (!rect_overlaps(block_rect(corner), WHOLE_PLANE))
        return fail_too_far(err);
    if (!blocks->slab || blocks->slab->used == blocks->slab->capacity)
        TRY(add_slab(blocks, err));
    TRY(ARRAY_RESERVE(blocks->budget, blocks->entries, blocks->capacity, blocks->count + 1, err));
    struct block_entry *entry = &blocks->entries[blocks->count];
    *entry = (struct block_entry){corner, &blocks->slab->blocks[blocks->slab->used++]};
    TRY(hash_index_add(&blocks->index, corners(blocks), blocks->budget, err));
    blocks->sorted &= blocks->count == 0 || point_key_compare(entry - 1, entry) < 0;
    blocks->count++;
    return STATUS_OK;
}

enum status blocks_find_or_add(struct blocks *blocks, struct point corner, struct block **out,
                               struct error *err)
{
    *out = blocks_find(blocks, corner);
    if (!*out) {
        TRY(add_entry(blocks, corner, err));
        *out = blocks->entries[blocks->count - 1].block;
    }
    return STATUS_OK;
}

enum status blocks_add_run(struct blocks *blocks, struct point start, int64_t length,
                           struct error *err)
{
    if (!rect_has(WHOLE_PLANE, start) || length > MAX_COORDINATE + 1 - start.x)
        return fail_too_far(err);
    if ((uint64_t)length / BLOCK_SIDE > blocks->budget->limit / sizeof(struct block))
        return fail(err, STATUS_LIMIT, "a run of live cells this long passes --max-memory");
    const int64_t end = start.x + length;
    for (struct point corner = block_corner(start); corner.x < end; corner.x += BLOCK_SIDE) {
        struct block *block;
        TRY(blocks_find_or_add(blocks, corner, &block, err));
        block->rows[start.y - corner.y] |= low_bits(end - corner.x) & ~low_bits(start.x - corner.x);
    }
    return STATUS_OK;
}

/* Adds the part of a block at `from` that falls into the aligned block at `to`. */
static enum status add_overlap(struct blocks *blocks, struct point to, struct point from,
                               const struct block *block, struct error *err)
{
    const int64_t down = from.y - to.y;
    const int64_t rightward = max64(from.x - to.x, 0), leftward = max64(to.x - from.x, 0);
    const int64_t first = max64(-down, 0), last = BLOCK_SIDE - max64(down, 0);
    uint64_t columns = 0;
    for (int64_t y = first; y < last; y++)
        columns |= block->rows[y];
    if (columns << rightward >> leftward == 0)
        return STATUS_OK;
    struct block *target;
    TRY(blocks_find_or_add(blocks, to, &target, err));
    for (int64_t y = first; y < last; y++)
        target->rows[y + down] |= block->rows[y] << rightward >> leftward;
    return STATUS_OK;
}

enum status blocks_add_block(struct blocks *blocks, struct point corner, const struct block *block,
                             struct error *err)
{
    if (!rect_contains(WHOLE_PLANE, block_rect(corner)) &&
        !rect_contains(WHOLE_PLANE, block_bounds(block, corner)))
        return fail_too_far(err);
    const struct point first = block_corner(corner);
    for (int64_t y = first.y; y < corner.y + BLOCK_SIDE; y += BLOCK_SIDE)
        for (int64_t x = first.x; x < corner.x + BLOCK_SIDE; x += BLOCK_SIDE)
            TRY(add_overlap(blocks, (struct point){x, y}, corner, block, err));
    return STATUS_OK;
}

struct addition {
    struct blocks *blocks;
    struct point offset;
};

static enum status add_moved(void *context, struct point corner, const struct block *block,
                             struct error *err)
{
    const struct addition *addition = context;
    if (__builtin_add_overflow(corner.x, addition->offset.x, &corner.x) ||
        __builtin_add_overflow(corner.y, addition->offset.y, &corner.y) ||
        !rect_has(rect_grown(WHOLE_PLANE, BLOCK_SIDE), corner))
        return fail_too_far(err);
    return blocks_add_block(addition->blocks, corner, block, err);
}

enum status blocks_add_cells(struct blocks *blocks, struct cells *cells, struct rect window,
                             struct point offset, struct error *err)
{
    return cells_visit_occupied(cells, window, add_moved, &(struct addition){blocks, offset}, err);
}

enum status blocks_copy(struct cells **out, struct cells *cells, struct rect window,
                        struct point offset, struct budget *budget, struct error *err)
{
    struct blocks *blocks;
    *out = NULL;
    TRY(blocks_new(&blocks, budget, err));
    return cells_hand_over(out, &blocks->cells,
                           blocks_add_cells(blocks, cells, window, offset, err));
}

static enum status population(struct cells *cells, uint128 *total, struct error *err)
{
    (void)err;
    const struct blocks *blocks = (struct blocks *)cells;
    *total = 0;
    for (size_t i = 0; i < blocks->count; i++)
        *total += block_population(blocks->entries[i].block);
    return STATUS_OK;
}

static enum status bounds(struct cells *cells, struct rect *box, struct error *err)
{
    (void)err;
    const struct blocks *blocks = (struct blocks *)cells;
    *box = (struct rect){0};
    for (size_t i = 0; i < blocks->count; i++) {
        const struct block_entry *entry = &blocks->entries[i];
        if (!rect_contains(*box, block_rect(entry->corner)))
            *box = rect_union(*box, block_bounds(entry->block, entry->corner));
    }
    return STATUS_OK;
}

/* The index of the first entry that does not precede `corner`. */
static size_t lower_bound(const struct blocks *blocks, struct point corner)
{
    size_t low = 0, high = blocks->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (point_precedes(blocks->entries[middle].corner, corner))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static enum status visit(struct cells *cells, struct rect window, block_visitor *visitor,
                         void *context, struct error *err)
{
    struct blocks *blocks = (struct blocks *)cells;
    if (!blocks->sorted) {
        qsort(blocks->entries, blocks->count, sizeof *blocks->entries, point_key_compare);
        hash_index_rebuild(&blocks->index, corners(blocks));
        blocks->sorted = true;
    }
    const struct point first = block_corner((struct point){window.left, window.top});
    size_t i = lower_bound(blocks, first);
    while (i < blocks->count && blocks->entries[i].corner.y < window.bottom) {
        const struct point corner = blocks->entries[i].corner;
        if (corner.x < first.x)
            i = lower_bound(blocks, (struct point){first.x, corner.y});
        else if (corner.x >= window.right)
            i = lower_bound(blocks, (struct point){first.x, corner.y + BLOCK_SIDE});
        else
            TRY(visitor(context, corner, blocks->entries[i++].block, err));
    }
    return STATUS_OK;
}

static void free_blocks(struct cells *cells)
{
    struct blocks *blocks = (struct blocks *)cells;
    while (blocks->slab) {
        struct slab *previous = blocks->slab->previous;
        budget_free(blocks->slab);
        blocks->slab = previous;
    }
    budget_free(blocks->entries);
    hash_index_release(&blocks->index);
    budget_free(blocks);
}

static const struct cells_ops ops = {
    .population = population, .bounds = bounds, .visit = visit, .free = free_blocks};

enum status blocks_new(struct blocks **out, struct budget *budget, struct error *err)
{
    *out = budget_alloc(budget, 1, sizeof **out, err);
    if (!*out)
        return STATUS_LIMIT;
    **out = (struct blocks){.cells = {&ops}, .budget = budget, .sorted = true};
    return STATUS_OK;
}

struct cells *blocks_cells(struct blocks *blocks)
{
    return (struct cells *)blocks;
}

struct blocks *cells_blocks(struct cells *cells)
{
    return cells->ops == &ops ? (struct blocks *)cells : NULL;
}
