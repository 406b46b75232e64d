EXTRA_DIST += tests/portability/run

check_PROGRAMS += tests/portability/no_locale
TESTS += tests/portability/no_locale

# ONLY may name some of: clang tsan aarch64 sse2 zig.
.PHONY: check-portability
check-portability:
	$(MKDIR_P) portability
	cd portability && $(abs_srcdir)/tests/portability/run $(abs_srcdir) $(ONLY)
