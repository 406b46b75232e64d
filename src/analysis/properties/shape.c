/* The properties that look at each phase as a figure on the plane: size, symmetry and mod. */
#include "analysis/properties/properties_private.h"

#include <string.h>

#include "analysis/identify/period_torus.h"
#include "analysis/lookahead.h"
#include "analysis/objects/apgcode.h"
#include "pattern/compare.h"
#include "pattern/edit.h"

/* A set of orientations has a bit for each. */
enum { EVERY_ORIENTATION = (1 << ORIENTATIONS) - 1 };

/* Each rotation and reflection of the square and hexagonal grids has an order that divides this. */
enum { ORDER_OF_ORIENTATIONS = 12 };

/* Goes through the phases. On a torus it puts each in one piece. */
struct phases {
    const struct subject *subject;
    struct lookahead run;
    struct cells *cells; /* the current phase: those of `run`, or `cut_open` */
    struct rect box;     /* of `cells` */
    struct cells *cut_open;
    struct cell_list scratch;
    bool needs_cut;
    struct point cut; /* for an oscillator the same in all phases */
};

static void phases_release(struct phases *phases)
{
    lookahead_release(&phases->run);
    cells_free(phases->cut_open);
    cell_list_release(&phases->scratch);
}

static enum status choose_cut(struct phases *phases, struct cells *cells, struct error *err)
{
    TRY(cell_list_read(&phases->scratch, cells, err));
    phases->cut =
        torus_cut_open(&phases->scratch, &phases->run.pattern.grid, rect_corner(phases->box));
    return STATUS_OK;
}

/* Moves a ship that has been cut open to where it would be had it never crossed an edge. */
static enum status continue_from(struct phases *phases, struct rect earlier, struct error *err)
{
    const struct point jump = {phases->box.left - earlier.left, phases->box.top - earlier.top};
    const struct point step = torus_shorten(&phases->run.pattern.grid, jump);
    const struct point offset = {step.x - jump.x, step.y - jump.y};
    phases->box = rect_moved(phases->box, offset);
    TRY(cells_move(&phases->cut_open, offset, phases->scratch.budget, err));
    phases->cells = phases->cut_open;
    return STATUS_OK;
}

static enum status read_phase(struct phases *phases, struct error *err)
{
    const struct pattern *pattern = &phases->run.pattern;
    const bool moves = motion_moves(phases->subject->verdict->motion);
    const struct rect earlier = phases->box;
    phases->cells = pattern->cells;
    if (phases->needs_cut) {
        if (moves)
            TRY(choose_cut(phases, pattern->cells, err));
        cells_free(phases->cut_open);
        phases->cut_open = NULL;
        TRY(torus_cut_cells(&phases->cut_open, pattern, phases->cut, &phases->scratch, err));
        phases->cells = phases->cut_open;
    }
    TRY(cells_bounds(phases->cells, &phases->box, err));
    return phases->needs_cut && moves ? continue_from(phases, earlier, err) : STATUS_OK;
}

static enum status choose_cut_for_oscillator(struct phases *phases, struct error *err)
{
    struct cells *all;
    TRY(find_union_of_phases(&all, phases->subject, err));
    enum status status = cells_bounds(all, &phases->box, err);
    phases->needs_cut = !torus_is_in_one_piece(&phases->run.pattern.grid, phases->box);
    if (status == STATUS_OK && phases->needs_cut)
        status = choose_cut(phases, all, err);
    cells_free(all);
    return status;
}

static enum status phases_start(struct phases *phases, const struct subject *subject,
                                struct error *err)
{
    *phases = (struct phases){.subject = subject,
                              .scratch.budget = subject->options.budget,
                              .needs_cut = subject->start->grid.topology == TOPOLOGY_TORUS};
    TRY(lookahead_restart(&phases->run, subject->start, &subject->options, err));
    if (phases->needs_cut && !motion_moves(subject->verdict->motion))
        TRY(choose_cut_for_oscillator(phases, err));
    return read_phase(phases, err);
}

static enum status phases_advance(struct phases *phases, int64_t generations, struct error *err)
{
    TRY(lookahead_advance(&phases->run, generations, err));
    return read_phase(phases, err);
}

/* The move that puts the oriented `from` onto the corner of `to`. */
static struct point offset_after(enum orientation orientation, struct rect from, struct rect to)
{
    const struct rect oriented = rect_oriented(from, orientation);
    return (struct point){to.left - oriented.left, to.top - oriented.top};
}

