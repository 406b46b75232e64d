/* What all unit tests share. */
#ifndef LIFE_TESTS_SUPPORT_H
#define LIFE_TESTS_SUPPORT_H

#include <check.h>
#undef fail /* an old alias of Check's; the name is ours */

#include "pattern/pattern.h"

/* Each test program defines this, and adds its tests to `tests`. */
void add_tests(TCase *tests);

/* Fresh for each test. A test fails if it leaves any of the budget in use. */
extern struct budget budget;
extern struct error err;

/* Check's assertions make a system call even when they hold, which is too slow for each cell. */
#define assert_ok(call) ((call) == STATUS_OK ? (void)0 : ck_abort_msg("%s: %s", #call, err.message))

/* Seeded by the caller, so that a failure can be repeated. */
uint64_t random_next(uint64_t *state);
int64_t random_between(uint64_t *state, int64_t low, int64_t high);

/* Stored cells from rows such as ".O.$..O$OOO", with the first character at `corner`. */
struct cells *cells_from_rows(const char *rows, struct point corner);

/* Adds `length` cells of `state`, from `start` rightward, where there were none. The planes must be
 * sets of blocks; missing ones are made. */
MUST_CHECK enum status planes_add_run(struct planes *planes, struct point start, int64_t length,
                                      unsigned state);

/* As planes_join, after turning each plane into a quadtree if asked. */
struct cells *joined(struct planes *planes, bool as_trees);

/* Compares in both directions, and compares the bounds too. */
bool same_cells(struct cells *a, struct cells *b);

#endif
