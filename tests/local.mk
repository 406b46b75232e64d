# A test that hangs fails. Under a sanitizer, the longest takes several minutes.
LOG_COMPILER = timeout --foreground 1200

# The longest first, so that a parallel run does not end on one core.
include tests/faults/local.mk
include tests/unit/local.mk
include tests/shell/local.mk

TESTS += tests/data.sh tests/object_names.sh
EXTRA_DIST += tests/data.sh tests/object_names.sh tests/fixtures

include tests/fuzz/local.mk
include tests/lint/local.mk
include tests/bench/local.mk
include tests/install/local.mk
include tests/portability/local.mk
