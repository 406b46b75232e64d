# `make lint` checks everything; `make lint FILES='src/base/pool.c man'` only what is named.
.PHONY: lint
lint: $(BUILT_SOURCES)
	$(AM_V_at)cd $(srcdir) && \
	    TIDY_FLAGS='$(FEATURE_FLAGS) -DPACKAGE_STRING="$(PACKAGE)" -Isrc -I$(abs_builddir) $(DEPS_CFLAGS) $(CHECK_CFLAGS) $(AM_CFLAGS)' \
	    tests/lint/run $(FILES)

EXTRA_DIST += .clang-format .clang-tidy tests/lint/includes tests/lint/run
