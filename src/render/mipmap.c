/* Cells that are all in memory are summed block by block. In a quadtree, the patch of a node is
 * cached, and a texel larger than a block is a node whose sum is memoized. So the time depends on
 * the number of texels, not of cells. */
#include "render/mipmap.h"

#include <string.h>

#include "base/array.h"
#include "base/hash_index.h"
#include "pattern/planes.h"
#include "pattern/tree/tree.h"

/* A quadtree's patches are 2^PATCH_LEVELS texels a side, but never less than a block. */
enum { PATCH_LEVELS = 4, CACHE_FLOATS = 1 << 18, MAX_CACHED_PATCHES = 1024 };

struct exact_texel {
    double channels[COLOR_CHANNELS];
};

struct node_sum {
    node_id node;
    struct exact_texel sum;
};

struct mipmap {
    const struct scene *scene;
    const struct shot_colors *colors;
    struct budget *budget;
    int level, patch_level;

    struct rect window; /* this and the next two are the arguments of the current visit */
    patch_visitor *visitor;
    void *context;

    /* If a texel is larger than a block, blocks are collected here until their row is complete. */
    struct exact_texel *row;
    int64_t row_y;

    struct tree *tree;  /* NULL if the cells are summed block by block */
    struct cells *copy; /* the tree, if it had to be made */
    struct node_sum *sums;
    size_t sum_count, sum_capacity;
    struct hash_index sum_index;
    struct cached_patch {
        node_id node;
        uint64_t occupied;
    } cache[MAX_CACHED_PATCHES];
    float texels[]; /* of the cached patches, or of one block */
};

static size_t patch_floats(const struct mipmap *mipmap, int side)
{
    return (size_t)side * (size_t)side * (size_t)mipmap->colors->channels;
}

static float *texel_at(const struct mipmap *mipmap, const struct patch *patch, struct point at)
{
    return patch->texels + (at.y * patch->side + at.x) * mipmap->colors->channels;
}

/* Adds the population of each field of 2^level bits to its texel. */
static void add_live_cells(float *texels, uint64_t row, int level)
{
    static const uint64_t lower_halves[BLOCK_LEVEL] = {0x5555555555555555, 0x3333333333333333,
                                                       0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                                       0x0000ffff0000ffff, 0x00000000ffffffff};
    for (int i = 0; i < level; i++)
        row = (row & lower_halves[i]) + (row >> (1 << i) & lower_halves[i]);
    const uint64_t field = low_bits(1 << level);
    while (row != 0) {
        const int x = __builtin_ctzll(row) >> level;
        texels[x] += (float)(int)(row >> (x << level) & field);
        row &= ~(field << (x << level));
    }
}

/* Adds a block, given as the bit planes of its cells' indices, from the texel `at` of a patch. */
static void add_block(const struct mipmap *mipmap, const struct block *planes, int plane_count,
                      struct patch *patch, struct point at)
{
    const struct shot_colors *colors = mipmap->colors;
    const int level = (int)min64(mipmap->level, BLOCK_LEVEL);
    for (int y = 0; y < BLOCK_SIDE; y++) {
        uint64_t occupied = 0;
        for (int plane = 0; plane < plane_count; plane++)
            occupied |= planes[plane].rows[y];
        if (occupied == 0)
            continue;
        patch->occupied |= UINT64_C(1) << (at.y + (y >> level));
        float *texels = texel_at(mipmap, patch, (struct point){at.x, at.y + (y >> level)});
        if (colors->channels == 1) {
            add_live_cells(texels, occupied, level);
            continue;
        }
        uint8_t indices[BLOCK_SIDE];
        planes_row_indices(planes, plane_count, y, indices);
        for (; occupied != 0; occupied &= occupied - 1) {
            const int x = __builtin_ctzll(occupied);
            *(float4 *)(texels + (x >> level) * COLOR_CHANNELS) += colors->values[indices[x]];
        }
    }
}

