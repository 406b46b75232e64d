#include "pattern/notation_grid.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    char letter;
    bool supported;
} topologies[] = {
    [TOPOLOGY_PLANE] = {"plane", 'P', true},
    [TOPOLOGY_TORUS] = {"torus", 'T', true},
    [TOPOLOGY_KLEIN] = {"Klein bottle", 'K', false},
    [TOPOLOGY_CROSS] = {"cross-surface", 'C', false},
    [TOPOLOGY_SPHERE] = {"sphere", 'S', false},
};

static enum status fail_malformed(struct error *err)
{
    return fail(err, STATUS_BAD_INPUT,
                "the grid must be written :TWIDTH,HEIGHT for a torus, or :PWIDTH,HEIGHT");
}

static enum status take_side(const char **text, int64_t *side, struct error *err)
{
    if (!isdigit((unsigned char)**text))
        return fail_malformed(err);
    char *end;
    *side = strtoll(*text, &end, 10);
    *text = end;
    if (*side > GRID_MAX_SIDE)
        return fail(err, STATUS_BAD_INPUT, "a grid may be at most %d cells each way",
                    GRID_MAX_SIDE);
    return STATUS_OK;
}

static enum status parse_size(const char *text, struct size *size, struct error *err)
{
    TRY(take_side(&text, &size->width, err));
    size->height = size->width;
    if (*text == ',') {
        text++;
        TRY(take_side(&text, &size->height, err));
    }
    return *text == '\0' ? STATUS_OK : fail_malformed(err);
}

enum status notation_parse_grid(struct grid *grid, const char *text, struct error *err)
{
    size_t topology = 0;
    while (topologies[topology].letter != toupper((unsigned char)*text))
        if (++topology == COUNT_OF(topologies))
            return fail_malformed(err);
    if (!topologies[topology].supported)
        return fail(err, STATUS_BAD_INPUT, "the %s grid is not supported",
                    topologies[topology].name);
    if (topology == TOPOLOGY_TORUS && strpbrk(text, "+-"))
        return fail(err, STATUS_BAD_INPUT, "the shifted torus grid is not supported");
    *grid = (struct grid){0};
    TRY(parse_size(text + 1, &grid->size, err));
    if (grid_has_edges(grid))
        grid->topology = (enum topology)topology;
    return STATUS_OK;
}

void notation_grid_text(const struct grid *grid, char *text, size_t size)
{
    *text = '\0';
    if (grid_has_edges(grid))
        (void)snprintf(text, size, ":%c%" PRId64 ",%" PRId64, topologies[grid->topology].letter,
                       grid->size.width, grid->size.height);
}
