/* Table lookup by byte shuffles (see lookup.h). A byte shuffle looks up one cell in each byte of a
 * vector, so a vector of cells takes eight passes: pass i handles bit i of every byte. */
#ifndef LIFE_ENGINE_KERNEL_LOOKUP_SHUFFLES_H
#define LIFE_ENGINE_KERNEL_LOOKUP_SHUFFLES_H

#include "engine/kernel/network.h"

#ifdef SHUFFLE64

enum { LOOKUP_COST = 6 };

#else

enum { LOOKUP_COST = 10 };

/* A negative index gives 0. So the quarters of the table up to the right one contribute, each its
 * difference from the quarter before. */
static ALWAYS_INLINE byte_vec shuffle_quarters(const uint8_t entries[64], byte_vec index)
{
    const table16 *quarters = (const table16 *)entries;
    byte_vec found = SHUFFLE16(quarters[0], index);
    UNROLLED
    for (size_t i = 1; i < 4; i++) {
        index -= 16;
        found ^= SHUFFLE16(quarters[i] ^ quarters[i - 1], index);
    }
    return found;
}

#define SHUFFLE64 shuffle_quarters

#endif

enum { PASSES = 8 };

struct lookup_window {
    byte_vec behind[PASSES]; /* for each cell, 1 << the triple's value */
    byte_vec own[PASSES];    /* for each cell, the triple's value */
};

/* Processors shift words, not bytes. */
typedef uint64_t word_vec __attribute__((vector_size(SHUFFLE_BYTES)));

static ALWAYS_INLINE word_vec in_each_byte(uint8_t bits)
{
    return (word_vec)((byte_vec){0} + bits);
}

/* Sets `bit`, which must be clear, in the bytes where `entry` has the one bit of `selector`. */
static ALWAYS_INLINE byte_vec copy_bit(byte_vec bytes, uint8_t bit, byte_vec entry,
                                       byte_vec selector)
{
#if defined __AVX512BW__ && SHUFFLE_BYTES == 64
    const __mmask64 is_set = _mm512_test_epi8_mask((__m512i)entry, (__m512i)selector);
    return (byte_vec)_mm512_mask_add_epi8((__m512i)bytes, is_set, (__m512i)bytes,
                                          (__m512i)in_each_byte(bit));
#else
    return bytes | ((byte_vec)((entry & selector) == selector) & bit);
#endif
}

/* As look_up(), given the values of the triple ahead in the low three bits of each byte. */
static ALWAYS_INLINE byte_vec look_up_values(const struct lookup_table *table,
                                             struct lookup_window *window,
                                             const word_vec ahead[PASSES])
{
    const table16 powers_of_two = {1, 2, 4, 8, 16, 32, 64, 128};
    byte_vec next = {0};
    UNROLLED
    for (size_t pass = 0; pass < PASSES; pass++) {
        const word_vec value = ahead[pass] & in_each_byte(TRIPLES - 1);
        const byte_vec entry =
            SHUFFLE64(table->entries, (byte_vec)(value << 3) | window->own[pass]);
        next = copy_bit(next, (uint8_t)(1 << pass), entry, window->behind[pass]);
        window->behind[pass] = SHUFFLE16(powers_of_two, window->own[pass]);
        window->own[pass] = (byte_vec)value;
    }
    return next;
}

/* For triples that are adjacent bits of `rows`. Cells at the end of a row get a wrong result. */
static ALWAYS_INLINE byte_vec look_up_rows(const struct lookup_table *table,
                                           struct lookup_window *window, word_vec rows)
{
    word_vec values[PASSES] = {rows << 1};
    UNROLLED
    for (size_t pass = 1; pass < PASSES; pass++)
        values[pass] = rows >> (pass - 1);
    return look_up_values(table, window, values);
}

#if SHUFFLE_BYTES == VECTOR_BYTES

/* Exchanges some bits of `b` with the bits of `a` that are `distance` higher. */
static ALWAYS_INLINE void swap_bits(word_vec *a, word_vec *b, unsigned distance, uint8_t bits)
{
    const word_vec difference = (*a >> distance ^ *b) & in_each_byte(bits);
    *a ^= difference << distance;
    *b ^= difference;
}

static ALWAYS_INLINE vec look_up(const struct lookup_table *table, struct lookup_window *window,
                                 struct triple ahead)
{
    /* Transposing 4x4 bits puts the values for passes i and i + 4 into the halves of values[i]. The
     * fourth bit of a value is ignored, so `last` needs no partner. */
    const word_vec last = (word_vec)ahead.last;
    word_vec values[PASSES] = {(word_vec)ahead.first, (word_vec)ahead.middle, last, last >> 1};
    swap_bits(&values[0], &values[1], 1, 0x55);
    swap_bits(&values[0], &values[2], 2, 0x33);
    swap_bits(&values[1], &values[3], 2, 0x33);
    UNROLLED
    for (size_t pass = PASSES / 2; pass < PASSES; pass++)
        values[pass] = values[pass - PASSES / 2] >> 4;
    return (vec)look_up_values(table, window, values);
}

#endif

#endif
