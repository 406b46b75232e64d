#include "render/trajectory.h"

#include "pattern/blocks.h"

enum {
    STRIPS = 8,                     /* a gap of 1/STRIPS of a torus is always found */
    MAX_SHAPE_POPULATION = 1 << 20, /* larger patterns are not searched for repeats */
};

static int64_t on_plane(int128 place)
{
    if (place < -MAX_COORDINATE)
        return -MAX_COORDINATE;
    return place > MAX_COORDINATE ? MAX_COORDINATE + 1 : (int64_t)place;
}

static struct extent extent_of(struct rect rect, bool across)
{
    return across ? (struct extent){rect.left, rect.right} : (struct extent){rect.top, rect.bottom};
}

static struct rect rect_of(struct extent across, struct extent down)
{
    return (struct rect){across.first, down.first, across.end, down.end};
}

static int128 twice_middle(struct extent extent)
{
    return (int128)extent.first + extent.end;
}

static enum status hull_add(struct hull *hull, struct point point, struct budget *budget,
                            struct error *err)
{
    for (; hull->count >= 2; hull->count--) {
        const struct point a = hull->points[hull->count - 2], b = hull->points[hull->count - 1];
        if (((int128)b.y - a.y) * (point.x - a.x) > ((int128)point.y - a.y) * (b.x - a.x))
            break;
    }
    struct point *points =
        budget_reserve(budget, hull->points, &hull->capacity, hull->count + 1, sizeof *points, err);
    if (!points)
        return STATUS_LIMIT;
    hull->points = points;
    points[hull->count++] = point;
    return STATUS_OK;
}

/* How far the edge ever gets, rounded up, as seen at a velocity of distance / duration. */
static int128 hull_reach(const struct hull *hull, int128 distance, int128 duration)
{
    int128 reach = hull->points[0].y;
    for (size_t i = 1; i < hull->count; i++) {
        const struct point point = hull->points[i];
        const int128 place = point.y - floor_div128(distance * point.x, duration);
        reach = place > reach ? place : reach;
    }
    return reach;
}

static enum status widen_bounds(void *context, struct point corner, const struct block *block,
                                struct error *err)
{
    (void)err;
    struct rect *bounds = context;
    *bounds = rect_union(*bounds, block_bounds(block, corner));
    return STATUS_OK;
}

/* Finds a pattern that lies across the seam, by cutting the torus at its widest gap instead. */
static enum status mend_seam(struct extent *extent, struct cells *cells, int64_t side, bool across,
                             struct error *err)
{
    const struct extent whole = *extent, all = extent_of(WHOLE_PLANE, across);
    int64_t widest = side - (whole.end - whole.first), end = whole.first;
    for (int64_t i = 0; i < STRIPS && widest < side / 2; i++) {
        const struct extent strip = {side * i / STRIPS - side / 2,
                                     side * (i + 1) / STRIPS - side / 2};
        struct rect bounds = {0};
        TRY(cells_visit(cells, across ? rect_of(strip, all) : rect_of(all, strip), widen_bounds,
                        &bounds, err));
        if (rect_is_empty(bounds))
            continue;
        const struct extent found = extent_of(bounds, across);
        if (found.first - end > widest) {
            widest = found.first - end;
            *extent = (struct extent){found.first, end + side};
        }
        end = found.end;
    }
    return STATUS_OK;
}

/* Of the copies on the unrolled torus, the nearest to where the pattern was heading. */
static struct extent nearest_copy(const struct track *track, const struct track_axis *axis,
                                  struct extent extent, int64_t time)
{
    const int128 expected =
        twice_middle(axis->latest) + axis->distance * (time - track->latest) / track->duration * 2;
    const int128 laps =
        floor_div128(expected - twice_middle(extent) + axis->side, (int128)2 * axis->side);
    return (struct extent){on_plane(extent.first + laps * axis->side),
                           on_plane(extent.end + laps * axis->side)};
}

