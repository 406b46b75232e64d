check_PROGRAMS += tests/fuzz/replay
fuzz_targets = \
    tests/fuzz/fuzz.c tests/fuzz/fuzz.h tests/fuzz/names.c tests/fuzz/patterns.c \
    tests/fuzz/reports.c tests/fuzz/rule_files.c tests/fuzz/rule_lists.c
tests_fuzz_replay_SOURCES = $(fuzz_targets) tests/fuzz/replay.c
tests_fuzz_replay_LDADD = $(PROGRAM_LIBS)
TESTS += tests/fuzz/replay.sh

EXTRA_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = $(fuzz_targets)
tests_fuzz_fuzzer_LDADD = $(PROGRAM_LIBS)
tests_fuzz_fuzzer_LDFLAGS = -fsanitize=fuzzer

# `make fuzz` runs each target for a minute; `make fuzz ONLY='rle rule' FUZZ_SECONDS=600` some of
# them for longer. It needs clang, and builds in the folder `fuzz`.
FUZZ_SECONDS = 60
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
.PHONY: fuzz
fuzz:
	$(AM_V_at)test -f fuzz/Makefile || \
	    (mkdir -p fuzz && cd fuzz && $(abs_srcdir)/configure --quiet CC=clang CFLAGS='$(FUZZ_CFLAGS)')
	$(AM_V_at)$(MAKE) -C fuzz tests/fuzz/fuzzer
	$(AM_V_at)cd fuzz && $(abs_srcdir)/tests/fuzz/run $(FUZZ_SECONDS) $(ONLY)

EXTRA_DIST += tests/fuzz/cases tests/fuzz/replay.sh tests/fuzz/run tests/fuzz/words.dict
