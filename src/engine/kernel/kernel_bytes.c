#include "engine/kernel/kernel_bytes.h"

#include "engine/kernel/kernel.h"
#include "engine/kernel/vector.h"

static struct cell_mask step_cells(const struct decision_tree *restrict tree,
                                   const uint8_t *restrict from, uint8_t *restrict to,
                                   struct cell_mask selected)
{
    struct cell_mask changed = {0};
    for (uint64_t rows = selected.rows; rows != 0; rows &= rows - 1) {
        const int y = __builtin_ctzll(rows);
        uint64_t differences = 0;
        for (uint64_t columns = selected.columns; columns != 0; columns &= columns - 1) {
            const int x = __builtin_ctzll(columns), cell = y * BYTE_STRIDE + x;
            const uint8_t next = decision_tree_next(tree, from + cell, BYTE_STRIDE);
            differences |= (uint64_t)(next != to[cell]) << x;
            to[cell] = next;
        }
        changed.rows |= (uint64_t)(differences != 0) << y;
        changed.columns |= differences;
    }
    return changed;
}

#ifdef SHUFFLE16

#ifdef SHUFFLE64
enum { PIECE = 64 };
#define SHUFFLE_PIECE(table, index) SHUFFLE64(table, index)
#else
enum { PIECE = 16 };
#define SHUFFLE_PIECE(table, index) SHUFFLE16(*(const table16 *)(table), index)
#endif

/* A shuffle reaches one piece of a table. So each piece after the first replaces what was found in
 * those before, wherever the index has come that far. */
static ALWAYS_INLINE byte_vec look_up(const uint8_t *table, unsigned length, byte_vec index)
{
    const byte_vec within = index & (PIECE - 1);
    byte_vec found = SHUFFLE_PIECE(table, within);
    for (unsigned start = PIECE; start < length; start += PIECE)
        found ^=
            (found ^ SHUFFLE_PIECE(table + start, within)) & (byte_vec)(index >= (uint8_t)start);
    return found;
}

static ALWAYS_INLINE vec next_states(const struct state_tables *tables, const uint8_t *cells)
{
    byte_vec nodes = {0};
    for (size_t i = 0; i < tables->level_count; i++) {
        const struct state_level *level = &tables->levels[i];
        const byte_vec states = (byte_vec)load(cells + level->offset);
        nodes += look_up(level->class_start, tables->tree->states, states);
        nodes = look_up(level->next, level->length, nodes);
    }
    return (vec)nodes;
}

static struct cell_mask step_vectors(const struct state_tables *tables, const uint8_t *from,
                                     uint8_t *restrict to, struct cell_mask selected)
{
    uint8_t is_selected[BLOCK_SIDE], has_changed[BLOCK_SIDE] = {0};
    for (int x = 0; x < BLOCK_SIDE; x++)
        is_selected[x] = selected.columns >> x & 1 ? UINT8_MAX : 0;
    struct cell_mask changed = {0};
    for (uint64_t rows = selected.rows; rows != 0; rows &= rows - 1) {
        const int y = __builtin_ctzll(rows);
        vec in_row = {0};
        for (int x = 0; x < BLOCK_SIDE; x += VECTOR_BYTES) {
            const int cell = y * BYTE_STRIDE + x;
            const vec old = load(to + cell);
            const vec difference = (next_states(tables, from + cell) ^ old) & load(is_selected + x);
            store(to + cell, old ^ difference);
            store(has_changed + x, load(has_changed + x) | difference);
            in_row |= difference;
        }
        lane any = 0;
        for (int i = 0; i < LANES; i++)
            any |= in_row[i];
        changed.rows |= (uint64_t)(any != 0) << y;
    }
    for (int x = 0; x < BLOCK_SIDE; x++)
        changed.columns |= (uint64_t)(has_changed[x] != 0) << x;
    return changed;
}

#endif

static struct cell_mask step(const struct state_tables *tables, const uint8_t *from, uint8_t *to,
                             struct cell_mask selected)
{
#ifdef SHUFFLE16
    /* A row of vectors takes about as long as this many single cells. */
    const int row_cost = 4;
    if (tables->level_count > 0 && __builtin_popcountll(selected.columns) > row_cost)
        return step_vectors(tables, from, to, selected);
#endif
    return step_cells(tables->tree, from, to, selected);
}

const struct byte_kernel EXPORTED(bytes_) = {step};
