/* GATE and SHUFFLE16 of engine/kernel/vector.h in ordinary instructions. */
#ifndef LIFE_TESTS_EMULATED_AVX512_H
#define LIFE_TESTS_EMULATED_AVX512_H

#define GATE(x, y, z, function)                                                                    \
    __extension__({                                                                                \
        const vec X = (x), Y = (y), Z = (z);                                                       \
        (function);                                                                                \
    })

#define SHUFFLE16(table, index)                                                                    \
    __extension__({                                                                                \
        const table16 shuffled = (table);                                                          \
        byte_vec bytes = (index);                                                                  \
        for (size_t byte = 0; byte < sizeof bytes; byte++)                                         \
            bytes[byte] = bytes[byte] & 0x80 ? 0 : shuffled[bytes[byte] % 16];                     \
        bytes;                                                                                     \
    })

#endif