/* For texels of at least a block. */
static void add_block_exactly(const struct mipmap *mipmap, const struct block *planes,
                              int plane_count, struct exact_texel *sum)
{
    float texel[COLOR_CHANNELS] = {0};
    add_block(mipmap, planes, plane_count, &(struct patch){.side = 1, .texels = texel},
              (struct point){0, 0});
    for (int i = 0; i < COLOR_CHANNELS; i++)
        sum->channels[i] += texel[i];
}

static void round_texel(const struct mipmap *mipmap, float *texel, struct exact_texel sum)
{
    for (int i = 0; i < mipmap->colors->channels; i++)
        texel[i] = (float)sum.channels[i];
}

/* Visits the collected row, and leaves it at zero. */
static void visit_row(struct mipmap *mipmap)
{
    for (int64_t x = 0; x < rect_width(mipmap->window); x++) {
        if (mipmap->row[x].channels[0] == 0)
            continue;
        const struct patch patch = {{mipmap->window.left + x, mipmap->row_y}, 1, 1, mipmap->texels};
        round_texel(mipmap, patch.texels, mipmap->row[x]);
        mipmap->visitor(mipmap->context, &patch);
        mipmap->row[x] = (struct exact_texel){0};
    }
}

/* Blocks come in reading order, and overlap the window. */
static void visit_block(struct mipmap *mipmap, struct point corner, const struct block *planes,
                        int plane_count)
{
    const struct point at = {corner.x >> mipmap->level, corner.y >> mipmap->level};
    if (mipmap->row) {
        if (at.y != mipmap->row_y)
            visit_row(mipmap);
        mipmap->row_y = at.y;
        add_block_exactly(mipmap, planes, plane_count, &mipmap->row[at.x - mipmap->window.left]);
        return;
    }
    struct patch patch = {at, BLOCK_SIDE >> mipmap->level, 0, mipmap->texels};
    memset(patch.texels, 0, patch_floats(mipmap, patch.side) * sizeof(float));
    add_block(mipmap, planes, plane_count, &patch, (struct point){0, 0});
    mipmap->visitor(mipmap->context, &patch);
}

static enum status visit_states(void *context, struct point corner, const struct state_block *block,
                                struct error *err)
{
    (void)err;
    visit_block(context, corner, block->planes, (int)block->plane_count);
    return STATUS_OK;
}

static enum status visit_blocks(struct mipmap *mipmap, struct error *err)
{
    const struct heat_map *heat_map = mipmap->scene->heat_map;
    const struct rect texels = mipmap->window;
    const int64_t side = INT64_C(1) << mipmap->level;
    const struct rect cells = {texels.left * side, texels.top * side, texels.right * side,
                               texels.bottom * side};
    for (size_t i = 0; heat_map->valid && i < heat_map->blocks.count; i++) {
        const struct heat_block *heat = &heat_map->blocks.items[i];
        if (rect_overlaps(block_rect(heat->corner), cells))
            visit_block(mipmap, heat->corner, heat->planes, heat_map->theme->heat_bits + 1);
    }
    if (heat_map->valid)
        return STATUS_OK;
    return cells_visit_states(mipmap->scene->cells, cells, visit_states, mipmap, err);
}

static uint64_t hash_node(const void *key)
{
    return *(const node_id *)key * GOLDEN_RATIO_64;
}

static bool same_node(const void *key, const void *item)
{
    return *(const node_id *)key == *(const node_id *)item;
}

static struct keyed_array keyed_sums(const struct mipmap *mipmap)
{
    return (struct keyed_array){mipmap->sums, sizeof *mipmap->sums, mipmap->sum_count, hash_node,
                                same_node};
}

/* Adds a node of BLOCK_LEVEL to `sum`, or if that is NULL, to a patch. */
static NOT_INLINED void add_block_node(const struct mipmap *mipmap, node_id node,
                                       struct exact_texel *sum, struct patch *patch,
                                       struct point at)
{
    struct state_block block;
    tree_read_states(mipmap->tree, node, &block);
    if (sum)
        add_block_exactly(mipmap, block.planes, (int)block.plane_count, sum);
    else
        add_block(mipmap, block.planes, (int)block.plane_count, patch, at);
}

