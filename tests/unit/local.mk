# A unit test is one program, named for its subject, that defines add_tests().
unit_tests = \
    tests/unit/bitmap \
    tests/unit/camera \
    tests/unit/charts \
    tests/unit/edits \
    tests/unit/engines \
    tests/unit/fleet \
    tests/unit/frames \
    tests/unit/growth \
    tests/unit/machine \
    tests/unit/movies \
    tests/unit/notation \
    tests/unit/objects \
    tests/unit/periods \
    tests/unit/pixels \
    tests/unit/pool \
    tests/unit/reading \
    tests/unit/round_trip \
    tests/unit/search \
    tests/unit/tables \
    tests/unit/themes \
    tests/unit/tree \
    tests/unit/writing

check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)

UNIT_TEST_LINK = libunit.a $(LDADD) $(CHECK_LIBS)
tests_unit_bitmap_LDADD = $(UNIT_TEST_LINK)
tests_unit_camera_LDADD = $(UNIT_TEST_LINK)
tests_unit_charts_LDADD = $(UNIT_TEST_LINK)
tests_unit_edits_LDADD = $(UNIT_TEST_LINK)
tests_unit_engines_LDADD = libwide.a $(UNIT_TEST_LINK)
tests_unit_fleet_LDADD = $(UNIT_TEST_LINK)
tests_unit_frames_LDADD = $(UNIT_TEST_LINK)
tests_unit_growth_LDADD = $(UNIT_TEST_LINK)
tests_unit_machine_SOURCES = tests/unit/machine.c src/cli/machine.c
tests_unit_machine_LDADD = $(UNIT_TEST_LINK)
tests_unit_movies_LDADD = $(UNIT_TEST_LINK)
tests_unit_notation_LDADD = $(UNIT_TEST_LINK)
tests_unit_objects_LDADD = $(UNIT_TEST_LINK)
tests_unit_periods_LDADD = $(UNIT_TEST_LINK)
tests_unit_pixels_LDADD = $(UNIT_TEST_LINK)
tests_unit_pool_LDADD = $(UNIT_TEST_LINK)
tests_unit_reading_LDADD = $(UNIT_TEST_LINK)
tests_unit_round_trip_LDADD = $(UNIT_TEST_LINK)
tests_unit_search_LDADD = $(UNIT_TEST_LINK)
tests_unit_tables_LDADD = $(UNIT_TEST_LINK)
tests_unit_themes_LDADD = $(UNIT_TEST_LINK)
tests_unit_tree_LDADD = $(UNIT_TEST_LINK)
tests_unit_writing_LDADD = $(UNIT_TEST_LINK)

# What the tests share.
check_LIBRARIES = libunit.a
libunit_a_SOURCES = \
    tests/unit/film.c tests/unit/film.h \
    tests/unit/format_support.c tests/unit/format_support.h \
    tests/unit/naive.c tests/unit/naive.h \
    tests/unit/paper.c tests/unit/paper.h \
    tests/unit/support.c tests/unit/support.h

# The width and the gates of AVX-512 without its instructions, so that any machine can test them.
check_LIBRARIES += libwide.a
libwide_a_SOURCES = $(kernel_sources) tests/unit/ternary_gate.h
libwide_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=wide -DVECTOR_BYTES=64 -Wno-psabi \
    -include $(srcdir)/tests/unit/ternary_gate.h
