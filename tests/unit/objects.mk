check_PROGRAMS += tests/unit/objects
TESTS += tests/unit/objects
tests_unit_objects_LDADD = $(UNIT_TEST_LINK)
