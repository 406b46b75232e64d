/* Callbacks that make libpng allocate from a budget and report its failures in a struct error. */
#ifndef LIFE_BASE_PNG_HOOKS_H
#define LIFE_BASE_PNG_HOOKS_H

#include <png.h>

#include "base/budget.h"

struct png_hooks {
    struct budget *budget;
    struct error *err;
    /* The status to return when libpng reports an error, and the words to put before its
     * message. */
    enum status complaint_status;
    const char *complaint_prefix;
    /* The first failure, which `err` describes. libpng carries on after some failed allocations, so
     * check this at the end even if no call failed. */
    enum status status;
};

/* `create` is png_create_read_struct_2 or png_create_write_struct_2. `hooks` must outlive *png.
 * Even after a failure the caller destroys *png and *info. */
MUST_CHECK enum status png_hooks_start(struct png_hooks *hooks,
                                       __typeof__(png_create_read_struct_2) *create,
                                       png_structp *png, png_infop *info);

#endif
