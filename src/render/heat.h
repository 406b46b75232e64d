/* The heat of every cell (see render/theme.h), as bit planes: a plane is a block that holds one bit
 * of each cell's number. Only blocks in which some cell is alive or has heat are stored, so memory
 * does not grow with the number of generations. */
#ifndef LIFE_RENDER_HEAT_H
#define LIFE_RENDER_HEAT_H

#include "pattern/cells.h"
#include "render/theme.h"

/* A quadtree can hold more cells than could ever be visited. So a generation is not recorded if it
 * exceeds both limits: on its population, and on the area of its bounds within the window. */
enum { MAX_HEAT_MAP_POPULATION = 1 << 20, MAX_HEAT_MAP_AREA = 1 << 28 };

struct heat_block {
    struct point corner;
    /* The bits of each cell's index in theme_cell_palette. Plane 0 holds the live cells, and the
     * others their heat, lowest bit first. */
    struct block *planes;
};

/* In the order of cells_visit_occupied. */
struct heat_blocks {
    struct heat_block *items;
    size_t count, capacity;
};

/* The owner sets the first two members, and zeroes the rest. */
struct heat_map {
    const struct theme *theme;
    struct budget *budget;
    bool valid; /* `blocks` holds the heat at `generation` */
    int64_t generation;
    struct heat_blocks blocks;
    struct heat_blocks previous; /* empty, except while a generation is being recorded */
};

/* Updates the map with the cells inside `window`; it starts afresh if a generation was skipped. A
 * cell's heat is right once it has been in the window for theme_max_heat() generations in a row, or
 * since the first. After a failure, the map may only be released. */
MUST_CHECK enum status heat_map_record(struct heat_map *heat_map, struct cells *cells,
                                       int64_t generation, struct rect window, struct error *err);

/* Converts row `y` of up to eight planes to one byte per cell, with plane 0 in the lowest bit. */
void planes_row_indices(const struct block *planes, int count, int64_t y,
                        uint8_t indices[BLOCK_SIDE]);

/* Frees all memory and empties the map, which can then be used again. */
void heat_map_release(struct heat_map *heat_map);

#endif
