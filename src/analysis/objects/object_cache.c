#include "analysis/objects/object_cache.h"

#include "analysis/lookahead.h"
#include "base/array.h"
#include "pattern/digest.h"

enum {
    MAX_CACHE_BYTES = 16 << 20,
    TYPE_OVERHEAD = 1024, /* bytes for each type besides its cells, roughly */
    MAX_CELLS_IN_ALL_PHASES = 1 << 22,
    FIRST_CHECK = 16,   /* the first generation at which to consider giving up */
    COMMON_PERIOD = 12, /* a multiple of the periods that debris usually ends in */
    /* A group is given up if it grows past twice its size plus ALLOWED_EXPANSION cells, plus one
     * cell for every GENERATIONS_PER_CELL generations of max_period. */
    GENERATIONS_PER_CELL = 32,
    ALLOWED_EXPANSION = 32,
};

struct cache_entry {
    uint64_t hash; /* of the type's first phase, `parity` and `max_period` */
    struct object_type *type;
};

struct object_phase instance_at(struct instance instance, int64_t time)
{
    const struct object_type *type = instance.type;
    const int64_t periods = floor_div(time, type->motion.period);
    const int64_t phase = time - periods * type->motion.period;
    const size_t first = phase == 0 ? 0 : type->phase_ends[phase - 1];
    return (struct object_phase){type->cells.points + first,
                                 type->phase_ends[phase] - first,
                                 {instance.corner.x + periods * type->motion.displacement.x,
                                  instance.corner.y + periods * type->motion.displacement.y}};
}

void object_type_release(struct object_type *type)
{
    if (type->retained-- > 0)
        return;
    cell_list_release(&type->cells);
    budget_free(type->phase_ends);
    budget_free(type->objects);
    budget_free(type->apgcode);
    budget_free(type);
}

bool object_cache_keep_going(const struct object_cache *cache)
{
    return watch_lets_go_on(&cache->watch, cache->generation);
}

/* Reports the generation of the whole pattern, as that of one group would mean nothing to the
 * user. */
static bool keep_going(void *context, int64_t generation)
{
    (void)generation;
    return object_cache_keep_going(context);
}

void object_cache_init(struct object_cache *cache, const struct rule *rule,
                       const struct engine_options *options)
{
    *cache = (struct object_cache){
        .rule = rule,
        .options = {.kind = ENGINE_TILES,
                    .kernel = options->kernel,
                    .budget = options->budget,
                    .watch = {.keep_going = keep_going, .context = cache}},
        .watch = options->watch,
        .current.budget = options->budget,
        .earlier.budget = options->budget,
    };
    apgcode_search_start(&cache->search, rule, options->budget);
}

static void clear(struct object_cache *cache)
{
    for (size_t i = 0; i < cache->count; i++)
        object_type_release(cache->entries[i].type);
    hash_index_release(&cache->index);
    cache->count = cache->bytes = 0;
}

void object_cache_release(struct object_cache *cache)
{
    clear(cache);
    budget_free(cache->entries);
    cell_list_release(&cache->current);
    cell_list_release(&cache->earlier);
    apgcode_search_release(&cache->search);
}

void object_cache_set_generation(struct object_cache *cache, int64_t generation)
{
    cache->generation = generation;
    if (cache->bytes > min_size(MAX_CACHE_BYTES, budget_left(cache->options.budget) / 4))
        clear(cache);
}

/* Whether `list` is a translation of the `count` cells. Both must be in reading order. */
static bool is_translation(const struct cell_list *list, const struct point *cells, size_t count)
{
    if (list->count != count)
        return false;
    const struct point offset = {list->points[0].x - cells[0].x, list->points[0].y - cells[0].y};
    for (size_t i = 1; i < count; i++)
        if (list->points[i].x - cells[i].x != offset.x ||
            list->points[i].y - cells[i].y != offset.y)
            return false;
    return true;
}

static enum status read_sorted(struct cell_list *current, const struct lookahead *lookahead,
                               struct error *err)
{
    TRY(cell_list_read(current, lookahead->pattern.cells, err));
    points_sort(current->points, current->count);
    return STATUS_OK;
}

