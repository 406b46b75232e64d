# One non-recursive build. Each folder lists its own files in a local.mk.

FEATURE_FLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
AM_CPPFLAGS = $(FEATURE_FLAGS) -I$(srcdir)/src $(DEPS_CFLAGS)
# Apart from CFLAGS, so that -Werror can be added without failing the probes of configure.
WARNINGS = -Wall -Wextra
AM_CFLAGS = -std=gnu11 -pthread $(WARNINGS)
ARFLAGS = cr

# Everything below src/cli: the program, the tests and the fuzzers link it.
noinst_LIBRARIES = liblife.a
liblife_a_SOURCES =
liblife_a_LIBADD =
PROGRAM_LIBS = liblife.a $(DEPS_LIBS)

bin_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = bootstrap .ci/run .gitignore README.md docs

include src/base/local.mk
include src/rule/local.mk
include src/pattern/local.mk
include src/engine/local.mk
include src/format/local.mk
include src/render/local.mk
include src/report/local.mk
include src/analysis/local.mk
include src/sink/local.mk
include src/job/local.mk
include src/cli/local.mk
include data/local.mk
include tests/local.mk
