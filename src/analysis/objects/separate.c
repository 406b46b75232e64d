/* Pieces start as the connected parts of all cells that are alive in any phase. A spaceship's
 * trail would connect it to whatever follows, so there each phase has pieces of its own. Then
 * pieces are joined wherever they would, alone, give some cell another fate. */
#include "analysis/objects/separate.h"

#include "analysis/objects/union_find.h"

enum { AREA = 9, LAYER_GAP = 8, OBJECT_HORIZON = 64 /* periods; beyond any swelling */ };

#define NO_SITE SIZE_MAX

struct site {
    struct point key;
    int64_t alive_in; /* the latest phase that was shown */
};

struct separation {
    struct body whole;
    struct budget *budget;
    struct rule rules[2]; /* from even and from odd phases */
    int64_t layer_height; /* keys of successive phases lie this far apart */
    struct site *sites;
    size_t count, capacity;
    struct point_index index;
    struct partition pieces;
    struct shape members, object;
    bool joined, postponed; /* in the latest pass */
};

/* The pieces that have a say in one cell's next state. */
struct council {
    size_t pieces[AREA + 1];
    unsigned cells[AREA + 1]; /* the arrangement that each would make alone */
    size_t count;
    size_t heir; /* the seat of the piece that has the cell next; or NO_SITE */
};

static struct point neighbour(struct point cell, int which)
{
    return (struct point){cell.x + which % 3 - 1, cell.y + which / 3 - 1};
}

static unsigned neighbour_bit(const struct separation *work, int which)
{
    return arrangement_bit(neighbour((struct point){0, 0}, which)) &
           (work->rules[0].neighbourhood | CELL_SELF);
}

static struct point_array sites_of(const struct separation *work)
{
    return (struct point_array){work->sites, sizeof *work->sites, work->count};
}

/* NO_SITE if no cell is ever there. `time` may be the period itself. */
static size_t site_at(const struct separation *work, struct point cell, int64_t time)
{
    const struct species *species = work->whole.species;
    if (time == species->motion.period)
        cell = (struct point){cell.x - species->motion.displacement.x,
                              cell.y - species->motion.displacement.y};
    else
        cell.y += time * work->layer_height;
    return (size_t)*point_index_slot(&work->index, sites_of(work), cell) - 1;
}

static enum status add_site(struct separation *work, struct point key, struct error *err)
{
    struct site *sites = budget_reserve(work->budget, work->sites, &work->capacity, work->count + 1,
                                        sizeof *sites, err);
    if (!sites)
        return STATUS_LIMIT;
    work->sites = sites;
    TRY(point_index_reserve(&work->index, sites_of(work), work->budget, err));
    uint32_t *slot = point_index_slot(&work->index, sites_of(work), key);
    if (*slot == 0) {
        sites[work->count++] = (struct site){key, -1};
        *slot = (uint32_t)work->count;
    }
    return STATUS_OK;
}

static enum status find_pieces(struct separation *work, struct error *err)
{
    for (int64_t time = 0; time < work->whole.species->motion.period; time++) {
        const struct phase phase = body_at(work->whole, time);
        for (size_t i = 0; i < phase.count; i++) {
            const struct point cell = phase.cells[i];
            TRY(add_site(work, (struct point){cell.x, cell.y + time * work->layer_height}, err));
        }
    }
    TRY(partition_reset(&work->pieces, work->count, work->budget, err));
    for (size_t i = 0; i < work->count; i++) {
        for (int which = 0; which < AREA / 2; which++) {
            const size_t other = site_at(work, neighbour(work->sites[i].key, which), 0);
            if (other != NO_SITE && neighbour_bit(work, which))
                partition_join(&work->pieces, i, other);
        }
    }
    return STATUS_OK;
}

static size_t seat_of(struct council *council, size_t piece)
{
    size_t seat = 0;
    while (seat < council->count && council->pieces[seat] != piece)
        seat++;
    council->pieces[seat] = piece;
    council->count = max_size(council->count, seat + 1);
    return seat;
}

static struct council convene(struct separation *work, struct point cell, int64_t time)
{
    struct council council = {.heir = NO_SITE};
    unsigned all = 0;
    for (int which = 0; which < AREA; which++) {
        const unsigned bit = neighbour_bit(work, which);
        const size_t site = bit ? site_at(work, neighbour(cell, which), time) : NO_SITE;
        if (site != NO_SITE && work->sites[site].alive_in == time) {
            council.cells[seat_of(&council, partition_find(&work->pieces, site))] |= bit;
            all |= bit;
        }
    }
    if (rule_next(&work->rules[time % 2], all))
        council.heir =
            seat_of(&council, partition_find(&work->pieces, site_at(work, cell, time + 1)));
    return council;
}

/* Whether each piece alone gets the cell right, once seats `a` and `b` are one piece. */
static bool agrees(const struct council *council, const struct rule *rule, size_t a, size_t b)
{
    for (size_t seat = 0; seat < council->count; seat++) {
        const bool paired = seat == a || seat == b;
        const unsigned cells =
            paired ? council->cells[a] | council->cells[b] : council->cells[seat];
        const bool inherits =
            paired ? council->heir == a || council->heir == b : council->heir == seat;
        if (rule_next(rule, cells) != inherits)
            return false;
    }
    return true;
}

