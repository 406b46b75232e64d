FORMAT_TESTS = tests/unit/notation tests/unit/reading tests/unit/round_trip tests/unit/writing
check_PROGRAMS += $(FORMAT_TESTS)
TESTS += $(FORMAT_TESTS)

libunit_a_SOURCES += tests/unit/format_support.c tests/unit/format_support.h
tests_unit_notation_LDADD = $(UNIT_TEST_LINK)
tests_unit_reading_LDADD = $(UNIT_TEST_LINK)
tests_unit_round_trip_LDADD = $(UNIT_TEST_LINK)
tests_unit_writing_LDADD = $(UNIT_TEST_LINK)

TESTS += tests/shell/fixtures.sh
EXTRA_DIST += \
    tests/fixtures/bad-cut.rle \
    tests/fixtures/bad-forward.mc \
    tests/fixtures/bad-web-page.rle \
    tests/fixtures/good-glider.cells \
    tests/fixtures/good-glider.csv \
    tests/fixtures/good-glider.mc \
    tests/fixtures/good-glider.rle \
    tests/fixtures/good-torus.rle \
    tests/shell/fixtures.sh
