/* A site is a position that is alive in some phase. The sites are first divided into connected
 * pieces. Then pieces are joined wherever running them separately would give some cell a different
 * next state than running them together. The pieces that remain are the objects.
 *
 * The path of a spaceship would connect it to whatever flies behind it. So for a moving cluster
 * each phase has sites of its own, which form a layer: the phase's cells, moved down far enough to
 * be clear of the phase before. */
#include "analysis/objects/separate.h"

#include "analysis/objects/union_find.h"
#include "base/array.h"
#include "pattern/approach.h"

enum {
    AREA = 9,      /* cells in a 3x3 neighbourhood */
    LAYER_GAP = 8, /* empty rows between layers */
    /* An object is run with this multiple of its cluster's period as the limit, because a higher
     * limit also lets it expand further before the cache gives up on it. */
    MAX_PERIOD_FACTOR = 64,
};

struct site {
    struct point key;
    int64_t alive_in; /* the last phase examined in which it was alive */
};

struct separation {
    struct instance whole;
    struct budget *budget;
    struct rule rules[2]; /* for the steps from even and from odd phases */
    int64_t layer_height; /* rows from one layer to the next; 0 if the cluster does not move */
    struct site *sites;
    size_t count, capacity;
    struct hash_index index;
    struct union_find pieces; /* of the sites */
    struct cell_list object;
    bool joined, postponed; /* in the latest pass */
};

/* The pieces that have live cells in one cell's neighbourhood, or to which that cell belongs in the
 * next phase. */
struct contributors {
    size_t pieces[AREA + 1];
    unsigned cells[AREA + 1]; /* the 3x3 arrangement that each piece would make alone */
    size_t count;
    size_t owner; /* the index of the piece that has the cell next; NO_ITEM if it will be dead */
};

static struct point neighbour(struct point cell, int which)
{
    return (struct point){cell.x + which % 3 - 1, cell.y + which / 3 - 1};
}

static unsigned neighbour_bit(const struct separation *separation, int which)
{
    return arrangement_bit(neighbour((struct point){0, 0}, which)) &
           (separation->rules[0].neighbourhood | CELL_SELF);
}

static struct keyed_array sites_of(const struct separation *separation)
{
    return KEYED_BY_POINT(separation->sites, separation->count);
}

/* The index of the site, or NOT_FOUND if the cell is never alive. `time` may equal the period. */
static size_t site_at(const struct separation *separation, struct point cell, int64_t time)
{
    const struct object_type *type = separation->whole.type;
    if (time == type->motion.period)
        cell = (struct point){cell.x - type->motion.displacement.x,
                              cell.y - type->motion.displacement.y};
    else
        cell.y += time * separation->layer_height;
    return hash_index_find(&separation->index, sites_of(separation), &cell);
}

static enum status add_site(struct separation *separation, struct point key, struct error *err)
{
    if (hash_index_find(&separation->index, sites_of(separation), &key) != NOT_FOUND)
        return STATUS_OK;
    TRY(ARRAY_RESERVE(separation->budget, separation->sites, separation->capacity,
                      separation->count + 1, err));
    separation->sites[separation->count] = (struct site){key, -1};
    TRY(hash_index_add(&separation->index, sites_of(separation), separation->budget, err));
    separation->count++;
    return STATUS_OK;
}

static enum status find_pieces(struct separation *separation, struct error *err)
{
    for (int64_t time = 0; time < separation->whole.type->motion.period; time++) {
        const struct object_phase phase = instance_at(separation->whole, time);
        for (size_t i = 0; i < phase.count; i++) {
            const struct point cell = phase.cells[i];
            TRY(add_site(separation,
                         (struct point){cell.x, cell.y + time * separation->layer_height}, err));
        }
    }
    TRY(union_find_reset(&separation->pieces, separation->count, separation->budget, err));
    for (size_t i = 0; i < separation->count; i++) {
        for (int which = 0; which < AREA / 2; which++) {
            const size_t other = site_at(separation, neighbour(separation->sites[i].key, which), 0);
            if (other != NOT_FOUND && neighbour_bit(separation, which))
                union_find_join(&separation->pieces, i, other);
        }
    }
    return STATUS_OK;
}

/* The index of `piece` among the contributors. It is added if it is new. */
static size_t contributor_index(struct contributors *contributors, size_t piece)
{
    size_t index = 0;
    while (index < contributors->count && contributors->pieces[index] != piece)
        index++;
    contributors->pieces[index] = piece;
    contributors->count = max_size(contributors->count, index + 1);
    return index;
}

