liblife_a_SOURCES += \
    src/engine/choice.c src/engine/choice.h \
    src/engine/context.c src/engine/context.h \
    src/engine/cycle.c src/engine/cycle.h \
    src/engine/engine.c src/engine/engine.h \
    src/engine/engine_list.c \
    src/engine/ops.h \
    src/engine/variant_trial.c src/engine/variant_trial.h \
    src/engine/arena/arena.c src/engine/arena/arena.h \
    src/engine/bytes/byte_tile.c src/engine/bytes/byte_tile.h \
    src/engine/bytes/byte_tiling.c src/engine/bytes/byte_tiling.h \
    src/engine/bytes/bytes.c \
    src/engine/dense/bitgrid.c src/engine/dense/bitgrid.h \
    src/engine/dense/bitgrid_blocks.c \
    src/engine/dense/bitgrid_measure.c \
    src/engine/dense/dense.c \
    src/engine/dense/halo.c src/engine/dense/halo.h \
    src/engine/dense/sweep.c src/engine/dense/sweep.h \
    src/engine/hash/batches.c src/engine/hash/batches.h \
    src/engine/hash/collector.c src/engine/hash/collector.h \
    src/engine/hash/hash.c \
    src/engine/hash/recursion.c src/engine/hash/recursion.h \
    src/engine/hash/state_leaves.c src/engine/hash/state_leaves.h \
    src/engine/hash/team.c src/engine/hash/team.h \
    src/engine/hash/worker.c src/engine/hash/worker.h \
    src/engine/stream/memoize.c src/engine/stream/memoize.h \
    src/engine/stream/stream.c src/engine/stream/stream.h \
    src/engine/stream/summary.c src/engine/stream/summary.h \
    src/engine/kernel/circuit.c src/engine/kernel/circuit.h \
    src/engine/kernel/kernel.h \
    src/engine/kernel/kernel_list.c \
    src/engine/kernel/state_tables.c src/engine/kernel/state_tables.h \
    src/engine/kernel/sums.h \
    src/engine/range/plan.c src/engine/range/plan.h \
    src/engine/range/range.c \
    src/engine/range/sectors.c src/engine/range/sectors.h \
    src/engine/tiles/activity.c src/engine/tiles/activity.h \
    src/engine/tiles/edges.c src/engine/tiles/edges.h \
    src/engine/tiles/escaped_ships.c src/engine/tiles/escaped_ships.h \
    src/engine/tiles/patch.h \
    src/engine/tiles/ship.c src/engine/tiles/ship.h \
    src/engine/tiles/tiles.c \
    src/engine/tiles/tiling.c src/engine/tiles/tiling.h \
    src/engine/tiles/tiling_cells.c \
    src/engine/tiles/waking.c src/engine/tiles/waking.h

# The same sources once per instruction set. Only these files are compiled with -m flags.
kernel_sources = \
    src/engine/kernel/kernel_bytes.c src/engine/kernel/kernel_bytes.h \
    src/engine/kernel/kernel_rows.c src/engine/kernel/kernel_squares.c \
    src/engine/kernel/kernel_sums16.c src/engine/kernel/kernel_sums32.c \
    src/engine/kernel/running_sums.h \
    src/engine/kernel/lookup.h src/engine/kernel/lookup_gates.h \
    src/engine/kernel/lookup_shuffles.h \
    src/engine/kernel/network.h src/engine/kernel/plane_rows.h src/engine/kernel/vector.h

liblife_a_DEPENDENCIES = $(liblife_a_LIBADD)

noinst_LIBRARIES += libportable.a
libportable_a_SOURCES = $(kernel_sources)
libportable_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=portable -DVECTOR_BYTES=8 -fno-tree-vectorize
liblife_a_LIBADD += $(libportable_a_OBJECTS)

if X86
noinst_LIBRARIES += libsse2.a libavx2.a libavx512.a libavx512vbmi.a
libsse2_a_SOURCES = $(kernel_sources)
libsse2_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=sse2 -DVECTOR_BYTES=16
libavx2_a_SOURCES = $(kernel_sources)
libavx2_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=avx2 -DVECTOR_BYTES=32 -mavx2 -mbmi2
libavx512_a_SOURCES = $(kernel_sources)
avx512_flags = -DVECTOR_BYTES=64 -mavx512f -mavx512vl -mavx512bw -mbmi2
libavx512_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=avx512 $(avx512_flags)
libavx512vbmi_a_SOURCES = $(kernel_sources)
libavx512vbmi_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=avx512vbmi $(avx512_flags) -mavx512vbmi
liblife_a_LIBADD += $(libsse2_a_OBJECTS) $(libavx2_a_OBJECTS) $(libavx512_a_OBJECTS) \
    $(libavx512vbmi_a_OBJECTS)
endif

if NEON
noinst_LIBRARIES += libneon.a
libneon_a_SOURCES = $(kernel_sources)
libneon_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=neon -DVECTOR_BYTES=16
liblife_a_LIBADD += $(libneon_a_OBJECTS)
endif
