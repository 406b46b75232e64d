EXTRA_DIST += tests/portability/run

# ONLY may name some of: clang tsan aarch64 sse2.
.PHONY: check-portability
check-portability:
	$(MKDIR_P) portability
	cd portability && $(abs_srcdir)/tests/portability/run $(abs_srcdir) $(ONLY)
