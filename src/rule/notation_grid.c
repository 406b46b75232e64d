/* The suffix of a rule that names its grid. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rule/notation_parts.h"

enum { SIDE_TEXT_SIZE = sizeof "2000000000*+2000000000" };

static const struct {
    char letter;
    const char *name, *form;
} topologies[] = {
    [TOPOLOGY_PLANE] = {'P', "plane", ":PWIDTH,HEIGHT"},
    [TOPOLOGY_TORUS] = {'T', "torus",
                        ":TWIDTH,HEIGHT, with +SHIFT after at most one size, and then no size 0"},
    [TOPOLOGY_KLEIN] = {'K', "Klein bottle",
                        ":KWIDTH*,HEIGHT or :KWIDTH,HEIGHT*, with no size 0, and +1 only after *"},
    [TOPOLOGY_CROSS] = {'C', "cross-surface", ":CWIDTH,HEIGHT, with no size 0"},
    [TOPOLOGY_SPHERE] = {'S', "sphere", ":SSIZE, with one size that is not 0"},
};

/* The width or the height in a grid suffix, such as 30*+1. */
struct grid_side {
    int64_t length, shift;
    bool twisted;
};

static bool take_number(const char **text, int64_t *number)
{
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    *number = strtoll(*text, &end, 10);
    *text = end;
    return true;
}

static bool take_side(const char **text, struct grid_side *side)
{
    *side = (struct grid_side){0};
    if (!take_number(text, &side->length))
        return false;
    side->twisted = **text == '*';
    *text += side->twisted;
    if (**text != '+' && **text != '-')
        return true;
    const int sign = *(*text)++ == '-' ? -1 : 1;
    if (!take_number(text, &side->shift) || side->shift == INT64_MAX)
        return false;
    side->shift = sign * (side->length == 0 ? side->shift : side->shift % side->length);
    return true;
}

static bool parse_sides(const char *text, struct grid_side *width, struct grid_side *height)
{
    if (!take_side(&text, width))
        return false;
    *height = (struct grid_side){.length = width->length};
    if (*text == '\0')
        return true;
    return *text++ == ',' && take_side(&text, height) && *text == '\0';
}

static bool sides_are_valid(enum topology topology, struct grid_side width, struct grid_side height)
{
    const bool finite = width.length != 0 && height.length != 0;
    const int twists = width.twisted + height.twisted;
    const int shifts = (width.shift != 0) + (height.shift != 0);
    switch (topology) {
    case TOPOLOGY_PLANE:
        return twists + shifts == 0;
    case TOPOLOGY_TORUS:
        return twists == 0 && shifts <= (finite ? 1 : 0);
    case TOPOLOGY_KLEIN:
        return finite && twists <= 1 && (width.twisted ? height.shift : width.shift) == 0;
    case TOPOLOGY_CROSS:
        return finite && twists + shifts == 0;
    case TOPOLOGY_SPHERE:
        break;
    }
    return finite && twists + shifts == 0 && width.length == height.length;
}

/* On a Klein bottle, Golly treats any shift as 1 if the twisted side is even, and as 0 if it is
 * odd. */
static int64_t shift_of(enum topology topology, struct grid_side side)
{
    return topology == TOPOLOGY_KLEIN ? side.shift != 0 && side.length % 2 == 0 : side.shift;
}

enum status notation_parse_grid(struct grid *grid, const char *text, struct error *err)
{
    size_t index = 0;
    if (strchr(text, 'x'))
        return fail(err, STATUS_BAD_INPUT, "the grid must be written like :T64,48, with a comma");
    while (topologies[index].letter != toupper((unsigned char)*text))
        if (++index == COUNT_OF(topologies))
            return fail(err, STATUS_BAD_INPUT,
                        "the grid must be written like :T64,48, with P, T, K, C or S first");
    const enum topology topology = (enum topology)index;
    struct grid_side width, height;
    if (!parse_sides(text + 1, &width, &height) || !sides_are_valid(topology, width, height))
        return fail(err, STATUS_BAD_INPUT, "a %s must be written %s", topologies[topology].name,
                    topologies[topology].form);
    if (max64(width.length, height.length) > MAX_GRID_SIDE)
        return fail(err, STATUS_BAD_INPUT, "a grid may be at most %d cells each way",
                    MAX_GRID_SIDE);
    *grid = (struct grid){.size = {width.length, height.length},
                          .shift = {shift_of(topology, width), shift_of(topology, height)},
                          .twisted_width = width.twisted};
    if (grid_has_edges(grid))
        grid->topology = topology;
    return STATUS_OK;
}

static char *write_side(char *at, struct grid_side side)
{
    at += snprintf(at, SIDE_TEXT_SIZE, "%" PRId64 "%s", side.length, side.twisted ? "*" : "");
    return side.shift == 0 ? at : at + snprintf(at, SIDE_TEXT_SIZE, "%+" PRId64, side.shift);
}

char *notation_grid_text(const struct grid *grid, char *at)
{
    if (!grid_has_edges(grid))
        return stpcpy(at, "");
    *at++ = ':';
    *at++ = topologies[grid->topology].letter;
    at = write_side(at, (struct grid_side){grid->size.width, grid->shift.x, grid->twisted_width});
    if (grid->topology == TOPOLOGY_SPHERE)
        return at;
    const bool twisted = grid->topology == TOPOLOGY_KLEIN && !grid->twisted_width;
    return write_side(stpcpy(at, ","),
                      (struct grid_side){grid->size.height, grid->shift.y, twisted});
}
