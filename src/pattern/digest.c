#include "pattern/digest.h"

/* An empty plane adds nothing, so the number of planes in which cells are stored does not matter.
 */
static enum status hash_rows(void *context, struct point corner, const struct state_block *block,
                             struct error *err)
{
    (void)err;
    uint64_t *digest = context;
    for (unsigned plane = 0; plane < block->plane_count; plane++) {
        if (block_is_empty(&block->planes[plane]))
            continue;
        uint64_t sum = mix64(mix64((uint64_t)corner.x + plane) + (uint64_t)corner.y);
        for (uint64_t y = 0; y < BLOCK_SIDE; y++)
            sum += mix64(block->planes[plane].rows[y] + y * GOLDEN_RATIO_64);
        *digest = mix64(*digest + sum);
    }
    return STATUS_OK;
}

enum status cells_digest(struct cells *cells, uint64_t *digest, struct error *err)
{
    *digest = 0;
    return cells_visit_states(cells, WHOLE_PLANE, hash_rows, digest, err);
}

/* The hashes of single cells are added up, so that their order does not matter. */
static uint64_t hash_offset(int64_t x, int64_t y)
{
    return mix64(((uint64_t)y << 32) + (uint64_t)x + 1);
}

uint64_t points_digest(const struct point *cells, size_t count, struct point origin)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < count; i++)
        digest += hash_offset(cells[i].x - origin.x, cells[i].y - origin.y);
    return digest;
}

struct relative_digest {
    struct point origin;
    struct size torus;
    uint64_t sum;
};

static int64_t wrapped(int64_t offset, int64_t side)
{
    return side ? floor_mod(offset, side) : offset;
}

static uint64_t hash_plane(const struct relative_digest *digest, struct point corner,
                           const struct block *block)
{
    uint64_t sum = 0;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        for (uint64_t live = block->rows[y]; live != 0; live &= live - 1) {
            const struct point cell = {corner.x + __builtin_ctzll(live), corner.y + y};
            sum += hash_offset(wrapped(cell.x - digest->origin.x, digest->torus.width),
                               wrapped(cell.y - digest->origin.y, digest->torus.height));
        }
    }
    return sum;
}

/* Each cell's hash is multiplied by its state. */
static enum status hash_offsets(void *context, struct point corner, const struct state_block *block,
                                struct error *err)
{
    (void)err;
    struct relative_digest *digest = context;
    for (unsigned plane = 0; plane < block->plane_count; plane++)
        digest->sum += hash_plane(digest, corner, &block->planes[plane]) << plane;
    return STATUS_OK;
}

enum status cells_digest_from(struct cells *cells, struct point origin, struct size torus,
                              uint64_t *digest, struct error *err)
{
    struct relative_digest relative = {origin, torus, 0};
    TRY(cells_visit_states(cells, WHOLE_PLANE, hash_offsets, &relative, err));
    *digest = relative.sum;
    return STATUS_OK;
}
