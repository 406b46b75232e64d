check_PROGRAMS += tests/unit/edits
TESTS += tests/unit/edits
tests_unit_edits_LDADD = $(UNIT_TEST_LINK)