static enum status has_returned(struct object_cache *cache, const struct object_type *type,
                                const struct lookahead *lookahead, bool *returned,
                                struct error *err)
{
    *returned = false;
    if (lookahead->population != type->population)
        return STATUS_OK;
    struct rect box;
    TRY(cells_bounds(lookahead->pattern.cells, &box, err));
    if (rect_width(box) != type->envelope.right || rect_height(box) != type->envelope.bottom)
        return STATUS_OK;
    TRY(read_sorted(&cache->current, lookahead, err));
    *returned = is_translation(&cache->current, type->cells.points, type->population);
    return STATUS_OK;
}

/* Most groups that are not periodic soon die, fly apart, or settle into something else. Flying
 * apart is tested when `time` is a power of two, and settling COMMON_PERIOD generations later. */
static enum status should_give_up(struct object_cache *cache, const struct object_type *type,
                                  const struct lookahead *lookahead, int64_t time, bool *give_up,
                                  struct error *err)
{
    struct cell_list *earlier = &cache->earlier;
    const int64_t check_time = INT64_C(1) << (63 - __builtin_clzll((uint64_t)time));
    *give_up = lookahead->population == 0;
    if (*give_up || check_time < FIRST_CHECK)
        return STATUS_OK;
    if (time == check_time) {
        TRY(read_sorted(earlier, lookahead, err));
        const struct rect box = points_bounds(earlier->points, earlier->count);
        const int64_t size = max64(type->envelope.right, type->envelope.bottom);
        *give_up = rect_longer_side(box) >
                   2 * size + ALLOWED_EXPANSION + type->max_period / GENERATIONS_PER_CELL;
    } else if (time == check_time + COMMON_PERIOD && lookahead->population == earlier->count) {
        TRY(read_sorted(&cache->current, lookahead, err));
        *give_up = is_translation(&cache->current, earlier->points, earlier->count);
    }
    return STATUS_OK;
}

/* Also widens the envelope to hold each phase, after taking off the distance travelled by then. */
static void set_period(struct object_type *type, int64_t period, struct point displacement)
{
    type->motion = (struct motion){period, displacement};
    for (int64_t time = 1; time < period; time++) {
        const struct object_phase phase = instance_at((struct instance){type, {0, 0}}, time);
        const struct rect box = points_bounds(phase.cells, phase.count);
        const struct point travelled = {displacement.x * time, displacement.y * time};
        type->envelope = rect_union(type->envelope, (struct rect){
                                                        box.left + floor_div(-travelled.x, period),
                                                        box.top + floor_div(-travelled.y, period),
                                                        box.right - floor_div(travelled.x, period),
                                                        box.bottom - floor_div(travelled.y, period),
                                                    });
    }
}

/* The group has just returned to its first phase after `multiple` generations. Runs it on, one
 * generation at a time, to store the phases and find the least period. */
static enum status record_phases(struct object_cache *cache, struct object_type *type,
                                 struct lookahead *lookahead, int64_t multiple, struct error *err)
{
    struct cell_list *current = &cache->current;
    struct cell_list *cells = &type->cells;
    const struct point first = cells->points[0];
    const struct point to_origin = {first.x - current->points[0].x, first.y - current->points[0].y};
    type->phase_ends = budget_alloc(cells->budget, (size_t)multiple, sizeof(size_t), err);
    if (!type->phase_ends)
        return STATUS_LIMIT;
    for (int64_t time = 1; cells->count <= MAX_CELLS_IN_ALL_PHASES || time == 1; time++) {
        type->phase_ends[time - 1] = cells->count;
        TRY(lookahead_advance(lookahead, 1, err));
        TRY(read_sorted(current, lookahead, err));
        if ((time % 2 == 0 || !cache->search.even_only) &&
            is_translation(current, cells->points, type->population)) {
            set_period(type, time,
                       (struct point){current->points[0].x + to_origin.x - first.x,
                                      current->points[0].y + to_origin.y - first.y});
            break;
        }
        TRY(cell_list_append(cells, current->points, current->count, to_origin, err));
    }
    return STATUS_OK;
}

