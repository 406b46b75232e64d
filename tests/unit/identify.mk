check_PROGRAMS += tests/unit/periods
TESTS += tests/unit/periods
tests_unit_periods_LDADD = $(UNIT_TEST_LINK)
tests_unit_periods_SOURCES = tests/unit/periods.c tests/unit/naive.c tests/unit/naive.h