/* For a node with states, of which the tree knows only the population. */
static enum status sum_states(struct mipmap *mipmap, node_id node, int level,
                              struct exact_texel *sum, struct error *err)
{
    const size_t known = hash_index_find(&mipmap->sum_index, keyed_sums(mipmap), &node);
    *sum = known == NOT_FOUND ? (struct exact_texel){0} : mipmap->sums[known].sum;
    if (known != NOT_FOUND || node == EMPTY_NODE)
        return STATUS_OK;
    if (level == BLOCK_LEVEL)
        add_block_node(mipmap, node, sum, NULL, (struct point){0, 0});
    for (int q = 0; level > BLOCK_LEVEL && q < QUADRANTS; q++) {
        struct exact_texel part;
        TRY(sum_states(mipmap, tree_split(mipmap->tree, node).at[q], level - 1, &part, err));
        for (int i = 0; i < COLOR_CHANNELS; i++)
            sum->channels[i] += part.channels[i];
    }
    TRY(ARRAY_RESERVE(mipmap->budget, mipmap->sums, mipmap->sum_capacity, mipmap->sum_count + 1,
                      err));
    mipmap->sums[mipmap->sum_count] = (struct node_sum){node, *sum};
    TRY(hash_index_add(&mipmap->sum_index, keyed_sums(mipmap), mipmap->budget, err));
    mipmap->sum_count++;
    return STATUS_OK;
}

static enum status sum_node(struct mipmap *mipmap, node_id node, int level, struct exact_texel *sum,
                            struct error *err)
{
    if (mipmap->scene->states)
        return sum_states(mipmap, node, level, sum, err);
    uint128 population;
    TRY(tree_node_population(mipmap->tree, node, level, &population, err));
    for (int i = 0; i < COLOR_CHANNELS; i++)
        sum->channels[i] = (double)population * mipmap->colors->values[1][i];
    return STATUS_OK;
}

/* Adds a node that is not empty, from the texel `at` of a patch. */
static enum status add_node(struct mipmap *mipmap, node_id node, int level, struct patch *patch,
                            struct point at, struct error *err)
{
    if (level <= mipmap->level) {
        struct exact_texel sum;
        TRY(sum_node(mipmap, node, level, &sum, err));
        round_texel(mipmap, texel_at(mipmap, patch, at), sum);
        patch->occupied |= UINT64_C(1) << at.y;
    } else if (level == BLOCK_LEVEL) {
        add_block_node(mipmap, node, NULL, patch, at);
    } else {
        const struct quad quad = tree_split(mipmap->tree, node);
        const int half = 1 << (level - 1 - mipmap->level);
        for (int q = 0; q < QUADRANTS; q++)
            if (quad.at[q] != EMPTY_NODE)
                TRY(add_node(mipmap, quad.at[q], level - 1, patch,
                             (struct point){at.x + q % 2 * half, at.y + q / 2 * half}, err));
    }
    return STATUS_OK;
}

/* The side of a square in texels. One that is smaller than a texel is a quadrant of the root, and
 * so is alone in its texel. */
static int128 texels_in(const struct mipmap *mipmap, int level)
{
    return (int128)1 << max64(0, level - mipmap->level);
}

static enum status visit_patch(struct mipmap *mipmap, node_id node, int level, struct point corner,
                               struct error *err)
{
    const int side = (int)texels_in(mipmap, level);
    const size_t floats = patch_floats(mipmap, side);
    const size_t slots = min_size(CACHE_FLOATS / floats, MAX_CACHED_PATCHES);
    const size_t slot = (size_t)((hash_node(&node) >> 32) * slots >> 32);
    struct cached_patch *cached = &mipmap->cache[slot];
    struct patch patch = {corner, side, cached->occupied, mipmap->texels + slot * floats};
    if (cached->node != node) {
        patch.occupied = 0;
        memset(patch.texels, 0, floats * sizeof(float));
        TRY(add_node(mipmap, node, level, &patch, (struct point){0, 0}, err));
        *cached = (struct cached_patch){node, patch.occupied};
    }
    mipmap->visitor(mipmap->context, &patch);
    return STATUS_OK;
}

