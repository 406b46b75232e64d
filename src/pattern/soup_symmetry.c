/* The bits fill a rectangle in reading order, with its top left cell at the origin. Images of it
 * are then added. Where images overlap, on an axis, a cell is alive if it is so in any of them. */
#include "pattern/soup_symmetry.h"

#include <string.h>

#include "pattern/blocks.h"

/* Each image is of all the cells so far, and they are added in this order. */
enum soup_image {
    TRANSPOSE = 1 << 0, /* the bits below the diagonal are dropped first */
    HALF_TURN = 1 << 1,
    QUARTER_TURN = 1 << 2,
    FLIP_X = 1 << 3,
    FLIP_Y = 1 << 4,
};

struct soup_symmetry {
    const char *name;
    int width;           /* of the rectangle of bits */
    unsigned images;     /* a set of enum soup_image */
    struct point centre; /* doubled: 0 is the middle of a cell, and -1 the edge before it */
    bool turns_rest;     /* the bits on and below the diagonal are kept, a quarter turn away */
};

static const struct soup_symmetry symmetries[] = {
    {"C1", 16, 0, {0, 0}, false},
    {"C2_1", 16, HALF_TURN, {0, 0}, false},
    {"C2_2", 16, HALF_TURN, {0, -1}, false},
    {"C2_4", 16, HALF_TURN, {-1, -1}, false},
    {"C4_1", 16, HALF_TURN | QUARTER_TURN, {0, 0}, false},
    {"C4_4", 16, HALF_TURN | QUARTER_TURN, {-1, -1}, false},
    {"D2_+1", 16, FLIP_Y, {0, 0}, false},
    {"D2_+2", 16, FLIP_Y, {0, -1}, false},
    {"D2_x", 16, TRANSPOSE, {0, 0}, false},
    {"D4_+1", 16, FLIP_X | FLIP_Y, {0, 0}, false},
    {"D4_+2", 16, FLIP_X | FLIP_Y, {-1, 0}, false},
    {"D4_+4", 16, FLIP_X | FLIP_Y, {-1, -1}, false},
    {"D4_x1", 16, TRANSPOSE | HALF_TURN, {0, 0}, true},
    {"D4_x4", 16, TRANSPOSE | HALF_TURN, {-1, -1}, true},
    {"D8_1", 16, TRANSPOSE | HALF_TURN | QUARTER_TURN, {0, 0}, false},
    {"D8_4", 16, TRANSPOSE | HALF_TURN | QUARTER_TURN, {-1, -1}, false},
    {"8x32", 32, 0, {0, 0}, false},
    {"4x64", 64, 0, {0, 0}, false},
    {"2x128", 128, 0, {0, 0}, false},
    {"1x256", 256, 0, {0, 0}, false},
};

const char *soup_symmetry_name(size_t symmetry)
{
    return symmetry < COUNT_OF(symmetries) ? symmetries[symmetry].name : NULL;
}

/* For seeds that begin with l_, Catagolue has the centre of C2_2 on the other edge of a cell. */
static struct soup_symmetry symmetry_for_seed(size_t index, const char *seed)
{
    struct soup_symmetry symmetry = symmetries[index];
    if (symmetry.images == HALF_TURN && strncmp(seed, "l_", 2) == 0)
        symmetry.centre = (struct point){symmetry.centre.y, symmetry.centre.x};
    return symmetry;
}

static struct rect extent(const struct soup_symmetry *symmetry)
{
    struct rect box = {.right = symmetry->width, .bottom = SOUP_BITS / symmetry->width};
    if (symmetry->images & (HALF_TURN | FLIP_X))
        box.left = symmetry->centre.x - (box.right - 1);
    if (symmetry->images & (HALF_TURN | FLIP_Y))
        box.top = symmetry->centre.y - (box.bottom - 1);
    return box;
}

struct size soup_symmetry_size(size_t symmetry, const char *seed)
{
    const struct soup_symmetry chosen = symmetry_for_seed(symmetry, seed);
    const struct rect box = extent(&chosen);
    return (struct size){rect_width(box), rect_height(box)};
}

static struct point image_of(struct point cell, enum soup_image image, struct point centre)
{
    const struct point opposite = {centre.x - cell.x, centre.y - cell.y};
    if (image == TRANSPOSE)
        return (struct point){cell.y, cell.x};
    if (image == QUARTER_TURN)
        return (struct point){cell.y, opposite.x};
    return (struct point){image == FLIP_Y ? cell.x : opposite.x,
                          image == FLIP_X ? cell.y : opposite.y};
}

/* A soup while it is drawn: a row of blocks, the first of which has the top left corner of `box`.
 */
struct soup_canvas {
    struct soup_symmetry symmetry;
    struct rect box;
    struct block blocks[SOUP_BITS / BLOCK_SIDE];
};

static void draw_with_images(struct soup_canvas *canvas, struct point cell, unsigned images)
{
    for (; images != 0; images &= images - 1) {
        const enum soup_image first = (enum soup_image)(images & -images);
        draw_with_images(canvas, image_of(cell, first, canvas->symmetry.centre), images - first);
    }
    const uint64_t x = (uint64_t)(cell.x - canvas->box.left);
    canvas->blocks[x / BLOCK_SIDE].rows[cell.y - canvas->box.top] |= UINT64_C(1) << x % BLOCK_SIDE;
}

static void draw_bit(struct soup_canvas *canvas, struct point cell)
{
    const struct soup_symmetry *symmetry = &canvas->symmetry;
    if (cell.x >= cell.y || !(symmetry->images & TRANSPOSE))
        draw_with_images(canvas, cell, symmetry->images);
    if (cell.x <= cell.y && symmetry->turns_rest)
        draw_with_images(canvas, image_of(cell, QUARTER_TURN, symmetry->centre), symmetry->images);
}

enum status soup_symmetry_cells(struct cells **out, size_t symmetry, const char *seed,
                                const uint8_t bits[SOUP_BITS / 8], struct budget *budget,
                                struct error *err)
{
    *out = NULL;
    struct soup_canvas canvas = {.symmetry = symmetry_for_seed(symmetry, seed)};
    canvas.box = extent(&canvas.symmetry);
    const int width = canvas.symmetry.width;
    for (int byte = 0; byte < SOUP_BITS / 8; byte++) {
        const struct point last = {8 * byte % width + 7, 8 * byte / width};
        for (unsigned rest = bits[byte]; rest != 0; rest &= rest - 1)
            draw_bit(&canvas, (struct point){last.x - __builtin_ctz(rest), last.y});
    }
    struct blocks *blocks;
    TRY(blocks_new(&blocks, budget, err));
    const struct rect area = rect_centred_like(canvas.box);
    enum status status = STATUS_OK;
    for (int64_t x = 0; x < rect_width(area) && status == STATUS_OK; x += BLOCK_SIDE)
        status = blocks_add_block(blocks, (struct point){area.left + x, area.top},
                                  &canvas.blocks[x / BLOCK_SIDE], err);
    return cells_hand_over(out, blocks_cells(blocks), status);
}