/* Whether the phase `b` is the phase `a` in this orientation, in any position. */
static enum status is_image(bool *equal, const struct phases *a, const struct phases *b,
                            enum orientation orientation, struct error *err)
{
    const struct rect oriented = rect_oriented(a->box, orientation);
    *equal =
        rect_width(oriented) == rect_width(b->box) && rect_height(oriented) == rect_height(b->box);
    if (!*equal)
        return STATUS_OK;
    struct budget *budget = a->scratch.budget;
    struct cells *image;
    TRY(cells_copy(&image, a->cells, budget, err));
    enum status status = cells_orient(&image, orientation, budget, err);
    if (status == STATUS_OK)
        status = cells_move(&image, offset_after(ORIENT_SAME, a->box, b->box), budget, err);
    if (status == STATUS_OK)
        status = cells_equal(image, b->cells, equal, budget, err);
    cells_free(image);
    return status;
}

unsigned arrangement_oriented(unsigned arrangement, enum orientation orientation)
{
    unsigned image = 0;
    for (int i = 0; i < 9; i++) {
        const struct point from = {i % 3 - 1, i / 3 - 1};
        struct point to = orientation & ORIENT_TRANSPOSE ? (struct point){from.y, from.x} : from;
        to.x = orientation & ORIENT_FLIP_X ? -to.x : to.x;
        to.y = orientation & ORIENT_FLIP_Y ? -to.y : to.y;
        image |= arrangement & arrangement_bit(from) ? arrangement_bit(to) : 0;
    }
    return image;
}

/* The orientations that a two-state rule does not tell apart. */
static unsigned symmetries_of(const struct rule *rule)
{
    unsigned set = EVERY_ORIENTATION;
    for (enum orientation way = 1; way < ORIENTATIONS; way++)
        for (unsigned cells = 0; cells < ARRANGEMENTS; cells++)
            if (rule_next(rule, cells) != rule_next(rule, arrangement_oriented(cells, way)))
                set &= ~(1U << way);
    return set;
}

/* Whether symmetries_of(rule) are also those of the pattern's whole universe. */
static bool has_known_symmetries(const struct pattern *pattern)
{
    return rule_has_objects(pattern->rule) && !grid_has_edges(&pattern->grid);
}

/* Catagolue's name. `box` is that of any phase: an odd side puts the axis on a row of cells. */
static const char *symmetry_name(unsigned set, struct rect box)
{
    const bool even_width = rect_width(box) % 2 == 0, even_height = rect_height(box) % 2 == 0;
    const bool flips_x = set >> ORIENT_FLIP_X & 1, flips_y = set >> ORIENT_FLIP_Y & 1;
    const bool diagonal =
        set >> ORIENT_TRANSPOSE & 1 || set >> (ORIENT_TRANSPOSE | ORIENT_TURN_180) & 1;
    if (set == EVERY_ORIENTATION)
        return even_width ? "D8_4" : "D8_1";
    if (set >> ORIENT_TURN_90 & 1)
        return even_width ? "C4_4" : "C4_1";
    if (set >> ORIENT_TURN_180 & 1) {
        static const char *const mirrored[] = {"D4_+1", "D4_+2", "D4_+4"};
        static const char *const turned[] = {"C2_1", "C2_2", "C2_4"};
        if (diagonal)
            return even_width ? "D4_x4" : "D4_x1";
        return (flips_x ? mirrored : turned)[even_width + even_height];
    }
    if (flips_x || flips_y)
        return (flips_x ? even_width : even_height) ? "D2_+2" : "D2_+1";
    return diagonal ? "D2_x" : "C1";
}

/* Of the orientations in `tested`, removes from *set those that change this phase, or that have
 * another axis or centre than they have for the box `first`. */
static enum status test_symmetries(unsigned *set, unsigned tested, const struct phases *phases,
                                   struct rect first, struct error *err)
{
    for (enum orientation way = 1; way < ORIENTATIONS; way++) {
        if (!((*set & tested) >> way & 1))
            continue;
        const struct rect image =
            rect_moved(rect_oriented(phases->box, way), offset_after(way, first, first));
        bool holds = rect_equal(image, phases->box);
        if (holds)
            TRY(is_image(&holds, phases, phases, way, err));
        *set &= ~((unsigned)!holds << way);
    }
    return STATUS_OK;
}

