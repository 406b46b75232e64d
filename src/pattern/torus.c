#include "pattern/torus.h"

#include "pattern/blocks.h"
#include "pattern/planes.h"

static int64_t copy_holding(int64_t coordinate, int64_t side)
{
    return side ? floor_div(coordinate + side / 2, side) : 0;
}

struct rect torus_copies_in(struct size size, struct rect window)
{
    return (struct rect){copy_holding(window.left, size.width),
                         copy_holding(window.top, size.height),
                         copy_holding(window.right - 1, size.width) + 1,
                         copy_holding(window.bottom - 1, size.height) + 1};
}

/* The part of the plane that `offset` moves into `window`. */
static struct rect source_of(struct rect window, struct point offset)
{
    return (struct rect){clamp_coordinate((int128)window.left - offset.x),
                         clamp_coordinate((int128)window.top - offset.y),
                         clamp_coordinate((int128)window.right - offset.x),
                         clamp_coordinate((int128)window.bottom - offset.y)};
}

static enum status repeat_plane(struct cells **out, struct cells *cells, struct size size,
                                struct point offset, struct rect window, struct budget *budget,
                                struct error *err)
{
    const struct rect copies = torus_copies_in(size, source_of(window, offset));
    struct blocks *blocks;
    enum status status = blocks_new(&blocks, budget, err);
    for (int64_t y = copies.top; y < copies.bottom && status == STATUS_OK; y++) {
        for (int64_t x = copies.left; x < copies.right && status == STATUS_OK; x++) {
            const struct point by = {offset.x + x * size.width, offset.y + y * size.height};
            status = blocks_add_cells(blocks, cells, source_of(window, by), by, err);
        }
    }
    return cells_hand_over(out, blocks_cells(blocks), status);
}

enum status torus_repeat(struct cells **out, struct cells *cells, struct size size,
                         struct point offset, struct rect window, struct budget *budget,
                         struct error *err)
{
    if (!cells_have_states(cells))
        return repeat_plane(out, cells, size, offset, window, budget, err);
    struct planes planes, repeated = {0};
    enum status status = planes_copy(&planes, cells, WHOLE_PLANE, budget, err);
    for (unsigned i = 0; i < planes.count && status == STATUS_OK; i++)
        status = repeat_plane(&repeated.at[repeated.count++], planes.at[i], size, offset, window,
                              budget, err);
    planes_release(&planes);
    *out = NULL;
    if (status == STATUS_OK)
        return planes_join(out, &repeated, budget, err);
    planes_release(&repeated);
    return status;
}