/* Visits the quadrants of a node whose centre is at the corner of the texel (x, y). */
static enum status visit_quadrants(struct mipmap *mipmap, node_id node, int level, int128 x,
                                   int128 y, struct error *err)
{
    const struct quad quad = tree_split(mipmap->tree, node);
    const struct rect window = mipmap->window;
    const int128 side = texels_in(mipmap, level - 1);
    for (int q = 0; q < QUADRANTS; q++) {
        const int128 left = q % 2 ? x : x - side, top = q / 2 ? y : y - side;
        if (quad.at[q] == EMPTY_NODE || left >= window.right || left + side <= window.left ||
            top >= window.bottom || top + side <= window.top)
            continue;
        TRY(level - 1 > mipmap->patch_level
                ? visit_quadrants(mipmap, quad.at[q], level - 1, left + side / 2, top + side / 2,
                                  err)
                : visit_patch(mipmap, quad.at[q], level - 1,
                              (struct point){(int64_t)left, (int64_t)top}, err));
    }
    return STATUS_OK;
}

enum status mipmap_visit(struct mipmap *mipmap, struct rect window, patch_visitor *visitor,
                         void *context, struct error *err)
{
    const int level = mipmap->level;
    mipmap->window = rect_intersection(
        window, (struct rect){WHOLE_PLANE.left >> level, WHOLE_PLANE.top >> level,
                              (MAX_COORDINATE >> level) + 1, (MAX_COORDINATE >> level) + 1});
    mipmap->visitor = visitor;
    mipmap->context = context;
    if (rect_is_empty(mipmap->window))
        return STATUS_OK;
    if (mipmap->tree) {
        const struct root root = tree_root(mipmap->tree);
        return visit_quadrants(mipmap, root.node, root.level, 0, 0, err);
    }
    if (level <= BLOCK_LEVEL)
        return visit_blocks(mipmap, err);
    mipmap->row =
        budget_alloc(mipmap->budget, (size_t)rect_width(mipmap->window), sizeof *mipmap->row, err);
    if (!mipmap->row)
        return STATUS_LIMIT;
    const enum status status = visit_blocks(mipmap, err);
    visit_row(mipmap);
    budget_free(mipmap->row);
    return status;
}

enum status mipmap_new(struct mipmap **out, const struct scene *scene,
                       const struct shot_colors *colors, int level, struct budget *budget,
                       struct error *err)
{
    const bool compressed = !scene->heat_map->valid && cells_are_compressed(scene->cells);
    const size_t floats = compressed ? CACHE_FLOATS : BLOCK_SIDE * BLOCK_SIDE * COLOR_CHANNELS;
    struct mipmap *mipmap = *out =
        budget_alloc(budget, 1, sizeof *mipmap + floats * sizeof(float), err);
    if (!mipmap)
        return STATUS_LIMIT;
    mipmap->scene = scene;
    mipmap->colors = colors;
    mipmap->budget = budget;
    mipmap->level = level;
    mipmap->patch_level = (int)max64(BLOCK_LEVEL, level + PATCH_LEVELS);
    mipmap->tree = compressed ? tree_of(scene->cells) : NULL;
    if (!compressed || mipmap->tree)
        return STATUS_OK;
    TRY(tree_new_with_planes(&mipmap->tree, cells_planes(scene->cells)->count, budget, err));
    mipmap->copy = tree_cells(mipmap->tree);
    return tree_add_cells(mipmap->tree, scene->cells, err);
}

void mipmap_free(struct mipmap *mipmap)
{
    if (!mipmap)
        return;
    cells_free(mipmap->copy);
    budget_free(mipmap->sums);
    hash_index_release(&mipmap->sum_index);
    budget_free(mipmap);
}