static enum status find_shape(struct properties *out, struct phases *phases, struct error *err)
{
    const struct subject *subject = phases->subject;
    const struct motion motion = subject->verdict->motion;
    const struct rect first = phases->box;
    /* A symmetry of the universe passes from the first phase to all others. */
    const unsigned inherited =
        has_known_symmetries(subject->start) ? symmetries_of(subject->start->rule) : 1;
    unsigned set = subject->wanted & PROPERTY_SYMMETRY ? EVERY_ORIENTATION : 0;
    TRY(test_symmetries(&set, EVERY_ORIENTATION, phases, first, err));
    struct rect all = first;
    for (int64_t age = 0; age < motion.period; age++) {
        all = motion_moves(motion) ? phases->box : rect_union(all, phases->box);
        out->size = (struct size){max64(out->size.width, rect_width(all)),
                                  max64(out->size.height, rect_height(all))};
        if (!(subject->wanted & PROPERTY_SIZE) && !(set & ~inherited))
            break;
        TRY(phases_advance(phases, 1, err));
        TRY(test_symmetries(&set, ~inherited, phases, first, err));
    }
    out->symmetry = symmetry_name(set, first);
    out->known |= subject->wanted & (PROPERTY_SIZE | PROPERTY_SYMMETRY);
    return STATUS_OK;
}

enum status measure_shape(struct properties *out, const struct subject *subject, struct error *err)
{
    struct phases phases;
    enum status status = phases_start(&phases, subject, err);
    if (status == STATUS_OK)
        status = find_shape(out, &phases, err);
    phases_release(&phases);
    return status;
}

static enum status encode_phase(char **code, struct phases *phases, struct error *err)
{
    struct cell_list *list = &phases->scratch;
    struct apgcode_search search;
    TRY(cell_list_read(list, phases->cells, err));
    apgcode_search_start(&search, phases->run.pattern.rule, list->budget);
    search.watch = phases->subject->options.watch;
    enum status status = apgcode_search_phase(&search, list->points, list->count, 0, err);
    if (status == STATUS_OK)
        status = apgcode_search_finish(&search, code, 1, false, err);
    apgcode_search_release(&search);
    return status;
}

/* Most turns of a hexagonal grid do not take blocks to blocks, but an apgcode allows for them. */
static enum status have_same_code(bool *same, struct phases *a, struct phases *b, struct error *err)
{
    char *code_a = NULL, *code_b = NULL;
    enum status status = encode_phase(&code_a, a, err);
    if (status == STATUS_OK)
        status = encode_phase(&code_b, b, err);
    *same = status == STATUS_OK && strcmp(code_a, code_b) == 0;
    budget_free(code_a);
    budget_free(code_b);
    return status;
}

static enum status find_mod(int64_t *mod, struct phases *first, struct phases *later,
                            struct error *err)
{
    const struct pattern *start = first->subject->start;
    const struct rule *rule = start->rule;
    const int64_t period = first->subject->verdict->motion.period;
    const unsigned ways = rule_has_objects(rule) ? symmetries_of(rule) : EVERY_ORIENTATION;
    /* A return in another orientation repeats until the orientation is the first again. */
    int64_t stride =
        has_known_symmetries(start) ? period / gcd64(period, ORDER_OF_ORIENTATIONS) : 1;
    if (rule_alternates(rule) && stride % 2 != 0)
        stride *= 2;
    for (*mod = stride; *mod < period; *mod += stride) {
        TRY(phases_advance(later, stride, err));
        if (later->run.population != first->run.population)
            continue;
        bool is_back = false;
        if (rule_has_objects(rule) && rule->neighbourhood == HEXAGONAL)
            TRY(have_same_code(&is_back, first, later, err));
        for (enum orientation way = 0; way < ORIENTATIONS && !is_back; way++)
            if (ways >> way & 1)
                TRY(is_image(&is_back, first, later, way, err));
        if (is_back)
            break;
    }
    return STATUS_OK;
}

enum status measure_mod(struct properties *out, const struct subject *subject, struct error *err)
{
    struct phases first, later = {0};
    enum status status = phases_start(&first, subject, err);
    if (status == STATUS_OK)
        status = phases_start(&later, subject, err);
    if (status == STATUS_OK)
        status = find_mod(&out->mod, &first, &later, err);
    phases_release(&first);
    phases_release(&later);
    TRY(status);
    out->known |= PROPERTY_MOD;
    return STATUS_OK;
}
