/* Symmetry and size, which share a run because both need the box of each phase. */
#include "analysis/properties/phases.h"

#include "analysis/objects/apgcode.h"

unsigned arrangement_oriented(unsigned arrangement, enum orientation orientation)
{
    unsigned image = 0;
    for (int i = 0; i < 9; i++) {
        const struct point from = {i % 3 - 1, i / 3 - 1};
        const struct point to = point_oriented(from, orientation);
        image |= arrangement & arrangement_bit(from) ? arrangement_bit(to) : 0;
    }
    return image;
}

unsigned rule_symmetries(const struct rule *rule)
{
    unsigned set = EVERY_ORIENTATION;
    for (enum orientation way = 1; way < ORIENTATIONS; way++)
        for (unsigned cells = 0; cells < ARRANGEMENTS; cells++)
            if (rule_next(rule, cells) != rule_next(rule, arrangement_oriented(cells, way)))
                set &= ~(1U << way);
    return set;
}

bool has_known_symmetries(const struct pattern *pattern)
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

/* The move that puts the oriented `from` onto the corner of `to`. */
static struct point offset_after_orienting(enum orientation orientation, struct rect from,
                                           struct rect to)
{
    const struct rect oriented = rect_oriented(from, orientation);
    return (struct point){to.left - oriented.left, to.top - oriented.top};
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
            rect_moved(rect_oriented(phases->box, way), offset_after_orienting(way, first, first));
        bool holds = rect_equal(image, phases->box);
        if (holds)
            TRY(phases_match(&holds, phases, phases, way, err));
        *set &= ~((unsigned)!holds << way);
    }
    return STATUS_OK;
}

static enum status find_symmetry_and_size(struct properties *out, struct phases *phases,
                                          struct error *err)
{
    const struct subject *subject = phases->subject;
    const struct motion motion = subject->verdict->motion;
    const struct rect first = phases->box;
    /* A symmetry of the universe passes from the first phase to all others. */
    const unsigned inherited =
        has_known_symmetries(subject->start) ? rule_symmetries(subject->start->rule) : 1;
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

enum status measure_symmetry_and_size(struct properties *out, const struct subject *subject,
                                      struct error *err)
{
    struct phases phases;
    enum status status = phases_start(&phases, subject, err);
    if (status == STATUS_OK)
        status = find_symmetry_and_size(out, &phases, err);
    phases_release(&phases);
    return status;
}
