/* The heat of cells (see render/theme.h), kept as bit planes for the blocks in which a cell lives
 * or is still warm. Memory follows those blocks, and never the number of generations. */
#ifndef LIFE_RENDER_HEAT_H
#define LIFE_RENDER_HEAT_H

#include "pattern/cells.h"
#include "render/theme.h"

/* A quadtree can hold more cells than could ever be visited. A generation is too vast to record
 * if it has more live cells than this, and they span a greater area of the window than this. */
enum { HISTORY_MAX_POPULATION = 1 << 20, HISTORY_MAX_AREA = 1 << 28 };

struct patch {
    struct point corner;
    /* Bit by bit, the cells' indices in theme_cell_palette: life, then heat from its lowest bit. */
    struct block *planes;
};

/* In the order of cells_visit. */
struct patches {
    struct patch *items;
    size_t count, capacity;
};

/* The owner sets the first two members, and zeroes the rest. */
struct history {
    const struct theme *theme;
    struct budget *budget;
    bool known; /* `patches` tell of `generation` */
    int64_t generation;
    struct patches patches, spare;
};

/* Takes in the cells inside `window`. A cell's heat is right once it has been in the window for
 * theme_memory() generations in a row, or since the first. After a failure, only release it. */
MUST_CHECK enum status history_record(struct history *history, struct cells *cells,
                                      int64_t generation, struct rect window, struct error *err);

/* The cells of a row of a patch that live or are warm. */
uint64_t history_row_marks(const struct history *history, const struct patch *patch, int64_t y);

/* Row `y` of up to eight planes as a byte a cell, with the first plane in the lowest bit. */
void planes_row_indices(const struct block *planes, int count, int64_t y,
                        uint8_t indices[BLOCK_SIDE]);

/* Forgets everything. The history can be used again. */
void history_release(struct history *history);

#endif
