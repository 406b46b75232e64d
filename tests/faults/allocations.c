/* Linked with the whole program, this makes the allocation numbered $FAILING_ALLOCATION fail.
 *
 * The program's own come from malloc and mmap, which the linker's --wrap leads here. Those
 * of shared libraries are caught by defining malloc and its kin, which then stand in front of
 * glibc's or a sanitizer's. */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

#include "cli/options/options.h"

enum { EXIT_NO_SUCH_ALLOCATION = 77, EXIT_LEAK = 78 };

/* A sanitizer allocates before it is ready to check anything. */
#define UNCHECKED __attribute__((no_sanitize("address", "thread", "undefined")))

/* Declares real_NAME, and wrap_NAME to be called in its place. */
#define WRAP(name)                                                                                 \
    __typeof__(name) real_##name __asm__("__real_" #name), wrap_##name __asm__("__wrap_" #name)

/* Declares glibc_NAME, and sanitizer_NAME, which may be NULL. */
#define INTERPOSE(name)                                                                            \
    __typeof__(name) glibc_##name __asm__("__libc_" #name),                                        \
        sanitizer_##name __asm__("__interceptor_" #name) __attribute__((weak))
#define NEXT(name) (sanitizer_##name ? sanitizer_##name : glibc_##name)

int main(int argc, char **argv);
WRAP(main);
WRAP(malloc);
WRAP(mmap64); /* what mmap stands for, with large files */
WRAP(pthread_create);
WRAP(options_parse);
WRAP(options_release);
INTERPOSE(malloc);
INTERPOSE(calloc);
INTERPOSE(realloc);

static atomic_long countdown;

/* Only in the main thread, and not while it starts another: a sanitizer allocates on both sides of
 * that, and cannot bear a failure. */
static _Thread_local bool malloc_may_fail;

static const struct budget *budget;
static size_t used_at_start;

/* An analysis allocates thousands of times from a few places. So only the first allocations of each
 * chain of callers are numbered: one that makes an array, and one that grows it. */
enum { CHAIN_LENGTH = 9, CHAIN_SLOTS = 1 << 20, NUMBERED_PER_CHAIN = 2 };

struct chain {
    uint64_t hash;
    int length;
};

static _Unwind_Reason_Code add_caller(struct _Unwind_Context *frame, void *context)
{
    struct chain *chain = context;
    chain->hash = mix64(chain->hash + _Unwind_GetIP(frame));
    return ++chain->length < CHAIN_LENGTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Not by backtrace(3), which itself allocates. */
static bool is_numbered(void)
{
    static atomic_uint counts[CHAIN_SLOTS];
    struct chain chain = {0};
    _Unwind_Backtrace(add_caller, &chain);
    return atomic_fetch_add(&counts[chain.hash % CHAIN_SLOTS], 1) < NUMBERED_PER_CHAIN;
}

UNCHECKED static bool fails(void)
{
    if (countdown <= 0 || !is_numbered() || atomic_fetch_sub(&countdown, 1) != 1)
        return false;
    errno = ENOMEM;
    return true;
}

UNCHECKED void *malloc(size_t size)
{
    return malloc_may_fail && fails() ? NULL : NEXT(malloc)(size);
}

UNCHECKED void *calloc(size_t nmemb, size_t size)
{
    return malloc_may_fail && fails() ? NULL : NEXT(calloc)(nmemb, size);
}

UNCHECKED void *realloc(void *ptr, size_t size)
{
    return malloc_may_fail && fails() ? NULL : NEXT(realloc)(ptr, size);
}

void *wrap_malloc(size_t size)
{
    return fails() ? NULL : NEXT(malloc)(size);
}

void *wrap_mmap64(void *address, size_t size, int access, int flags, int descriptor, off_t offset)
{
    return fails() ? MAP_FAILED : real_mmap64(address, size, access, flags, descriptor, offset);
}

int wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                        void *argument)
{
    if (fails())
        return EAGAIN;
    malloc_may_fail = false;
    const int result = real_pthread_create(thread, attributes, run, argument);
    malloc_may_fail = true;
    return result;
}

/* This and the next are the first and the last to use the budget. */
enum status wrap_options_parse(struct settings *settings, int argc, char **argv,
                               struct budget *given, struct error *err)
{
    budget = given;
    used_at_start = given->used;
    return real_options_parse(settings, argc, argv, given, err);
}

void wrap_options_release(struct settings *settings)
{
    real_options_release(settings);
    if (budget->used != used_at_start) {
        fprintf(stderr, "%zu bytes were never freed\n", budget->used - used_at_start);
        _exit(EXIT_LEAK);
    }
}

int wrap_main(int argc, char **argv)
{
    const char *number = getenv("FAILING_ALLOCATION");
    countdown = number ? strtol(number, NULL, 10) : 0;
    malloc_may_fail = true;
    const int status = real_main(argc, argv);
    return atomic_exchange(&countdown, 0) > 0 ? EXIT_NO_SUCH_ALLOCATION : status;
}
