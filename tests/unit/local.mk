# A unit test is one program, named for its subject, that defines add_tests().
unit_tests = \
    tests/unit/analysis/find \
    tests/unit/analysis/growth \
    tests/unit/analysis/growth_census \
    tests/unit/analysis/objects \
    tests/unit/analysis/periods \
    tests/unit/analysis/properties \
    tests/unit/analysis/fast_soup \
    tests/unit/analysis/soup_search \
    tests/unit/base/hash_index \
    tests/unit/base/pool \
    tests/unit/base/span \
    tests/unit/cli/machine \
    tests/unit/engine/bytes \
    tests/unit/engine/choice \
    tests/unit/engine/engines \
    tests/unit/engine/escaped_ships \
    tests/unit/engine/long_range \
    tests/unit/engine/planes \
    tests/unit/engine/circuit \
    tests/unit/engine/hash_states \
    tests/unit/engine/hash_threads \
    tests/unit/engine/stream \
    tests/unit/engine/tight_memory \
    tests/unit/format/arrays \
    tests/unit/format/bitmap \
    tests/unit/format/boards \
    tests/unit/format/reading \
    tests/unit/format/round_trip \
    tests/unit/format/writing \
    tests/unit/job/schedule \
    tests/unit/pattern/cells \
    tests/unit/pattern/edits \
    tests/unit/pattern/planes \
    tests/unit/pattern/tree \
    tests/unit/render/camera \
    tests/unit/render/camera_path \
    tests/unit/render/frames \
    tests/unit/render/movies \
    tests/unit/render/pixels \
    tests/unit/render/shots \
    tests/unit/render/states \
    tests/unit/render/themes \
    tests/unit/report/charts \
    tests/unit/report/tables \
    tests/unit/rule/rule_file \
    tests/unit/rule/long_range_notation \
    tests/unit/rule/notation

check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)

# The default, so every other program names its own.
LDADD = libunit.a libwide.a $(PROGRAM_LIBS) $(CHECK_LIBS)
tests_unit_cli_machine_SOURCES = tests/unit/cli/machine.c src/cli/system/machine.c

# What the tests share.
check_LIBRARIES = libunit.a
libunit_a_SOURCES = \
    tests/unit/support/capture.c tests/unit/support/capture.h \
    tests/unit/support/format_support.c tests/unit/support/format_support.h \
    tests/unit/support/naive.c tests/unit/support/naive.h \
    tests/unit/support/naive_long_range.c \
    tests/unit/support/naive_states.c \
    tests/unit/support/engine_support.c tests/unit/support/engine_support.h \
    tests/unit/support/table_support.c tests/unit/support/table_support.h \
    tests/unit/support/support.c tests/unit/support/support.h

# The width and the operations of AVX-512 without its instructions, for any machine to test.
check_LIBRARIES += libwide.a
libwide_a_SOURCES = $(kernel_sources) tests/unit/support/emulated_avx512.h
libwide_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=wide -DVECTOR_BYTES=64 -Wno-psabi \
    -include $(srcdir)/tests/unit/support/emulated_avx512.h
