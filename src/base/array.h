/* Growing arrays. An array is a pointer from a budget, NULL at first, and a capacity in items. */
#ifndef LIFE_BASE_ARRAY_H
#define LIFE_BASE_ARRAY_H

#include "base/budget.h"

/* Makes room for `needed` items, and updates the variables `items` and `capacity`. New items are
 * zeroed, and `items` is not NULL afterwards. A failure leaves the array as it was. */
#define ARRAY_RESERVE(budget, items, capacity, needed, err)                                        \
    ((items) && (needed) <= (capacity)                                                             \
         ? STATUS_OK                                                                               \
         : array_grow(budget, (void *)&(items), &(capacity), needed, sizeof *(items), err))

/* For ARRAY_RESERVE. `pointer` is the address of the array's pointer. */
MUST_CHECK enum status array_grow(struct budget *budget, void *pointer, size_t *capacity,
                                  size_t needed, size_t item_size, struct error *err);

#endif
