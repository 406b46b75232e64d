# `make bench` measures everything; `make bench ONLY='memory peers:torus'` a section, or those of
# its rows whose names hold a word.
.PHONY: bench
bench: life$(EXEEXT) tests/bench/gates$(EXEEXT) tests/bench/hash_threads$(EXEEXT)
	$(AM_V_at)LIFE=$(abs_builddir)/life$(EXEEXT) GATES=$(abs_builddir)/tests/bench/gates$(EXEEXT) \
	    HASH_THREADS=$(abs_builddir)/tests/bench/hash_threads$(EXEEXT) \
	    python3 -B $(srcdir)/tests/bench/bench.py $(ONLY)

EXTRA_PROGRAMS += tests/bench/gates tests/bench/hash_threads
tests_bench_hash_threads_LDADD = $(PROGRAM_LIBS)
tests_bench_gates_LDADD = $(PROGRAM_LIBS)
tests_bench_gates_CFLAGS = $(AM_CFLAGS) -march=native
CLEANFILES += tests/bench/gates$(EXEEXT) tests/bench/hash_threads$(EXEEXT)

EXTRA_DIST += \
    tests/bench/bench.py tests/bench/process.py tests/bench/table.py tests/bench/workloads.py \
    tests/bench/engines.py tests/bench/memory.py tests/bench/peers.py tests/bench/scaling.py \
    tests/bench/ceiling.py tests/bench/soups.py tests/bench/video.py tests/bench/cliffs.py \
    tests/bench/survey.py