static enum status add_extent(struct track *track, struct cells *cells, struct rect bounds,
                              bool across, int64_t time, struct error *err)
{
    struct track_axis *axis = across ? &track->across : &track->down;
    struct extent extent = extent_of(bounds, across);
    if (track->wraps && axis->side != 0 && !axis->filled) {
        TRY(mend_seam(&extent, cells, axis->side, across, err));
        if (track->frames != 0)
            extent = nearest_copy(track, axis, extent, time);
    }
    axis->filled |= axis->side != 0 && extent.end - extent.first > axis->side - axis->side / STRIPS;
    axis->latest = extent;
    if (track->frames == 0)
        axis->first = extent;
    TRY(hull_add(&axis->ahead, (struct point){time, extent.end}, track->budget, err));
    return hull_add(&axis->behind, (struct point){time, -extent.first}, track->budget, err);
}

struct shaping {
    const struct track *track;
    struct landmark *landmark;
};

static uint64_t from_edge(const struct track_axis *axis, int64_t place)
{
    const int64_t distance = place - axis->latest.first;
    return (uint64_t)(axis->side ? floor_mod(distance, axis->side) : distance);
}

/* A sum, so that it does not matter how blocks and seams cut the pattern. */
static enum status hash_block(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    (void)err;
    const struct shaping *shaping = context;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        for (uint64_t live = block->rows[y]; live != 0; live &= live - 1) {
            const uint64_t row = mix64(from_edge(&shaping->track->down, corner.y + y) + 1);
            shaping->landmark->shape +=
                mix64(row + from_edge(&shaping->track->across, corner.x + __builtin_ctzll(live)));
        }
    }
    return STATUS_OK;
}

static bool resemble(const struct landmark *a, const struct landmark *b)
{
    return a->population == b->population && rect_width(a->bounds) == rect_width(b->bounds) &&
           rect_height(a->bounds) == rect_height(b->bounds);
}

static enum status look_for_repeat(struct track *track, struct cells *cells, struct error *err)
{
    struct landmark now = {.time = track->latest,
                           .bounds = rect_of(track->across.latest, track->down.latest)};
    struct landmark *landmarks = track->landmarks;
    const bool is_landmark = (track->frames & (track->frames - 1)) == 0;
    TRY(cells_population(cells, &now.population, err));
    if (now.population > MAX_SHAPE_POPULATION ||
        !(is_landmark || resemble(&now, &landmarks[0]) || resemble(&now, &landmarks[1])))
        return STATUS_OK;
    TRY(cells_visit(cells, WHOLE_PLANE, hash_block, &(struct shaping){track, &now}, err));
    for (size_t i = 0; i < COUNT_OF(track->landmarks); i++) {
        if (resemble(&now, &landmarks[i]) && now.shape == landmarks[i].shape) {
            track->repeats = true;
            track->across.distance = (int128)now.bounds.left - landmarks[i].bounds.left;
            track->down.distance = (int128)now.bounds.top - landmarks[i].bounds.top;
            track->duration = now.time - landmarks[i].time;
        }
    }
    if (is_landmark)
        landmarks[track->frames != 0] = now;
    return STATUS_OK;
}

static void take_average_velocity(struct track *track)
{
    track->across.distance = twice_middle(track->across.latest) - twice_middle(track->across.first);
    track->down.distance = twice_middle(track->down.latest) - twice_middle(track->down.first);
    track->duration = (int128)2 * max64(1, track->latest);
}

void track_init(struct track *track, const struct grid *grid, struct budget *budget)
{
    *track = (struct track){
        .budget = budget,
        .wraps = grid->topology == TOPOLOGY_TORUS && grid->shift.x == 0 && grid->shift.y == 0,
        .across.side = grid->size.width,
        .down.side = grid->size.height,
        .duration = 1,
    };
}

void track_release(struct track *track)
{
    budget_free(track->across.ahead.points);
    budget_free(track->across.behind.points);
    budget_free(track->down.ahead.points);
    budget_free(track->down.behind.points);
}

enum status track_add(struct track *track, const struct pattern *pattern, struct error *err)
{
    struct rect bounds;
    TRY(cells_bounds(pattern->cells, &bounds, err));
    track->died = rect_is_empty(bounds);
    if (track->died)
        return STATUS_OK;
    if (track->frames == 0)
        track->start = pattern->generation;
    const int64_t time = pattern->generation - track->start;
    TRY(add_extent(track, pattern->cells, bounds, true, time, err));
    TRY(add_extent(track, pattern->cells, bounds, false, time, err));
    track->latest = time;
    if (!track->repeats) {
        take_average_velocity(track);
        TRY(look_for_repeat(track, pattern->cells, err));
    }
    track->frames++;
    return STATUS_OK;
}

