/* Stores runs of cells with many states: a run_buffer for each bit plane. */
#ifndef LIFE_FORMAT_STATE_RUNS_H
#define LIFE_FORMAT_STATE_RUNS_H

#include "format/run_buffer.h"

/* RLE and MCell spell states 1 to 24 as A to X. Each prefix letter stands for 24 more than the one
 * before, so that in RLE pA is 25 and qA is 49. */
enum { STATE_LETTERS = 24, RLE_FIRST_PREFIX = 'p', RLE_LAST_PREFIX = 'y' };

static inline bool is_state_letter(int byte)
{
    return byte >= 'A' && byte < 'A' + STATE_LETTERS;
}

/* `prefix` is 0 if there is none. */
static inline int state_of_letters(int first_prefix, int prefix, int letter)
{
    return (prefix ? prefix - first_prefix + 1 : 0) * STATE_LETTERS + letter - 'A' + 1;
}

struct state_runs {
    struct budget *budget;
    unsigned plane_count;
    struct run_buffer planes[MAX_PLANES];
};

/* On failure *out is NULL. */
MUST_CHECK enum status state_runs_new(struct state_runs **out, struct budget *budget,
                                      struct error *err);

/* Adds `length` cells from *at rightward, and moves *at past them. Runs must come in reading order.
 */
MUST_CHECK enum status state_runs_add(struct state_runs *runs, struct point *at, uint64_t length,
                                      unsigned state, struct error *err);

/* Frees `runs`. If `status` is STATUS_OK it makes cells of them, and otherwise it returns that. */
MUST_CHECK enum status state_runs_finish(struct state_runs *runs, enum status status,
                                         struct cells **out, struct error *err);

#endif
