/* Random rules, grids and patterns, and the comparison of engines with the naive reference. */
#ifndef LIFE_TESTS_ENGINE_SUPPORT_H
#define LIFE_TESTS_ENGINE_SUPPORT_H

#include "support.h"

#include "engine/engine.h"
#include "naive.h"

enum { MAX_KERNELS = 8 };

/* Every kernel that this CPU runs, and the 512-bit kernel compiled to ordinary instructions. */
size_t list_kernels(const struct kernel *kernels[MAX_KERNELS]);

int64_t pick(uint64_t *seed, const int64_t *choices, size_t count);
struct rule random_rule(uint64_t *seed); /* of two states */
struct grid random_grid(uint64_t *seed);

/* Cells of all the rule's states, on part or all of the grid. */
struct pattern random_states(struct grid grid, const struct rule *rule, uint64_t *seed);

/* An engine at work on a copy of a pattern. */
struct runner {
    struct pattern pattern;
    struct engine_options options;
    struct engine *engine;
};

void start(struct runner *runner, const struct pattern *pattern, struct engine_options options);
void finish(struct runner *runner);
void change_engine(struct runner *runner, enum engine_kind kind);

/* Advances to the generation of the reference, and asserts that the two agree. */
void catch_up(struct runner *runner, const struct naive *naive, int seed);

/* Compares every engine and kernel with the reference, and also a run that keeps changing
 * engines. Releases the pattern. */
void compare_all(struct pattern pattern, int64_t generations, struct pool *pool, int row);

#endif
