/* P is the least number for which d(t) = population(t + P) - population(t) has period P, and Q is
 * the least period of d. With e(t) = population(t + Q) - population(t) for t from 0 to P - 1, M is
 * the sum of e. HASH is the MD5 of "A#B", where A and B are the sums of the squares and the cubes
 * of e. */
#include "analysis/census/growth_code.h"

#include <sys/types.h> /* before md5.h, which needs it on the BSDs */

#include <inttypes.h>
#include <md5.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"

static bool gain_repeats(const int32_t *populations, int span, int period)
{
    for (int t = 0; t + span + period < GROWTH_GENERATIONS; t++)
        if (populations[t + span] - populations[t] !=
            populations[t + span + period] - populations[t + period])
            return false;
    return true;
}

bool growth_code(char code[GROWTH_CODE_SIZE], const int32_t populations[GROWTH_GENERATIONS])
{
    int p = 1, q = 1;
    while (!gain_repeats(populations, p, p))
        if (++p == GROWTH_PERIOD_LIMIT)
            return false;
    while (!gain_repeats(populations, p, q))
        q++;
    int64_t sum = 0;
    int128 squares = 0, cubes = 0;
    for (int t = 0; t < p; t++) {
        const int64_t gain = populations[t + q] - populations[t];
        sum += gain;
        squares += (int128)gain * gain;
        cubes += (int128)gain * gain * gain;
    }
    if (sum <= 0)
        return false;
    char a[UINT128_TEXT_SIZE], b[UINT128_TEXT_SIZE], moments[2 * UINT128_TEXT_SIZE + 2];
    (void)snprintf(moments, sizeof moments, "%s#%s%s", uint128_text((uint128)squares, a),
                   cubes < 0 ? "-" : "", uint128_text((uint128)(cubes < 0 ? -cubes : cubes), b));
    char hash[MD5_DIGEST_STRING_LENGTH];
    (void)snprintf(code, GROWTH_CODE_SIZE, "yl%d_%d_%" PRId64 "_%s", p, q, sum,
                   MD5Data((const uint8_t *)moments, strlen(moments), hash));
    return true;
}

bool is_growth_code(const char *text)
{
    int length = 0;
    (void)sscanf(text, "yl%*[0-9]_%*[0-9]_%*[0-9]_%*32[0-9a-f]%n", &length);
    return length > 0 && text[length] == '\0';
}
