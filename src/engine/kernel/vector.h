/* The vector type of a kernel. The build defines KERNEL, its name, and VECTOR_BYTES. The file that
 * includes this defines LANE_BITS, and may define a narrower WIDEST_VECTOR. */
#ifndef LIFE_ENGINE_KERNEL_VECTOR_H
#define LIFE_ENGINE_KERNEL_VECTOR_H

#include <stdint.h>
#include <string.h>

#ifndef KERNEL
#define KERNEL portable
#define VECTOR_BYTES 8
#endif

#if defined WIDEST_VECTOR && VECTOR_BYTES > WIDEST_VECTOR
#undef VECTOR_BYTES
#define VECTOR_BYTES WIDEST_VECTOR
#endif

#define PASTE(a, b) a##b
#define EXPAND_AND_PASTE(a, b) PASTE(a, b)
#define EXPORTED(prefix) EXPAND_AND_PASTE(prefix, KERNEL)

#define ALWAYS_INLINE inline __attribute__((always_inline))
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 64")
#endif

#if defined LANE_BITS && LANE_BITS == 32
typedef uint32_t lane;
#define LANES (VECTOR_BYTES / 4)
#else
typedef uint64_t lane;
#define LANES (VECTOR_BYTES / 8)
#endif

typedef lane vec __attribute__((vector_size(VECTOR_BYTES)));

#if LANES == 1
#define EACH_LANE(f) f(0)
#elif LANES == 2
#define EACH_LANE(f) f(0), f(1)
#elif LANES == 4
#define EACH_LANE(f) f(0), f(1), f(2), f(3)
#else
#define EACH_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#endif

/* Lane i of the result is lane source(i) of a and b laid end to end. */
#ifdef __clang__
#define SHUFFLE(a, b, source) __builtin_shufflevector(a, b, EACH_LANE(source))
#else
#define SHUFFLE(a, b, source) __builtin_shuffle(a, b, (vec){EACH_LANE(source)})
#endif

#define ONE_BEFORE(i) (LANES - 1 + (i))
#define ONE_AFTER(i) (1 + (i))

/* Each lane gets its predecessor; the first gets the last of `before`. */
static ALWAYS_INLINE vec previous_lanes(vec before, vec v)
{
    return SHUFFLE(before, v, ONE_BEFORE);
}

static ALWAYS_INLINE vec next_lanes(vec v, vec after)
{
    return SHUFFLE(v, after, ONE_AFTER);
}

/* Loads and stores avoid memcpy, because gcc copies a vector in two halves, and a load stalls if it
 * follows two such stores. */
typedef lane unaligned_vec __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));

static ALWAYS_INLINE vec load(const void *from)
{
    return *(const unaligned_vec *)from;
}

static ALWAYS_INLINE void store(void *to, vec v)
{
    *(unaligned_vec *)to = v;
}

#ifdef __AVX__
#include <immintrin.h>
#endif

/* AVX-512 computes any function of three vectors in one instruction, but compilers find few of
 * them. X, Y and Z are the three input columns of a truth table, so an expression in them evaluates
 * to the table that the instruction takes. The instruction overwrites x, so a vector that is no
 * longer needed goes there. */
#ifdef __AVX512VL__
enum { X = 0xf0, Y = 0xcc, Z = 0xaa };
#if VECTOR_BYTES == 64
#define GATE(x, y, z, function)                                                                    \
    ((vec)_mm512_ternarylogic_epi64((__m512i)(x), (__m512i)(y), (__m512i)(z), 0xff & (function)))
#else
#define GATE(x, y, z, function)                                                                    \
    ((vec)_mm256_ternarylogic_epi64((__m256i)(x), (__m256i)(y), (__m256i)(z), 0xff & (function)))
#endif
#endif

/* Byte shuffles replace each byte of `index` by that entry of a table. SHUFFLE16 takes a table16,
 * and gives 0 for a negative index. SHUFFLE64 takes an array of 64 bytes. An instruction set may
 * have both, the first, or neither. WIDEST_VECTOR does not narrow those of AVX-512. */
#if defined __AVX512BW__ && VECTOR_BYTES >= 32
#define SHUFFLE_BYTES 64
#else
#define SHUFFLE_BYTES VECTOR_BYTES
#endif

typedef uint8_t byte_vec __attribute__((vector_size(SHUFFLE_BYTES)));
typedef uint8_t table16 __attribute__((vector_size(16), aligned(1), may_alias));

#if defined __AVX512BW__ && SHUFFLE_BYTES == 64
#define SHUFFLE16(table, index)                                                                    \
    ((byte_vec)_mm512_shuffle_epi8(_mm512_broadcast_i32x4((__m128i)(table)), (__m512i)(index)))
#ifdef __AVX512VBMI__
#define SHUFFLE64(table, index)                                                                    \
    ((byte_vec)_mm512_permutexvar_epi8((__m512i)(index), _mm512_loadu_si512(table)))
#endif
#elif defined __AVX2__ && VECTOR_BYTES == 32
#define SHUFFLE16(table, index)                                                                    \
    ((byte_vec)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)(table)), (__m256i)(index)))
#elif defined __aarch64__ && VECTOR_BYTES == 16
#include <arm_neon.h>
#define SHUFFLE16(table, index) ((byte_vec)vqtbl1q_u8((uint8x16_t)(table), (uint8x16_t)(index)))
#define SHUFFLE64(table, index) ((byte_vec)vqtbl4q_u8(vld1q_u8_x4(table), (uint8x16_t)(index)))
#endif

#endif
