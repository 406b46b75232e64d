#include "base/number.h"

#include <inttypes.h>
#include <stdio.h>

char *uint128_text(uint128 value, char text[UINT128_TEXT_SIZE])
{
    const uint64_t group = UINT64_C(10000000000000000000); /* 19 digits */
    if (value <= UINT64_MAX) {
        (void)snprintf(text, UINT128_TEXT_SIZE, "%" PRIu64, (uint64_t)value);
        return text;
    }
    char high[UINT128_TEXT_SIZE];
    (void)snprintf(text, UINT128_TEXT_SIZE, "%.20s%019" PRIu64, uint128_text(value / group, high),
                   (uint64_t)(value % group));
    return text;
}
