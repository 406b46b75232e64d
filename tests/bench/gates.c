/* Prints how many cells a second one core could update if logic instructions were the only cost. */
#include <stdint.h>
#include <stdio.h>

#include "base/clock.h"

/* Instructions for a vector of cells: see network.h. AVX-512's have three inputs. */
#if defined __AVX512F__
enum { WIDTH = 512, INSTRUCTIONS = 8 };
#elif defined __AVX2__
enum { WIDTH = 256, INSTRUCTIONS = 16 };
#else
enum { WIDTH = 128, INSTRUCTIONS = 16 };
#endif

#ifdef __x86_64__
#define VECTOR_REGISTER "+x"
#else
#define VECTOR_REGISTER "+w"
#endif

/* There are enough independent values to keep every execution port busy, and enough rounds to make
 * the cost of reading the clock negligible. */
enum { VALUES = 14, GATES_PER_ROUND = 10 * VALUES, ROUNDS = 1 << 20, ATTEMPTS = 40 };

typedef uint8_t bits __attribute__((vector_size(WIDTH / 8)));

static double time_gates(void)
{
    bits values[VALUES + 1] = {0};
    __asm__ volatile("" : VECTOR_REGISTER(values[VALUES]));
    const double start = seconds_now();
    for (int round = 0; round < ROUNDS; round++) {
#pragma GCC unroll 256
        for (int gate = 0; gate < GATES_PER_ROUND; gate++) {
            values[gate % VALUES] |= values[VALUES];
            /* This keeps the compiler from optimising the gate away. */
            __asm__ volatile("" : VECTOR_REGISTER(values[gate % VALUES]));
        }
    }
    return seconds_now() - start;
}

int main(void)
{
    double shortest = time_gates();
    for (int attempt = 1; attempt < ATTEMPTS; attempt++) {
        const double seconds = time_gates();
        shortest = seconds < shortest ? seconds : shortest;
    }
    return printf("%.0f\n", (double)ROUNDS * GATES_PER_ROUND * WIDTH / INSTRUCTIONS / shortest) < 0;
}
