#include "pattern/block.h"

static uint64_t live_columns(const struct block *block)
{
    uint64_t columns = 0;
    for (int y = 0; y < BLOCK_SIDE; y++)
        columns |= block->rows[y];
    return columns;
}

bool block_is_empty(const struct block *block)
{
    return live_columns(block) == 0;
}

/* Baseline x86-64 has no instruction that counts bits; this loop vectorises instead. */
uint32_t block_population(const struct block *block)
{
    const uint64_t pairs = UINT64_MAX / 3, nibbles = UINT64_MAX / 5, bytes = UINT64_MAX / 17;
    const uint64_t quarters = UINT64_MAX / 257;
    uint64_t sums = 0;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        uint64_t word = block->rows[y];
        word -= word >> 1 & pairs;
        word = (word & nibbles) + (word >> 2 & nibbles);
        word = (word + (word >> 4)) & bytes;
        sums += (word + (word >> 8)) & quarters;
    }
    return (uint32_t)(sums * (UINT64_MAX / 0xffff) >> 48);
}

struct rect block_bounds(const struct block *block, struct point corner)
{
    const uint64_t columns = live_columns(block);
    if (columns == 0)
        return (struct rect){0};
    int top = 0, bottom = BLOCK_SIDE;
    while (block->rows[top] == 0)
        top++;
    while (block->rows[bottom - 1] == 0)
        bottom--;
    return (struct rect){corner.x + __builtin_ctzll(columns), corner.y + top,
                         corner.x + BLOCK_SIDE - __builtin_clzll(columns), corner.y + bottom};
}

void block_clip(struct block *block, struct point corner, struct rect window)
{
    const struct rect kept = rect_intersection(block_rect(corner), window);
    const uint64_t columns = low_bits(kept.right - corner.x) & ~low_bits(kept.left - corner.x);
    for (int y = 0; y < BLOCK_SIDE; y++)
        block->rows[y] &= kept.top <= corner.y + y && corner.y + y < kept.bottom ? columns : 0;
}
