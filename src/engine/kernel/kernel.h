/* The inner loops. kernel_rows.c and kernel_squares.c are each compiled once per instruction
 * set, and kernel_list.c chooses among the results. */
#ifndef LIFE_ENGINE_KERNEL_KERNEL_H
#define LIFE_ENGINE_KERNEL_KERNEL_H

#include <stdalign.h>

#include "engine/kernel/circuit.h"
#include "engine/kernel/kernel_bytes.h"
#include "engine/kernel/sums.h"
#include "pattern/block.h"
#include "pattern/tree/leaf.h"

enum { MAX_VECTOR_WORDS = 8 };

/* The layout of a bit grid's rows (see dense/bitgrid.h). A pointer to a row points to column 0. */
struct row_shape {
    size_t columns;
    size_t stride;       /* words from one row to the next */
    size_t plane_stride; /* and from plane to plane, with room for whole GENERAL_VECTORS */
    unsigned planes;
    size_t across;      /* subgrids side by side, a power of two */
    size_t last_column; /* with `last_bit`, the last cell's place in the rightmost subgrid */
    unsigned last_bit;
    bool wraps; /* the first and last cells are neighbours */
};

/* A Generations or History rule with more than two states. */
struct plane_rule {
    enum rule_family family;
    unsigned states;
    const struct circuits *base;
    /* For History: a two-state rule that finds the cells which touch state 6. NULL if no cell is in
     * that state, which none ever enters or leaves. */
    const struct circuits *touches;
};

/* How many rows step_planes takes at a time. Their live cells should stay in the first-level
 * cache. */
static inline size_t rows_per_batch(const struct row_shape *shape)
{
    const size_t batch_words = 1024;
    return 2 * max_size(batch_words / 2 / shape->plane_stride, 2);
}

/* The working space of step_planes: two planes of a batch, with a row above and below. */
static inline size_t scratch_words(const struct row_shape *shape)
{
    return 2 * (rows_per_batch(shape) + 2) * shape->plane_stride;
}

struct row_kernel {
    size_t vector_words;
    double lookup_cost; /* see circuits_compile() */
    /* Writes the next generation of each row, with the halo at its ends, over the row before it.
     * Reads one extra row at each end. `row_step` is the stride, or its negative to go upwards. */
    void (*step)(const struct circuits *circuits, unsigned parity, uint64_t *first,
                 ptrdiff_t row_step, const struct row_shape *shape, ptrdiff_t rows);
    /* The same for rows with several planes. */
    void (*step_planes)(const struct plane_rule *rule, uint64_t *first, ptrdiff_t row_step,
                        const struct row_shape *shape, ptrdiff_t rows, uint64_t *scratch);
    /* Fills the halo at both ends of one plane of a row. */
    void (*fill_sides)(uint64_t *row, const struct row_shape *shape);
    /* Counts the cells of each subgrid that are set in any plane, in `rows` rows. */
    void (*count)(const uint64_t *first, const struct row_shape *shape, int64_t rows,
                  uint64_t *populations);
    /* For each subgrid, ORs together the words of all planes in a range of columns and rows. */
    void (*find_live_bits)(const uint64_t *first, const struct row_shape *shape, struct rect part,
                           uint64_t *bits);
    /* Transposes a 64x64 bit matrix. The pointers may be equal, and need no alignment. */
    void (*transpose)(const uint64_t *from, uint64_t *to);
};

enum { SQUARE_SIDE = 32, TILE_HALO = 4, TILE_SIDE = SQUARE_SIDE - 2 * TILE_HALO };

/* 32x32 cells. Row y is rows[y % 4][y / 4], so that the rows above and below those of one vector
 * are whole vectors too. A tile is the middle 24x24 of a square that is otherwise empty. */
struct bit_square {
    alignas(SQUARE_SIDE) uint32_t rows[4][8];
};

/* A tile's links are the four tiles that overlap it (see tiles/tiling.h), in the order NW, NE, SW,
 * SE. */
struct tile_links {
    uint32_t to[4];
};

struct tile_state {
    uint16_t population;
    uint8_t lattice;
    bool awake;
};

/* For each link of a tile that has just been stepped, whether any cell that the link will read has
 * changed. It assumes that the next step has as many generations as this one. */
struct tile_changes {
    bool affects_link[4];
};

struct tile_batch {
    struct bit_square *squares;
    struct tile_state *states;
    const struct tile_links *links;
    const uint32_t *tiles;
    struct tile_changes *changes; /* one for each of `tiles` */
    size_t count;
    bool outgrows_cache; /* if so, prefetching pays */
};

/* An arena has this many columns and rows, half a tile apart (see arena/arena.h). The tiles of one
 * lattice lie where both are even, and those of the other where both are odd. */
enum { ARENA_SIDE = 64 };

/* The spare square in each row keeps the tiles of a column from competing for one cache set. */
enum { ARENA_STRIDE = ARENA_SIDE / 2 + 1 };

struct arena_tiles {
    struct bit_square squares[ARENA_SIDE * ARENA_STRIDE];
    uint64_t awake[ARENA_SIDE];       /* for each row, a bit for each column */
    uint64_t awake_rows;              /* the rows in which any is set */
    uint64_t used_columns, used_rows; /* those in which a tile has been written */
};

static inline size_t arena_square(size_t column, size_t row)
{
    return row * ARENA_STRIDE + column / 2;
}

struct square_kernel {
    /* Computes each tile from its four links, at most TILE_HALO generations later, and marks it as
     * asleep. Returns the change in population. */
    int64_t (*step_tiles)(const struct circuits *circuits, unsigned parity, unsigned generations,
                          const struct tile_batch *batch);
    /* Computes the awake tiles in some rows of one lattice, TILE_HALO generations after an even
     * one, and wakes the links that they affect. None of them may lie on the border. */
    void (*step_arena)(const struct circuits *circuits, struct arena_tiles *arena, uint64_t rows);
    /* Computes the central leaf of four leaves, at most LEAF_SIDE / 2 generations later. */
    void (*step_leaves)(const struct circuits *circuits, unsigned parity, unsigned generations,
                        const struct leaf *const quadrants[4], struct leaf *middle);
};

struct kernel {
    const char *name;
    const struct row_kernel *rows;
    const struct square_kernel *squares;
    const struct byte_kernel *bytes;
    sum_kernel *narrow_sums, *wide_sums;
};

#define DECLARE_KERNEL(name)                                                                       \
    extern const struct row_kernel rows_##name;                                                    \
    extern const struct byte_kernel bytes_##name;                                                  \
    extern sum_kernel sums16_##name, sums32_##name;                                                \
    extern const struct square_kernel squares_##name

#endif
