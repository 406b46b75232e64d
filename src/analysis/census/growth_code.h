/* Catagolue's name for a pattern whose population grows linearly: ylP_Q_M_HASH. */
#ifndef LIFE_ANALYSIS_CENSUS_GROWTH_CODE_H
#define LIFE_ANALYSIS_CENSUS_GROWTH_CODE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    GROWTH_PERIOD_LIMIT = 4800, /* P is less than this */
    GROWTH_GENERATIONS = 3 * GROWTH_PERIOD_LIMIT,
    GROWTH_CODE_SIZE = 80,
};

/* Names the populations of successive generations. Returns false if they do not grow linearly. */
bool growth_code(char code[GROWTH_CODE_SIZE], const int32_t populations[GROWTH_GENERATIONS]);

/* Whether `text` has the form of such a name. */
bool is_growth_code(const char *text);

#endif
