#include "pattern/state_block.h"

#include <string.h>

/* Bit 0 of each byte of a word. */
#define BYTE_ONES (UINT64_MAX / 0xff)

void state_block_occupied(const struct state_block *block, struct block *occupied)
{
    *occupied = block->planes[0];
    for (unsigned plane = 1; plane < block->plane_count; plane++)
        for (int y = 0; y < BLOCK_SIDE; y++)
            occupied->rows[y] |= block->planes[plane].rows[y];
}

void state_block_select(const struct state_block *block, unsigned state, struct block *selected)
{
    memset(selected, state >> block->plane_count ? 0 : 0xff, sizeof *selected);
    for (unsigned plane = 0; plane < block->plane_count; plane++) {
        const uint64_t invert = state >> plane & 1 ? 0 : UINT64_MAX;
        for (int y = 0; y < BLOCK_SIDE; y++)
            selected->rows[y] &= block->planes[plane].rows[y] ^ invert;
    }
}

/* Makes a word's lowest byte the first in memory. */
static uint64_t little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

/* Moves bit i of `bits` to bit 0 of byte i. */
static uint64_t spread_bits(uint8_t bits)
{
    const uint64_t own_bit = bits * BYTE_ONES & UINT64_C(0x8040201008040201);
    return (own_bit + 0x7f * BYTE_ONES) >> 7 & BYTE_ONES;
}

/* The reverse of spread_bits. */
static uint64_t gather_bits(uint64_t bytes)
{
    return (bytes & BYTE_ONES) * UINT64_C(0x0102040810204080) >> 56;
}

void state_block_to_bytes(const struct state_block *block, uint8_t *bytes, size_t stride)
{
    for (size_t y = 0; y < BLOCK_SIDE; y++) {
        for (size_t x = 0; x < BLOCK_SIDE; x += 8) {
            uint64_t states = 0;
            for (unsigned plane = 0; plane < block->plane_count; plane++)
                states |= spread_bits((uint8_t)(block->planes[plane].rows[y] >> x)) << plane;
            states = little_endian(states);
            memcpy(bytes + y * stride + x, &states, sizeof states);
        }
    }
}

void state_block_from_bytes(struct state_block *block, unsigned plane_count, const uint8_t *bytes,
                            size_t stride)
{
    block->plane_count = plane_count;
    for (size_t y = 0; y < BLOCK_SIDE; y++) {
        uint64_t states[BLOCK_SIDE / 8];
        memcpy(states, bytes + y * stride, sizeof states);
        for (unsigned plane = 0; plane < plane_count; plane++) {
            uint64_t row = 0;
            for (size_t i = 0; i < BLOCK_SIDE / 8; i++)
                row |= gather_bits(little_endian(states[i]) >> plane) << 8 * i;
            block->planes[plane].rows[y] = row;
        }
    }
}