/* What the camera must see along one axis. Stops it there if that is the whole grid. */
static struct extent settle_axis(const struct track *track, struct track_axis *axis)
{
    struct extent extent = {0};
    if (track->frames != 0)
        extent =
            (struct extent){on_plane(-hull_reach(&axis->behind, -axis->distance, track->duration)),
                            on_plane(hull_reach(&axis->ahead, axis->distance, track->duration))};
    axis->filled |=
        axis->side != 0 && (track->frames == 0 || extent.end - extent.first >= axis->side);
    if (axis->filled)
        axis->distance = 0;
    return extent;
}

/* The length after which the picture repeats along an axis, or 0. */
static int64_t lap_length(const struct track *track, const struct track_axis *axis)
{
    return track->wraps && !axis->filled ? axis->side : 0;
}

enum status track_aim(struct track *track, struct camera *camera,
                      const struct camera_options *options, struct error *err)
{
    const struct rect bounds =
        rect_of(settle_axis(track, &track->across), settle_axis(track, &track->down));
    const struct grid edges = {.size = {track->across.filled ? track->across.side : 0,
                                        track->down.filled ? track->down.side : 0}};
    const struct size lap = {lap_length(track, &track->across), lap_length(track, &track->down)};
    /* Only a few laps of a torus are ever unrolled. */
    struct camera_options limited = *options;
    limited.margin = min64(limited.margin, lap.width ? lap.width : INT64_MAX);
    limited.margin = min64(limited.margin, lap.height ? lap.height : INT64_MAX);
    TRY(camera_aim(camera, &limited, &edges, bounds, err));
    camera_fill_frame(camera, lap);
    return STATUS_OK;
}

/* In units of which a cell has `scale.pixels`. */
static int128 travel(const struct track *track, const struct track_axis *axis, int64_t time,
                     int64_t pixels)
{
    const int128 product = axis->distance * time, cells = floor_div128(product, track->duration);
    return cells * pixels + (product - cells * track->duration) * pixels / track->duration;
}

struct camera track_camera(const struct track *track, const struct camera *start,
                           int64_t generation)
{
    const int64_t time =
        min64(max64(0, generation - track->start), track->died ? track->latest : INT64_MAX);
    struct camera camera = *start;
    camera_pan(&camera, travel(track, &track->across, time, camera.scale.pixels),
               travel(track, &track->down, time, camera.scale.pixels));
    return camera;
}

/* Where the copies of a torus that meet `extent` lie, in steps of `lap`: from `first` to `end`. */
static struct extent laps_meeting(struct extent extent, int64_t lap)
{
    if (lap == 0)
        return (struct extent){0, 1};
    return (struct extent){floor_div(extent.first + lap / 2, lap),
                           floor_div(extent.end - 1 + lap / 2, lap) + 1};
}

enum status track_unroll(const struct track *track, struct cells **out, struct cells *cells,
                         struct rect window, struct error *err)
{
    const struct size lap = {lap_length(track, &track->across), lap_length(track, &track->down)};
    const struct rect laps = rect_of(laps_meeting(extent_of(window, true), lap.width),
                                     laps_meeting(extent_of(window, false), lap.height));
    *out = NULL;
    if (rect_equal(laps, (struct rect){0, 0, 1, 1}))
        return STATUS_OK;
    struct blocks *blocks;
    TRY(blocks_new(&blocks, track->budget, err));
    *out = blocks_cells(blocks);
    for (int64_t y = laps.top; y < laps.bottom; y++) {
        for (int64_t x = laps.left; x < laps.right; x++) {
            const struct point by = {x * lap.width, y * lap.height};
            const struct rect part = {window.left - by.x, window.top - by.y, window.right - by.x,
                                      window.bottom - by.y};
            TRY(blocks_add_cells(blocks, cells, part, by, err));
        }
    }
    return STATUS_OK;
}
