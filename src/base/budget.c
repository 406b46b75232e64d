#include "base/budget.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/number.h"

enum {
    /* Allocations this large use mmap: they arrive zeroed, and freeing returns them to the
     * system. */
    MIN_MAPPED_BYTES = 128 << 10,
    HUGE_PAGE = 2 << 20,
    /* A multiple of every system's page size. */
    MAPPING_UNIT = 64 << 10,
};

/* Precedes every allocation. */
struct header {
    alignas(CACHE_LINE) struct budget *budget;
    size_t bytes;   /* with the header */
    size_t padding; /* bytes between malloc's pointer and the header */
};

static size_t round_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

/* The size to allocate, with the header and rounding, or SIZE_MAX if it would overflow. */
static size_t bytes_for(const struct budget *budget, size_t count, size_t item_size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, item_size, &bytes) || bytes > SIZE_MAX / 2)
        return SIZE_MAX;
    bytes += sizeof(struct header);
    if (bytes < MIN_MAPPED_BYTES)
        return round_up(bytes, CACHE_LINE);
    /* A fault on one huge page costs less than faults on 1 MiB of small pages, so round up to huge
     * pages when the budget can afford the waste. */
    const bool can_spare = budget_left(budget) / 128 > HUGE_PAGE;
    return round_up(bytes, bytes >= HUGE_PAGE / 2 && can_spare ? HUGE_PAGE : MAPPING_UNIT);
}

void budget_describe_excess(const struct budget *budget, struct error *err)
{
    (void)fail(err, STATUS_LIMIT, "this needs more than %.4g MiB; raise --max-memory",
               (double)budget->limit / (1 << 20));
    err->over_budget = true;
}

static bool charge(struct budget *budget, size_t bytes, struct error *err)
{
    const bool is_refused = budget->may_pass &&
                            (bytes > SIZE_MAX / 2 || budget->used + bytes > budget->soft_limit) &&
                            !budget->may_pass(budget->context);
    size_t used = atomic_load(&budget->used);
    do {
        if (is_refused || bytes > SIZE_MAX / 2 || used + bytes > budget->limit) {
            budget_describe_excess(budget, err);
            return false;
        }
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    return true;
}

/* Aligns large mappings so that huge pages can back them, which saves the engines most page faults
 * and TLB misses. */
static void *map(size_t bytes)
{
    const size_t slack = bytes >= HUGE_PAGE ? HUGE_PAGE : 0;
    char *raw =
        mmap(NULL, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (raw == MAP_FAILED)
        return NULL;
    if (slack == 0)
        return raw;
    const size_t skipped = round_up((uintptr_t)raw, HUGE_PAGE) - (uintptr_t)raw;
    if (skipped > 0)
        munmap(raw, skipped);
    munmap(raw + skipped + bytes, slack - skipped);
#ifdef MADV_HUGEPAGE
    madvise(raw + skipped, bytes, MADV_HUGEPAGE);
#endif
    return raw + skipped;
}

static void *allocate_zeroed(size_t bytes)
{
    if (bytes >= MIN_MAPPED_BYTES)
        return map(bytes);
    /* aligned_alloc is several times slower, since glibc keeps no cache of freed blocks for it. */
    char *raw = malloc(bytes + CACHE_LINE - 1);
    if (!raw)
        return NULL;
    const size_t padding = -(uintptr_t)raw % CACHE_LINE;
    struct header *header = memset(raw + padding, 0, bytes);
    header->padding = padding;
    return header;
}

static void release(struct header *header)
{
    if (header->bytes >= MIN_MAPPED_BYTES)
        munmap(header, header->bytes);
    else
        free((char *)header - header->padding);
}

/* Moves the contents and frees `from`. With mremap, a large array is never in memory twice. */
static void transfer(struct header *from, struct header *to, size_t bytes)
{
#ifdef MREMAP_FIXED
    /* Remapped small pages would stay small, so copy them if the target uses huge pages. */
    if (from->bytes >= (bytes % HUGE_PAGE == 0 ? HUGE_PAGE : MIN_MAPPED_BYTES) &&
        mremap(from, from->bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, to) != MAP_FAILED)
        return;
#endif
    memcpy(to + 1, from + 1, min_size(from->bytes, bytes) - sizeof *from);
    release(from);
}

void *budget_enlarge(struct budget *budget, void *memory, size_t count, size_t item_size,
                     struct error *err)
{
    struct header *old = memory ? (struct header *)memory - 1 : NULL;
    const size_t old_bytes = old ? old->bytes : 0;
    const size_t bytes = bytes_for(budget, count, item_size);
    if (bytes <= old_bytes)
        return memory;
    if (!charge(budget, bytes - old_bytes, err))
        return NULL;
    struct header *header = allocate_zeroed(bytes);
    if (!header) {
        atomic_fetch_sub(&budget->used, bytes - old_bytes);
        (void)fail_out_of_memory(err);
        return NULL;
    }
    if (old)
        transfer(old, header, bytes);
    header->budget = budget;
    header->bytes = bytes;
    return header + 1;
}

void *budget_alloc(struct budget *budget, size_t count, size_t item_size, struct error *err)
{
    return budget_enlarge(budget, NULL, count, item_size, err);
}

size_t budget_size(const void *memory)
{
    return ((const struct header *)memory - 1)->bytes - sizeof(struct header);
}

void budget_free(void *memory)
{
    if (!memory)
        return;
    struct header *header = (struct header *)memory - 1;
    atomic_fetch_sub(&header->budget->used, header->bytes);
    release(header);
}

size_t budget_left(const struct budget *budget)
{
    const size_t used = atomic_load(&budget->used);
    return used < budget->limit ? budget->limit - used : 0;
}
