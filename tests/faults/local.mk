if GLIBC
check_PROGRAMS += tests/faults/life
tests_faults_life_SOURCES = $(life_SOURCES) tests/faults/allocations.c
tests_faults_life_LDADD = $(PROGRAM_LIBS)
tests_faults_life_LDFLAGS = \
    -Wl,--wrap=main,--wrap=malloc,--wrap=mmap64,--wrap=pthread_create \
    -Wl,--wrap=options_parse,--wrap=options_release
TESTS += tests/faults/allocations.sh
endif
EXTRA_DIST += tests/faults/allocations.sh
