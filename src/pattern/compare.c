#include "pattern/compare.h"

#include <string.h>

#include "pattern/blocks.h"

static enum status digest_block(void *context, struct point corner, const struct block *block,
                                struct error *err)
{
    (void)err;
    uint64_t sum = mix64(mix64((uint64_t)corner.x) + (uint64_t)corner.y);
    for (uint64_t y = 0; y < BLOCK_SIDE; y++)
        sum += mix64(block->rows[y] + y * UINT64_C(0x9e3779b97f4a7c15));
    uint64_t *digest = context;
    *digest = mix64(*digest + sum);
    return STATUS_OK;
}

enum status cells_digest(struct cells *cells, uint64_t *digest, struct error *err)
{
    *digest = 0;
    return cells_visit(cells, WHOLE_PLANE, digest_block, digest, err);
}

static enum status stop_unless_held(void *context, struct point corner, const struct block *block,
                                    struct error *err)
{
    (void)err;
    const struct block *held = blocks_find(context, corner);
    return held && memcmp(held, block, sizeof *block) == 0 ? STATUS_OK : STATUS_STOPPED;
}

enum status cells_equal(struct cells *a, struct cells *b, bool *equal, struct budget *budget,
                        struct error *err)
{
    uint128 population_a, population_b;
    TRY(cells_population(a, &population_a, err));
    TRY(cells_population(b, &population_b, err));
    *equal = false;
    if (population_a != population_b)
        return STATUS_OK;
    struct cells *copy = NULL;
    if (!cells_blocks(a))
        TRY(blocks_copy(&copy, a, WHOLE_PLANE, (struct point){0, 0}, budget, err));
    const enum status status =
        cells_visit(b, WHOLE_PLANE, stop_unless_held, cells_blocks(copy ? copy : a), err);
    cells_free(copy);
    *equal = status == STATUS_OK;
    return status == STATUS_STOPPED ? STATUS_OK : status;
}
