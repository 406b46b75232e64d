check_PROGRAMS += tests/unit/test_engines tests/unit/test_tree
TESTS += tests/unit/test_engines tests/unit/test_tree

tests_unit_test_engines_SOURCES = tests/unit/test_engines.c tests/unit/naive.c tests/unit/naive.h
tests_unit_test_engines_LDADD = libwide.a $(UNIT_TEST_LINK)
tests_unit_test_tree_LDADD = $(UNIT_TEST_LINK)

# The width of AVX-512 without its instructions, so that any machine can test it.
check_LIBRARIES += libwide.a
libwide_a_SOURCES = $(kernel_sources)
libwide_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=wide -DVECTOR_BYTES=64 -Wno-psabi