/* The live sites within NEAR of one, which make up the neighbourhoods of all its neighbours. */
struct surroundings {
    struct point centre;
    size_t sites[2 * NEAR + 1][2 * NEAR + 1]; /* by row and column; NOT_FOUND if dead */
};

static struct surroundings surroundings_of(const struct separation *separation, struct point cell,
                                           int64_t time)
{
    struct surroundings around = {.centre = cell};
    for (int y = -NEAR; y <= NEAR; y++) {
        for (int x = -NEAR; x <= NEAR; x++) {
            const size_t site = site_at(separation, (struct point){cell.x + x, cell.y + y}, time);
            const bool alive = site != NOT_FOUND && separation->sites[site].alive_in == time;
            around.sites[y + NEAR][x + NEAR] = alive ? site : NOT_FOUND;
        }
    }
    return around;
}

/* A bit for each neighbour of the centre that has a live cell of another piece in its own
 * neighbourhood. */
static unsigned near_other_pieces(struct separation *separation, const struct surroundings *around)
{
    /* For each row or column of the surroundings, the neighbours that are within one cell of it. */
    static const unsigned by_row[] = {0007, 0077, 0777, 0770, 0700};
    static const unsigned by_column[] = {0111, 0333, 0777, 0666, 0444};
    const size_t piece = union_find_root(&separation->pieces, around->sites[NEAR][NEAR]);
    unsigned neighbours = 0;
    for (size_t y = 0; y < COUNT_OF(around->sites); y++)
        for (size_t x = 0; x < COUNT_OF(around->sites); x++)
            if (around->sites[y][x] != NOT_FOUND &&
                union_find_root(&separation->pieces, around->sites[y][x]) != piece)
                neighbours |= by_row[y] & by_column[x];
    return neighbours;
}

/* For the neighbour `index` of the centre. */
static struct contributors find_contributors(struct separation *separation,
                                             const struct surroundings *around, int index,
                                             int64_t time)
{
    const struct point cell = neighbour(around->centre, index);
    struct contributors contributors = {.owner = NO_ITEM};
    unsigned all = 0;
    for (int which = 0; which < AREA; which++) {
        const size_t site = around->sites[index / 3 + which / 3][index % 3 + which % 3];
        const unsigned bit = site == NOT_FOUND ? 0 : neighbour_bit(separation, which);
        if (bit) {
            contributors.cells[contributor_index(
                &contributors, union_find_root(&separation->pieces, site))] |= bit;
            all |= bit;
        }
    }
    if (rule_next(&separation->rules[time % 2], all))
        contributors.owner =
            contributor_index(&contributors, union_find_root(&separation->pieces,
                                                             site_at(separation, cell, time + 1)));
    return contributors;
}

/* Whether each piece, run alone, gives the cell the right next state, supposing that contributors
 * `a` and `b` were one piece. Pass a == b to test the pieces as they are. */
static bool are_independent(const struct contributors *contributors, const struct rule *rule,
                            size_t a, size_t b)
{
    for (size_t index = 0; index < contributors->count; index++) {
        const bool paired = index == a || index == b;
        const unsigned cells =
            paired ? contributors->cells[a] | contributors->cells[b] : contributors->cells[index];
        const bool owns = paired ? contributors->owner == a || contributors->owner == b
                                 : contributors->owner == index;
        if (rule_next(rule, cells) != owns)
            return false;
    }
    return true;
}

/* Joins two of the contributors if that makes them all independent, and otherwise joins them
 * all. */
static void join_contributors(struct separation *separation,
                              const struct contributors *contributors, const struct rule *rule)
{
    separation->joined = true;
    for (size_t b = 1; b < contributors->count; b++) {
        for (size_t a = 0; a < b; a++) {
            if (are_independent(contributors, rule, a, b)) {
                union_find_join(&separation->pieces, contributors->pieces[a],
                                contributors->pieces[b]);
                return;
            }
        }
    }
    for (size_t index = 1; index < contributors->count; index++)
        union_find_join(&separation->pieces, contributors->pieces[0], contributors->pieces[index]);
}

