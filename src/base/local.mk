liblife_a_SOURCES += \
    src/base/array.c src/base/array.h \
    src/base/budget.c src/base/budget.h \
    src/base/clock.c src/base/clock.h \
    src/base/destination.h \
    src/base/error.c src/base/error.h \
    src/base/formula.h \
    src/base/geometry.h \
    src/base/hash_index.c src/base/hash_index.h \
    src/base/input.c src/base/input.h \
    src/base/number.c src/base/number.h \
    src/base/output.c src/base/output.h \
    src/base/path_parts.c src/base/path_parts.h \
    src/base/png_hooks.c src/base/png_hooks.h \
    src/base/pool.c src/base/pool.h \
    src/base/span.c src/base/span.h \
    src/base/spelling.c src/base/spelling.h \
    src/base/text.c src/base/text.h
