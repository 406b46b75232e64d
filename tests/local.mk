# A unit test is one program that defines add_tests() and links UNIT_TEST_LINK.
check_LIBRARIES = libunit.a
libunit_a_SOURCES = tests/unit/support.c tests/unit/support.h
UNIT_TEST_LINK = libunit.a $(LDADD) $(CHECK_LIBS)

# A test that hangs fails.
LOG_COMPILER = timeout --foreground 300

include tests/unit/edit.mk
include tests/unit/engine.mk
include tests/unit/format.mk
include tests/unit/identify.mk
include tests/unit/objects.mk
include tests/unit/render.mk
include tests/unit/table.mk
include tests/shell/local.mk

TESTS += tests/data.sh
EXTRA_DIST += tests/data.sh

include tests/faults/local.mk
include tests/fuzz/local.mk
include tests/lint/local.mk
include tests/bench/local.mk
include tests/install/local.mk
include tests/portability/local.mk
