TABLE_TESTS = tests/unit/charts tests/unit/tables
check_PROGRAMS += $(TABLE_TESTS)
TESTS += $(TABLE_TESTS)

libunit_a_SOURCES += tests/unit/paper.c tests/unit/paper.h
tests_unit_charts_LDADD = $(UNIT_TEST_LINK)
tests_unit_tables_LDADD = $(UNIT_TEST_LINK)
