/* Generations and History on the bit planes of a bit grid. A batch of rows takes three passes, all
 * in the cache: its live cells are copied to scratch space, the two-state kernel advances them
 * there, and each cell's next state follows from its state and that result.
 *
 * The first and last passes treat every bit alike, so they cover the halo at the ends of each row
 * too, which keeps it filled. */
#ifndef LIFE_ENGINE_KERNEL_PLANE_ROWS_H
#define LIFE_ENGINE_KERNEL_PLANE_ROWS_H

#include "engine/kernel/kernel.h"
#include "engine/kernel/vector.h"
#include "pattern/state_block.h"

/* As row_kernel.step. */
typedef void two_state_step(const struct circuits *circuits, unsigned parity, uint64_t *first,
                            ptrdiff_t row_step, const struct row_shape *shape, ptrdiff_t rows);

struct plane_rows {
    uint64_t *first;
    ptrdiff_t row_step, count;
    const struct row_shape *shape;
};

/* With a constant for `planes`, inlining makes loops that are specialised for it. */
static ALWAYS_INLINE struct row_shape with_planes(const struct row_shape *shape, unsigned planes)
{
    struct row_shape copy = *shape;
    copy.planes = planes;
    return copy;
}

static ALWAYS_INLINE vec load_plane(const uint64_t *cells, struct row_shape shape, unsigned plane)
{
    return load(cells + plane * shape.plane_stride);
}

static ALWAYS_INLINE vec above_state_1(const uint64_t *cells, struct row_shape shape)
{
    vec any = {0};
    for (unsigned plane = 1; plane < shape.planes; plane++)
        any |= load_plane(cells, shape, plane);
    return any;
}

static ALWAYS_INLINE vec occupied(const uint64_t *cells, struct row_shape shape)
{
    return load(cells) | above_state_1(cells, shape);
}

enum selection { STATE_1, ODD_STATES, STATE_6 };

static ALWAYS_INLINE vec select_cells(enum selection selection, const uint64_t *cells,
                                      struct row_shape shape)
{
    if (selection == STATE_6) /* History has no state 7 */
        return load_plane(cells, shape, 1) & load_plane(cells, shape, 2);
    return selection == STATE_1 ? load(cells) & ~above_state_1(cells, shape) : load(cells);
}

#define FOR_EACH_COLUMN_WITH_HALO(x, shape)                                                        \
    for (ptrdiff_t x = -LANES; (x) <= (ptrdiff_t)(shape).columns * LANES; (x) += LANES)

/* Advances the selected cells of a batch under a two-state rule, and returns the resulting rows,
 * which lie in `scratch`. */
static ALWAYS_INLINE struct plane_rows step_selected(enum selection selection, two_state_step *step,
                                                     const struct circuits *circuits,
                                                     struct plane_rows batch,
                                                     struct row_shape shape, uint64_t *scratch)
{
    /* Rows keep their order in memory, because the rule may tell north from south. */
    const ptrdiff_t stride = (ptrdiff_t)shape.plane_stride;
    const ptrdiff_t row_step = batch.row_step > 0 ? stride : -stride;
    uint64_t *first = scratch + LANES + (batch.row_step > 0 ? 1 : batch.count) * stride;
    for (ptrdiff_t y = -1; y <= batch.count; y++)
        FOR_EACH_COLUMN_WITH_HALO (x, shape)
            store(first + y * row_step + x,
                  select_cells(selection, batch.first + y * batch.row_step + x, shape));
    struct row_shape one_plane = with_planes(&shape, 1);
    one_plane.stride = shape.plane_stride;
    step(circuits, 0, first, row_step, &one_plane, batch.count);
    return (struct plane_rows){first - row_step, row_step, batch.count, NULL};
}

/* `next` is the result of the base rule. `ignored` has a mask for each plane, all ones if the last
 * state lacks that bit. No state is higher, so one that has all its bits is the last. */