static void reconcile(struct separation *work, const struct council *council,
                      const struct rule *rule)
{
    work->joined = true;
    for (size_t b = 1; b < council->count; b++) {
        for (size_t a = 0; a < b; a++) {
            if (agrees(council, rule, a, b)) {
                partition_join(&work->pieces, council->pieces[a], council->pieces[b]);
                return;
            }
        }
    }
    for (size_t seat = 1; seat < council->count; seat++)
        partition_join(&work->pieces, council->pieces[0], council->pieces[seat]);
}

static void reconcile_phase(struct separation *work, int64_t time, size_t most_seats)
{
    const struct phase phase = body_at(work->whole, time);
    const struct rule *rule = &work->rules[time % 2];
    for (size_t i = 0; i < phase.count; i++)
        work->sites[site_at(work, phase.cells[i], time)].alive_in = time;
    for (size_t i = 0; i < phase.count; i++) {
        for (int which = 0; which < AREA; which++) {
            const struct council council = convene(work, neighbour(phase.cells[i], which), time);
            if (council.count < 2 || agrees(&council, rule, 0, 0))
                continue;
            if (council.count > most_seats)
                work->postponed = true;
            else
                reconcile(work, &council, rule);
        }
    }
}

/* Two pieces that disagree must be joined. Among more there may be a choice, so those wait. */
static enum status join_pieces(struct separation *work, const struct catalogue *catalogue)
{
    for (size_t most_seats = 2;;) {
        work->joined = work->postponed = false;
        for (int64_t time = 0; time < work->whole.species->motion.period; time++) {
            if (!catalogue_may_go_on(catalogue))
                return STATUS_STOPPED;
            reconcile_phase(work, time, most_seats);
        }
        if (!work->postponed && !work->joined)
            return STATUS_OK;
        most_seats = work->joined ? 2 : AREA + 1;
    }
}

static enum status encode(struct apgcode_search *search, struct species *species, struct error *err)
{
    if (species->apgcode)
        return STATUS_OK;
    for (int64_t time = 0; time < species->motion.period; time++) {
        const struct phase phase = body_at((struct body){species, {0, 0}}, time);
        TRY(apgcode_search_phase(search, phase.cells, phase.count, species->parity + time, err));
    }
    return apgcode_search_finish(search, &species->apgcode, species->motion.period,
                                 motion_moves(species->motion), err);
}

static enum status list_objects(struct separation *work, struct catalogue *catalogue,
                                struct error *err)
{
    struct species *species = work->whole.species;
    struct shape *members = &work->members;
    TRY(shape_reserve(members, species->population, err));
    size_t count = 0;
    /* The first phase has the first sites, so it holds the least item of every piece. */
    for (size_t i = 0; i < species->population; i++) {
        const size_t piece = partition_find(&work->pieces, i);
        members->cells[members->count++] = (struct point){(int64_t)i, (int64_t)piece};
        count += piece == i;
    }
    points_sort(members->cells, members->count);
    species->objects = budget_alloc(work->budget, count, sizeof *species->objects, err);
    if (!species->objects)
        return STATUS_LIMIT;
    for (size_t i = 0; i < members->count;) {
        work->object.count = 0;
        for (const size_t end = members_end(members, i); i < end; i++)
            TRY(shape_append(&work->object, &species->cells.cells[members->cells[i].x], 1,
                             work->whole.corner, err));
        struct body *object = &species->objects[species->object_count++];
        *object = work->whole;
        if (count > 1)
            TRY(catalogue_find(catalogue, &work->object, OBJECT_HORIZON * species->motion.period,
                               object, err));
        TRY(encode(&catalogue->search, object->species, err));
    }
    return STATUS_OK;
}

enum status species_separate(struct catalogue *catalogue, struct species *species,
                             struct error *err)
{
    if (species->objects)
        return STATUS_OK;
    struct budget *budget = catalogue->options.budget;
    const struct rule *rule = catalogue->world.rule;
    const struct rect box = points_bounds(species->cells.cells, species->cells.count);
    struct separation work = {
        .whole = {species, {0, 0}},
        .budget = budget,
        .rules = {rule_for_stored_cells(rule, species->parity),
                  rule_for_stored_cells(rule, species->parity + 1)},
        .layer_height = motion_moves(species->motion) ? rect_height(box) + LAYER_GAP : 0,
        .members.budget = budget,
        .object.budget = budget,
    };
    enum status status = find_pieces(&work, err);
    if (status == STATUS_OK)
        status = join_pieces(&work, catalogue);
    if (status == STATUS_OK)
        status = list_objects(&work, catalogue, err);
    budget_free(work.sites);
    budget_free(work.index.slots);
    budget_free(work.pieces.parents);
    shape_release(&work.members);
    shape_release(&work.object);
    return status;
}