static void join_in_phase(struct separation *separation, int64_t time, size_t max_contributors)
{
    const struct object_phase phase = instance_at(separation->whole, time);
    const struct rule *rule = &separation->rules[time % 2];
    for (size_t i = 0; i < phase.count; i++)
        separation->sites[site_at(separation, phase.cells[i], time)].alive_in = time;
    for (size_t i = 0; i < phase.count; i++) {
        const struct surroundings around = surroundings_of(separation, phase.cells[i], time);
        /* Without layers, a cell that is born is in the piece of its neighbours already. */
        unsigned doubtful = separation->layer_height == 0 ? near_other_pieces(separation, &around)
                                                          : (1U << AREA) - 1;
        for (; doubtful; doubtful &= doubtful - 1) {
            const struct contributors contributors =
                find_contributors(separation, &around, __builtin_ctz(doubtful), time);
            if (contributors.count < 2 || are_independent(&contributors, rule, 0, 0))
                continue;
            if (contributors.count > max_contributors)
                separation->postponed = true;
            else
                join_contributors(separation, &contributors, rule);
        }
    }
}

static size_t piece_count(const struct separation *separation)
{
    size_t count = 0;
    for (size_t i = 0; i < separation->count; i++)
        count += separation->pieces.items[i].parent == i;
    return count;
}

/* Where only two pieces interact, they must be joined. Where more do, there may be a choice, so
 * those cells are postponed until no other join is left. */
static enum status join_pieces(struct separation *separation, const struct object_cache *cache)
{
    for (size_t max_contributors = 2; piece_count(separation) > 1;) {
        separation->joined = separation->postponed = false;
        for (int64_t time = 0; time < separation->whole.type->motion.period; time++) {
            if (!object_cache_keep_going(cache))
                return STATUS_STOPPED;
            join_in_phase(separation, time, max_contributors);
        }
        if (!separation->postponed && !separation->joined)
            break;
        max_contributors = separation->joined ? 2 : AREA + 1;
    }
    return STATUS_OK;
}

static enum status encode(struct apgcode_search *search, struct object_type *type,
                          struct error *err)
{
    if (type->apgcode)
        return STATUS_OK;
    for (int64_t time = 0; time < type->motion.period; time++) {
        const struct object_phase phase = instance_at((struct instance){type, {0, 0}}, time);
        TRY(apgcode_search_phase(search, phase.cells, phase.count, type->parity + time, err));
    }
    return apgcode_search_finish(search, &type->apgcode, type->motion.period,
                                 motion_moves(type->motion), err);
}

/* Makes an object of each piece. The cells of the first phase are the first sites, in the same
 * order, so they include the root of every piece. */
static enum status list_objects(struct separation *separation, struct object_cache *cache,
                                struct error *err)
{
    struct object_type *type = separation->whole.type;
    const struct union_find_item *items = separation->pieces.items;
    union_find_link_members(&separation->pieces);
    const size_t count = piece_count(separation);
    type->objects = budget_alloc(separation->budget, count, sizeof *type->objects, err);
    if (!type->objects)
        return STATUS_LIMIT;
    for (size_t root = 0; root < type->population; root++) {
        if (items[root].parent != root)
            continue;
        separation->object.count = 0;
        for (size_t i = root; i < type->population; i = items[i].next)
            TRY(cell_list_append(&separation->object, &type->cells.points[i], 1,
                                 separation->whole.corner, err));
        struct instance *object = &type->objects[type->object_count++];
        *object = separation->whole;
        if (count > 1)
            TRY(object_cache_find(cache, &separation->object,
                                  MAX_PERIOD_FACTOR * type->motion.period, object, err));
        TRY(encode(&cache->search, object->type, err));
    }
    return STATUS_OK;
}

enum status object_type_separate(struct object_cache *cache, struct object_type *type,
                                 struct error *err)
{
    if (type->objects)
        return STATUS_OK;
    struct budget *budget = cache->options.budget;
    const struct rule *rule = cache->rule;
    const struct rect box = points_bounds(type->cells.points, type->cells.count);
    struct separation separation = {
        .whole = {type, {0, 0}},
        .budget = budget,
        .rules = {rule_for_stored_cells(rule, type->parity),
                  rule_for_stored_cells(rule, type->parity + 1)},
        .layer_height = motion_moves(type->motion) ? rect_height(box) + LAYER_GAP : 0,
        .object.budget = budget,
    };
    enum status status = find_pieces(&separation, err);
    if (status == STATUS_OK)
        status = join_pieces(&separation, cache);
    if (status == STATUS_OK)
        status = list_objects(&separation, cache, err);
    budget_free(separation.sites);
    hash_index_release(&separation.index);
    budget_free(separation.pieces.items);
    cell_list_release(&separation.object);
    return status;
}
