/* Allocation that counts against --max-memory. Safe to use from several threads. */
#ifndef LIFE_BASE_BUDGET_H
#define LIFE_BASE_BUDGET_H

#include <stdatomic.h>
#include <stddef.h>

#include "base/error.h"

enum { CACHE_LINE = 64 };

struct budget {
    size_t limit; /* bytes */
    atomic_size_t used;
    /* Optional. It is asked before each allocation that would take `used` past `soft_limit`, on the
     * thread that allocates, and may free memory or refuse. */
    bool (*may_pass)(void *context);
    void *context;
    size_t soft_limit;
};

/* Returns zeroed memory for `count` items, aligned to a cache line. On failure it returns NULL and
 * describes the reason in `err`; the caller should then return STATUS_LIMIT. */
MUST_CHECK void *budget_alloc(struct budget *budget, size_t count, size_t item_size,
                              struct error *err);

/* Enlarges `memory`, which may be NULL, to `count` items, and zeroes the new part. It fails as
 * budget_alloc does, and then leaves `memory` as it was. */
MUST_CHECK void *budget_enlarge(struct budget *budget, void *memory, size_t count, size_t item_size,
                                struct error *err);

/* The usable size of `memory` in bytes, which may be more than was asked for. */
size_t budget_size(const void *memory);

/* Does nothing if `memory` is NULL. */
void budget_free(void *memory);

size_t budget_left(const struct budget *budget);

void budget_describe_excess(const struct budget *budget, struct error *err);
#define fail_over_budget(budget, err) (budget_describe_excess(budget, err), STATUS_LIMIT)

#endif