static ALWAYS_INLINE void store_generations(uint64_t *to, const uint64_t *cells,
                                            struct row_shape shape, vec next, const vec *ignored)
{
    const vec lives = next & ~above_state_1(cells, shape);
    vec carry = occupied(cells, shape), is_last = load_plane(cells, shape, shape.planes - 1);
    for (unsigned plane = 0; plane + 1 < shape.planes; plane++)
        is_last &= load_plane(cells, shape, plane) | ignored[plane];
    const vec ages = ~(lives | is_last);
    for (unsigned plane = 0; plane < shape.planes; plane++) {
        const vec bit = load_plane(cells, shape, plane), aged = (bit ^ carry) & ages;
        store(to + plane * shape.plane_stride, plane == 0 ? aged | lives : aged);
        carry &= bit;
    }
}

static ALWAYS_INLINE void step_generations(const struct plane_rule *rule, two_state_step *step,
                                           struct plane_rows batch, unsigned planes,
                                           uint64_t *scratch)
{
    const struct row_shape shape = with_planes(batch.shape, planes);
    const struct plane_rows next = step_selected(STATE_1, step, rule->base, batch, shape, scratch);
    vec ignored[MAX_PLANES];
    for (unsigned plane = 0; plane < planes; plane++)
        ignored[plane] = (vec){0} - (lane)(~(rule->states - 1) >> plane & 1);
    for (ptrdiff_t y = 0; y < batch.count; y++) {
        uint64_t *row = batch.first + y * batch.row_step;
        FOR_EACH_COLUMN_WITH_HALO (x, shape)
            store_generations(row - batch.row_step + x, row + x, shape,
                              load(next.first + y * next.row_step + x), ignored);
    }
}

/* A death takes state 1 to 2, and 3 and 5 to 4. A birth takes 0 and 2 to 1, and 4 to 3. */
static ALWAYS_INLINE void store_history(uint64_t *to, const uint64_t *cells, struct row_shape shape,
                                        vec next, vec touches_six)
{
    const vec odd = load(cells), twos = load_plane(cells, shape, 1);
    const vec fours = load_plane(cells, shape, 2);
    const vec lives = next & ~(twos & fours) & ~(odd & touches_six);
    const vec stays = ~(odd ^ lives), dies = odd & ~lives, born = lives & ~odd;
    store(to, lives);
    store(to + shape.plane_stride, (stays & twos) | (dies & ~(twos | fours)) | (born & fours));
    store(to + 2 * shape.plane_stride, (stays & fours) | (dies & (twos | fours)));
}

static ALWAYS_INLINE void step_history(const struct plane_rule *rule, two_state_step *step,
                                       struct plane_rows batch, uint64_t *scratch)
{
    const struct row_shape shape = *batch.shape;
    const struct plane_rows next =
        step_selected(ODD_STATES, step, rule->base, batch, shape, scratch);
    const uint64_t *touches = rule->touches
                                  ? step_selected(STATE_6, step, rule->touches, batch, shape,
                                                  scratch + scratch_words(&shape) / 2)
                                        .first
                                  : NULL;
    for (ptrdiff_t y = 0; y < batch.count; y++) {
        uint64_t *row = batch.first + y * batch.row_step;
        FOR_EACH_COLUMN_WITH_HALO (x, shape)
            store_history(row - batch.row_step + x, row + x, shape,
                          load(next.first + y * next.row_step + x),
                          touches ? load(touches + y * next.row_step + x) : (vec){0});
    }
}

/* A batch leaves its last row as it was, so the next one can still read it. */
static ALWAYS_INLINE void step_in_batches(const struct plane_rule *rule, two_state_step *step,
                                          struct plane_rows rows, uint64_t *scratch)
{
    const ptrdiff_t most = (ptrdiff_t)rows_per_batch(rows.shape);
    for (ptrdiff_t done = 0; done < rows.count; done += most) {
        const struct plane_rows batch = {rows.first + done * rows.row_step, rows.row_step,
                                         min64(most, rows.count - done), rows.shape};
        if (rule->family == FAMILY_HISTORY)
            step_history(rule, step, batch, scratch);
        else if (rows.shape->planes == 2)
            step_generations(rule, step, batch, 2, scratch);
        else if (rows.shape->planes == 3)
            step_generations(rule, step, batch, 3, scratch);
        else
            step_generations(rule, step, batch, rows.shape->planes, scratch);
    }
}

#endif
