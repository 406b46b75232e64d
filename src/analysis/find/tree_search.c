/* A match may straddle nodes, so the unit of search is a quad: 2x2 adjacent nodes of side n. The
 * matches of a quad are those whose anchors lie in the n x n square that starts `margin` cells
 * right of its corner and as far below it. The margin is from the shapes' reach to half of n, so
 * the quad holds every cell that those matches depend on, and equal quads have equal matches.
 *
 * That square divides into those of four overlapping quads of the next lower level. The smallest
 * quads are drawn in a bitmap, where each cell of a shape is tested for 64 anchors at once. A first
 * pass counts the matches of each distinct quad, and a second lists them, entering only the quads
 * that have any. */
#include "analysis/find/tree_search.h"

#include <string.h>

#include "base/array.h"
#include "pattern/tree/memo.h"

struct quad_matches {
    uint64_t count; /* saturates at TOO_MANY */
    size_t first;   /* of a smallest quad: where its matches start in `distinct` */
};

#define TOO_MANY (UINT64_C(1) << 48)

struct search {
    const struct tree *tree;
    const struct shapes *shapes;
    const struct engine_options *options;
    int root_level, base_level; /* the second is that of the nodes in the smallest quads */
    int64_t margin;
    uint64_t *bitmap; /* a smallest quad, row by row */
    size_t row_words;
    struct memo memo;        /* of struct quad_matches */
    struct matches distinct; /* relative to the corners of their quads */
};

/* A root that is smaller than the smallest quad's nodes stands in the corner of such a node. */
static struct quad split(const struct search *search, node_id node, int level)
{
    return level > search->root_level ? (struct quad){{node}} : tree_split(search->tree, node);
}

/* One of the four overlapping quads of the level below. */
static struct quad part_of(const struct search *search, struct quad quad, int level, int part)
{
    struct quad result;
    for (int i = 0; i < QUADRANTS; i++) {
        const int x = part % 2 + i % 2, y = part / 2 + i / 2;
        result.at[i] = split(search, quad.at[y / 2 * 2 + x / 2], level).at[y % 2 * 2 + x % 2];
    }
    return result;
}

/* Draws four nodes of `level` in the bitmap, starting at `corner`. */
static void draw(const struct search *search, struct quad quad, int level, uint64_t *corner)
{
    const size_t side = (size_t)1 << level;
    for (size_t i = 0; i < QUADRANTS; i++) {
        uint64_t *words = corner + i / 2 * side * search->row_words + i % 2 * side / BLOCK_SIDE;
        if (quad.at[i] == EMPTY_NODE)
            continue;
        if (level > BLOCK_LEVEL) {
            draw(search, split(search, quad.at[i], level), level - 1, words);
            continue;
        }
        struct block block;
        tree_read_block(search->tree, quad.at[i], &block);
        for (size_t y = 0; y < BLOCK_SIDE; y++)
            words[y * search->row_words] = block.rows[y];
    }
}

/* The 64 cells of the bitmap that start at this offset from `at`. */
static inline uint64_t cells_at(const struct search *search, struct point at, struct offset offset)
{
    const size_t x = (size_t)(at.x + offset.x), y = (size_t)(at.y + offset.y);
    const uint64_t *words = search->bitmap + y * search->row_words + x / BLOCK_SIDE;
    return (uint64_t)(((uint128)words[1] << BLOCK_SIDE | words[0]) >> x % BLOCK_SIDE);
}

/* Tries the 64 anchors from `at` rightward. */
static enum status search_word(struct search *search, struct point at, struct error *err)
{
    /* In every shape, the anchor is alive and its neighbours before it in reading order are not. */
    static const struct offset before[] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    uint64_t anchors = cells_at(search, at, (struct offset){0, 0});
    for (size_t i = 0; anchors && i < COUNT_OF(before); i++)
        anchors &= ~cells_at(search, at, before[i]);
    struct matches *found = &search->distinct;
    for (size_t s = 0; anchors && s < search->shapes->count; s++) {
        const struct shape *shape = &search->shapes->list[s];
        uint64_t candidates = anchors;
        for (size_t i = 1; candidates && i < shape->live_count; i++)
            candidates &= cells_at(search, at, shape->offsets[i]);
        for (size_t i = shape->live_count; candidates && i < shape->count; i++)
            candidates &= ~cells_at(search, at, shape->offsets[i]);
        for (; candidates; candidates &= candidates - 1) {
            TRY(ARRAY_RESERVE(search->options->budget, found->list, found->capacity,
                              found->count + 1, err));
            found->list[found->count++] =
                (struct match){{at.x + __builtin_ctzll(candidates), at.y}, shape};
        }
    }
    return STATUS_OK;
}

