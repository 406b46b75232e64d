liblife_a_SOURCES += \
    src/engine/activity.c src/engine/activity.h \
    src/engine/choice.c src/engine/choice.h \
    src/engine/circuit.c src/engine/circuit.h \
    src/engine/cycle.c src/engine/cycle.h \
    src/engine/dense.c \
    src/engine/engine.c src/engine/engine.h \
    src/engine/fleet.c src/engine/fleet.h \
    src/engine/hash.c \
    src/engine/kernel.h src/engine/kernel_list.c \
    src/engine/patch.h \
    src/engine/rim.c src/engine/rim.h \
    src/engine/run.c src/engine/run.h \
    src/engine/sheet.c src/engine/sheet.h src/engine/sheet_blocks.c src/engine/sheet_measure.c \
    src/engine/ship.c src/engine/ship.h \
    src/engine/shore.c src/engine/shore.h \
    src/engine/sweep.c src/engine/sweep.h \
    src/engine/tiles.c \
    src/engine/tiling.c src/engine/tiling.h src/engine/tiling_cells.c \
    src/engine/waking.c src/engine/waking.h

# The same sources once per instruction set. Only these files are compiled with -m flags.
kernel_sources = \
    src/engine/kernel_rows.c src/engine/kernel_squares.c \
    src/engine/network.h src/engine/vector.h

liblife_a_DEPENDENCIES = $(liblife_a_LIBADD)

noinst_LIBRARIES += libportable.a
libportable_a_SOURCES = $(kernel_sources)
libportable_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=portable -DVECTOR_BYTES=8 -fno-tree-vectorize
liblife_a_LIBADD += $(libportable_a_OBJECTS)

if X86
noinst_LIBRARIES += libsse2.a libavx2.a libavx512.a
libsse2_a_SOURCES = $(kernel_sources)
libsse2_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=sse2 -DVECTOR_BYTES=16
libavx2_a_SOURCES = $(kernel_sources)
libavx2_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=avx2 -DVECTOR_BYTES=32 -mavx2 -mbmi2
libavx512_a_SOURCES = $(kernel_sources)
libavx512_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=avx512 -DVECTOR_BYTES=64 -mavx512f -mavx512vl -mbmi2
liblife_a_LIBADD += $(libsse2_a_OBJECTS) $(libavx2_a_OBJECTS) $(libavx512_a_OBJECTS)
endif

if NEON
noinst_LIBRARIES += libneon.a
libneon_a_SOURCES = $(kernel_sources)
libneon_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=neon -DVECTOR_BYTES=16
liblife_a_LIBADD += $(libneon_a_OBJECTS)
endif
