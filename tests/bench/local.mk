# `make bench` measures everything; `make bench ONLY='memory peers:torus'` a section, or those of
# its rows whose names hold a word.
.PHONY: bench
bench: life$(EXEEXT)
	$(AM_V_at)LIFE=$(abs_builddir)/life$(EXEEXT) python3 -B $(srcdir)/tests/bench/bench.py $(ONLY)

EXTRA_DIST += \
    tests/bench/bench.py tests/bench/process.py tests/bench/table.py tests/bench/workloads.py \
    tests/bench/engines.py tests/bench/memory.py tests/bench/peers.py tests/bench/scaling.py \
    tests/bench/soups.py tests/bench/video.py
