/* One generation of cells, a byte each. The plane is cut into rectangles called sectors, and
 * each stores only a rectangle around its live cells. */
#ifndef LIFE_ENGINE_RANGE_SECTORS_H
#define LIFE_ENGINE_RANGE_SECTORS_H

#include "base/hash_index.h"
#include "engine/kernel/sums.h"
#include "pattern/cells.h"

/* Long rows cost a kernel least. */
enum { SECTOR_WIDTH = 1024 };

struct sector {
    struct point corner;
    struct rect area;   /* what is stored */
    struct rect bounds; /* the tight box around the live cells */
    uint8_t *cells;
    size_t stride;
};

/* Filled in three steps: sectors_cover, sectors_allocate, and then for each sector its cells and
 * sector_find_bounds. */
struct sectors {
    struct budget *budget;
    int64_t height; /* of each sector: a power of two, and at least BLOCK_SIDE */
    struct sector *at;
    size_t count, capacity;
    struct hash_index index;
    uint8_t *bytes; /* the cells of all sectors */
};

void sectors_release(struct sectors *sectors);

/* Removes all sectors, but keeps their memory. */
void sectors_clear(struct sectors *sectors);

/* Adds or enlarges sectors so that their areas hold `area`. */
MUST_CHECK enum status sectors_cover(struct sectors *sectors, struct rect area, struct error *err);

/* Puts the sectors in reading order, and gives them memory, which is zeroed the first time. */
MUST_CHECK enum status sectors_allocate(struct sectors *sectors, struct error *err);

void sector_find_bounds(struct sector *sector);

/* All three steps, from other cells, for sectors that have never been used. */
MUST_CHECK enum status sectors_load(struct sectors *sectors, struct cells *cells,
                                    struct error *err);

/* Adds the cells inside `area`, moved by `offset`, to the inputs of a task. */
void sectors_add_inputs(const struct sectors *sectors, struct rect area, struct point offset,
                        struct sum_task *task);

uint64_t sectors_population(const struct sectors *sectors);
struct rect sectors_bounds(const struct sectors *sectors);

/* As cells_ops.visit_states. */
MUST_CHECK enum status sectors_visit(const struct sectors *sectors, unsigned plane_count,
                                     struct rect window, state_visitor *visitor, void *context,
                                     struct error *err);

#endif
