FORMAT_TESTS = \
    tests/unit/bitmap tests/unit/notation tests/unit/reading tests/unit/round_trip tests/unit/writing
check_PROGRAMS += $(FORMAT_TESTS)
TESTS += $(FORMAT_TESTS)

libunit_a_SOURCES += tests/unit/format_support.c tests/unit/format_support.h
tests_unit_bitmap_LDADD = $(UNIT_TEST_LINK)
tests_unit_notation_LDADD = $(UNIT_TEST_LINK)
tests_unit_reading_LDADD = $(UNIT_TEST_LINK)
tests_unit_round_trip_LDADD = $(UNIT_TEST_LINK)
tests_unit_writing_LDADD = $(UNIT_TEST_LINK)

format_shell_tests = \
    tests/shell/each.sh tests/shell/fixtures.sh tests/shell/golly.sh tests/shell/rules.sh
TESTS += $(format_shell_tests)
EXTRA_DIST += \
    tests/fixtures/bad-cut.rle \
    tests/fixtures/bad-forward.mc \
    tests/fixtures/bad-web-page.rle \
    tests/fixtures/good-dblife.txt \
    tests/fixtures/good-glider-105.lif \
    tests/fixtures/good-glider-106.lif \
    tests/fixtures/good-glider.cells \
    tests/fixtures/good-glider.csv \
    tests/fixtures/good-glider.mc \
    tests/fixtures/good-glider.rle \
    tests/fixtures/good-torus.rle \
    $(format_shell_tests)