NOT_INLINED static enum status search_bitmap(struct search *search, struct quad quad,
                                             struct error *err)
{
    if (!watch_lets_go_on(&search->options->watch, 0))
        return STATUS_STOPPED;
    const int64_t margin = search->margin;
    memset(search->bitmap, 0, (size_t)(4 * margin) * search->row_words * sizeof *search->bitmap);
    draw(search, quad, search->base_level, search->bitmap);
    for (int64_t y = margin; y < 3 * margin; y++)
        for (int64_t x = margin; x < 3 * margin; x += BLOCK_SIDE)
            TRY(search_word(search, (struct point){x, y}, err));
    return STATUS_OK;
}

/* Adds the quad's matches to *total. */
static enum status count_matches(struct search *search, struct quad quad, int level,
                                 uint64_t *total, struct error *err)
{
    if (!(quad.at[NW] | quad.at[NE] | quad.at[SW] | quad.at[SE]))
        return STATUS_OK;
    const struct quad_matches *known = memo_get(&search->memo, quad);
    struct quad_matches own = {.first = search->distinct.count};
    if (known) {
        own = *known;
    } else if (level == search->base_level) {
        TRY(search_bitmap(search, quad, err));
        own.count = search->distinct.count - own.first;
    } else {
        for (int part = 0; part < QUADRANTS; part++)
            TRY(count_matches(search, part_of(search, quad, level, part), level - 1, &own.count,
                              err));
    }
    *total = *total + own.count < TOO_MANY ? *total + own.count : TOO_MANY;
    return known ? STATUS_OK : memo_put(&search->memo, quad, &own, err);
}

/* The corner of a quad may lie far beyond MAX_COORDINATE, though no anchor does. */
static void list_matches(const struct search *search, struct quad quad, int level, int128 left,
                         int128 top, struct matches *out)
{
    const struct quad_matches *own = memo_get(&search->memo, quad);
    if (!own || own->count == 0)
        return;
    if (level > search->base_level) {
        const int128 half = (int128)1 << (level - 1);
        for (int part = 0; part < QUADRANTS; part++)
            list_matches(search, part_of(search, quad, level, part), level - 1,
                         left + half * (part % 2), top + half * (part / 2), out);
        return;
    }
    for (size_t i = 0; i < own->count; i++) {
        const struct match match = search->distinct.list[own->first + i];
        out->list[out->count++] = (struct match){
            {(int64_t)(left + match.at.x), (int64_t)(top + match.at.y)}, match.shape};
    }
}

/* The root's matches are those of four quads, which each have it as a different quadrant. */
static enum status search_root(struct search *search, struct root root, struct matches *out,
                               struct error *err)
{
    const int level = root.level > search->base_level ? root.level : search->base_level;
    struct quad quads[QUADRANTS] = {0};
    uint64_t total = 0;
    for (int i = 0; i < QUADRANTS; i++) {
        quads[i].at[i] = root.node;
        TRY(count_matches(search, quads[i], level, &total, err));
    }
    struct budget *budget = search->options->budget;
    if (total > out->capacity && total > budget_left(budget) / sizeof *out->list)
        return fail(err, STATUS_LIMIT, "--find has too many matches to sort in memory");
    TRY(ARRAY_RESERVE(budget, out->list, out->capacity, total, err));
    const int128 start = -((int128)1 << (root.level - 1)), side = (int128)1 << level;
    for (int i = 0; i < QUADRANTS; i++)
        list_matches(search, quads[i], level, start - side * (i % 2), start - side * (i / 2), out);
    return STATUS_OK;
}

enum status tree_search(struct matches *matches, const struct tree *tree,
                        const struct shapes *shapes, const struct engine_options *options,
                        struct error *err)
{
    const struct root root = tree_root(tree);
    struct search search = {
        .tree = tree,
        .shapes = shapes,
        .options = options,
        .root_level = root.level,
        .base_level = BLOCK_LEVEL,
        .margin = BLOCK_SIDE / 2,
        .memo = {.budget = options->budget, .value_size = sizeof(struct quad_matches)},
    };
    for (; search.margin < shapes->reach; search.margin *= 2)
        search.base_level++;
    const size_t side = 4 * (size_t)search.margin;
    search.row_words = side / BLOCK_SIDE;
    matches->count = 0;
    /* cells_at reads one word more than it needs when its cells are aligned. */
    search.bitmap =
        budget_alloc(options->budget, side * search.row_words + 1, sizeof *search.bitmap, err);
    const enum status status =
        search.bitmap ? search_root(&search, root, matches, err) : STATUS_LIMIT;
    budget_free(search.bitmap);
    budget_free(search.distinct.list);
    memo_clear(&search.memo);
    return status;
}
