/* The GATE of engine/kernel/vector.h in ordinary instructions. */
#ifndef LIFE_TESTS_TERNARY_GATE_H
#define LIFE_TESTS_TERNARY_GATE_H

#define GATE(x, y, z, function)                                                                    \
    __extension__({                                                                                \
        const vec X = (x), Y = (y), Z = (z);                                                       \
        (function);                                                                                \
    })

#endif
