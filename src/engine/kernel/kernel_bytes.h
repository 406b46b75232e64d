/* The inner loop for cells of one byte each. */
#ifndef LIFE_ENGINE_KERNEL_KERNEL_BYTES_H
#define LIFE_ENGINE_KERNEL_KERNEL_BYTES_H

#include "engine/kernel/state_tables.h"
#include "pattern/block.h"

/* The bytes from one row of a block to the next, with a halo cell at each end. */
enum { BYTE_STRIDE = BLOCK_SIDE + 2 };

/* The cells of a block that are in one of `rows` and also in one of `columns`. */
struct cell_mask {
    uint64_t rows, columns;
};

struct byte_kernel {
    /* Writes the next states of the selected cells into `to`. Both pointers are to the first cell
     * of a block. Returns the rows and columns in which `to` has changed. */
    struct cell_mask (*step)(const struct state_tables *tables, const uint8_t *from, uint8_t *to,
                             struct cell_mask selected);
};

#endif