static enum status run_until_periodic(struct object_cache *cache, struct object_type *type,
                                      struct lookahead *lookahead, struct error *err)
{
    bool give_up = false;
    for (int64_t time = LOOKAHEAD_STRIDE; time <= type->max_period && !give_up;
         time += LOOKAHEAD_STRIDE) {
        TRY(lookahead_advance(lookahead, LOOKAHEAD_STRIDE, err));
        bool returned;
        TRY(has_returned(cache, type, lookahead, &returned, err));
        if (returned)
            return record_phases(cache, type, lookahead, time, err);
        TRY(should_give_up(cache, type, lookahead, time, &give_up, err));
    }
    return STATUS_OK;
}

static enum status run_group(struct object_cache *cache, struct object_type *type,
                             const struct cell_list *group, struct error *err)
{
    TRY(cell_list_append(&type->cells, group->points, group->count, (struct point){0, 0}, err));
    struct cells *cells;
    TRY(cell_list_to_cells(&cells, group, err));
    struct lookahead lookahead;
    lookahead_adopt(&lookahead, &(struct pattern){.rule = cache->rule, .generation = type->parity},
                    cells, &cache->options);
    const enum status status = run_until_periodic(cache, type, &lookahead, err);
    lookahead_release(&lookahead);
    return status;
}

static uint64_t entry_hash(const void *key)
{
    return ((const struct cache_entry *)key)->hash;
}

static bool entries_equal(const void *key, const void *item)
{
    const struct cache_entry *a = key, *b = item;
    return a->hash == b->hash && a->type->parity == b->type->parity &&
           a->type->max_period == b->type->max_period &&
           is_translation(&a->type->cells, b->type->cells.points, b->type->population);
}

static struct keyed_array entries_of(const struct object_cache *cache)
{
    return (struct keyed_array){cache->entries, sizeof *cache->entries, cache->count, entry_hash,
                                entries_equal};
}

static enum status add_entry(struct object_cache *cache, struct cache_entry key, struct error *err)
{
    struct budget *budget = cache->options.budget;
    TRY(ARRAY_RESERVE(budget, cache->entries, cache->capacity, cache->count + 1, err));
    struct object_type *type = budget_alloc(budget, 1, sizeof *type, err);
    if (!type)
        return STATUS_LIMIT;
    *type = *key.type;
    type->cells = (struct cell_list){.budget = budget};
    cache->entries[cache->count] = (struct cache_entry){key.hash, type};
    enum status status = run_group(cache, type, &key.type->cells, err);
    if (status == STATUS_OK)
        status = hash_index_add(&cache->index, entries_of(cache), budget, err);
    if (status != STATUS_OK) {
        object_type_release(type);
        return status;
    }
    cache->count++;
    cache->bytes += TYPE_OVERHEAD + type->cells.capacity * sizeof(struct point);
    return STATUS_OK;
}

enum status object_cache_find(struct object_cache *cache, struct cell_list *group,
                              int64_t max_period, struct instance *out, struct error *err)
{
    const struct rect box = points_bounds(group->points, group->count);
    out->corner = (struct point){box.left, box.top};
    const uint64_t digest = points_digest(group->points, group->count, out->corner);
    points_move(group->points, group->count, (struct point){-box.left, -box.top});
    points_sort(group->points, group->count);
    /* The key only borrows the group's cells. */
    struct object_type wanted = {.parity = cache->search.even_only ? cache->generation % 2 : 0,
                                 .max_period = max_period,
                                 .population = group->count,
                                 .cells = *group,
                                 .envelope = {0, 0, rect_width(box), rect_height(box)}};
    const struct cache_entry key = {
        digest + (uint64_t)(2 * max_period + wanted.parity) * GOLDEN_RATIO_64, &wanted};
    size_t position = hash_index_find(&cache->index, entries_of(cache), &key);
    if (position == NOT_FOUND) {
        position = cache->count;
        TRY(add_entry(cache, key, err));
    }
    out->type = cache->entries[position].type;
    return STATUS_OK;
}
