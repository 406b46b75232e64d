/* Integer helpers. */
#ifndef LIFE_BASE_NUMBER_H
#define LIFE_BASE_NUMBER_H

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef unsigned __int128 uint128;
typedef __int128 int128;

enum { UINT128_TEXT_SIZE = 40 };

/* Writes plain decimal digits into `text` and returns it. */
char *uint128_text(uint128 value, char text[UINT128_TEXT_SIZE]);

static inline int64_t min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* The remainder from 0 to divisor - 1. The divisor must be positive, also in the next two. */
static inline int64_t floor_mod(int64_t value, int64_t divisor)
{
    const int64_t rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

static inline int64_t floor_div(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int128 floor_div128(int128 value, int128 divisor)
{
    return value / divisor - (value % divisor < 0);
}

/* Neither argument may be negative. */
static inline int64_t gcd64(int64_t a, int64_t b)
{
    return b == 0 ? a : gcd64(b, a % b);
}

/* A word with its lowest `count` bits set; `count` is clamped to 0..64. */
static inline uint64_t low_bits(int64_t count)
{
    if (count <= 0)
        return 0;
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* Converts between the native byte order and little-endian. */
static inline uint64_t little_endian64(uint64_t value)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? value : __builtin_bswap64(value);
}

/* 2^64 divided by the golden ratio: the usual odd multiplier for hashing. */
#define GOLDEN_RATIO_64 UINT64_C(0x9e3779b97f4a7c15)

/* An unrelated odd multiplier, for the second word of a key. */
#define HASH_MULTIPLIER UINT64_C(0xd6e8feb86659fd93)

/* SplitMix64's finaliser: every input bit reaches every output bit. Seeded soups depend on it. */
static inline uint64_t mix64(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

#endif
