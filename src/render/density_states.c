/* Zooming out under a rule with many states. A sample's shade shows its share of live cells, and
 * its hue their mean colour. From DENSITY_COARSE_FROM on, the cells may be too many to visit. The
 * hue is then that of their mean state, which follows from the population of each bit plane. */
#include "render/density.h"

#include "pattern/planes.h"

/* A cell in state 1 counts as this many in a mean colour. Otherwise the few cells that are active
 * would be lost among those that are history or wire. */
enum { STATE_1_WEIGHT = 4 };

enum { HUE_CACHE_BITS = 10 };

/* Of the live cells of one sample. */
union state_sums {
    struct color_sums {
        uint32_t weight, red, green, blue;
    } colors;
    double states; /* from DENSITY_COARSE_FROM on */
};

struct state_strip {
    struct sample_strip strip;
    union state_sums *sums; /* one for each of the strip's counts */
    const struct state_colors *colors;
    struct color_sums terms[MAX_STATES]; /* what a cell in each state adds */
    /* A picture has few different means. Keys are colours with bit 24 set, so 0 is no key. */
    struct cached_hue {
        uint32_t key;
        int hue;
    } cache[1 << HUE_CACHE_BITS];
};

static union state_sums *sums_row(const struct state_strip *states, int64_t row)
{
    return states->sums + (row - states->strip.top) * states->strip.across.samples;
}

static enum status add_colors(void *context, struct point corner, const struct state_block *block,
                              struct error *err)
{
    (void)err;
    const struct state_strip *states = context;
    const struct sample_strip *strip = &states->strip;
    const int64_t side = strip->across.sample_side;
    int64_t columns[BLOCK_SIDE]; /* the sample of each column of the block */
    for (int x = 0; x < BLOCK_SIDE; x++)
        columns[x] = (corner.x + x - strip->across.first) / side;
    struct block occupied;
    state_block_occupied(block, &occupied);
    for (int y = 0; y < BLOCK_SIDE; y++) {
        if (occupied.rows[y] == 0)
            continue;
        const int64_t row = (corner.y + y - strip->down.first) / side;
        union state_sums *sums = sums_row(states, row);
        uint128 *counts = strip_row(strip, row);
        uint8_t cells[BLOCK_SIDE];
        planes_row_indices(block->planes, (int)block->plane_count, y, cells);
        for (uint64_t live = occupied.rows[y]; live != 0; live &= live - 1) {
            const int x = __builtin_ctzll(live);
            const struct color_sums term = states->terms[cells[x]];
            struct color_sums *sum = &sums[columns[x]].colors;
            *sum = (struct color_sums){sum->weight + term.weight, sum->red + term.red,
                                       sum->green + term.green, sum->blue + term.blue};
            counts[columns[x]]++;
        }
    }
    return STATUS_OK;
}

static enum status add_states(struct state_strip *states, struct cells *cells,
                              const struct planes *planes, struct error *err)
{
    struct sample_strip *strip = &states->strip;
    const int64_t samples = (strip->bottom - strip->top) * strip->across.samples;
    for (unsigned plane = 0; plane < planes->count; plane++) {
        TRY(strip_count(strip, planes->at[plane], err));
        for (int64_t i = 0; i < samples; i++) {
            if (strip->counts[i] != 0)
                states->sums[i].states += (double)strip->counts[i] * (1 << plane);
            strip->counts[i] = 0;
        }
    }
    return strip_count(strip, cells, err);
}

static struct color mean_color(const struct state_strip *states, union state_sums sums,
                               double count)
{
    if (states->strip.level != 0)
        return states->colors->cells.colors[(size_t)(sums.states / count + 0.5)];
    const struct color_sums sum = sums.colors;
    return (struct color){(uint8_t)(sum.red / sum.weight), (uint8_t)(sum.green / sum.weight),
                          (uint8_t)(sum.blue / sum.weight)};
}

static int hue_of(struct state_strip *states, struct color color)
{
    const uint32_t key = (uint32_t)(1 << 24 | color.red << 16 | color.green << 8 | color.blue);
    struct cached_hue *entry = &states->cache[key * UINT32_C(0x9e3779b1) >> (32 - HUE_CACHE_BITS)];
    if (entry->key != key)
        *entry = (struct cached_hue){key, state_colors_nearest_hue(states->colors, color)};
    return entry->hue;
}

/* Leaves the counts and sums at zero for the next strip. */
static void color_strip(struct state_strip *states, const struct picture *picture)
{
    const struct sample_strip *strip = &states->strip;
    for (int64_t y = strip->top; y < strip->bottom; y++) {
        const double height = sample_length(&strip->down, y);
        uint8_t *indices = (uint8_t *)picture_row(picture, y);
        uint128 *counts = strip_row(strip, y);
        union state_sums *sums = sums_row(states, y);
        for (int64_t x = 0; x < strip->across.samples; x++) {
            if (counts[x] == 0)
                continue;
            const double count = (double)counts[x];
            indices[x] = index_of_state_sample(
                density_shade(count / (sample_length(&strip->across, x) * height)),
                hue_of(states, mean_color(states, sums[x], count)));
            counts[x] = 0;
            sums[x] = (union state_sums){0};
        }
    }
}

static enum status draw_strips(struct state_strip *states, struct picture *picture,
                               struct cells *cells, struct budget *budget, struct error *err)
{
    struct sample_strip *strip = &states->strip;
    struct planes planes = {0};
    enum status status = STATUS_OK;
    if (strip->level != 0)
        status = planes_copy(&planes, cells, picture->camera.view, budget, err);
    while (status == STATUS_OK && strip_next(strip)) {
        status = strip->level == 0
                     ? cells_visit_states(cells, strip_window(strip), add_colors, states, err)
                     : add_states(states, cells, &planes, err);
        if (status == STATUS_OK)
            color_strip(states, picture);
    }
    planes_release(&planes);
    return status;
}

enum status density_draw_states(struct picture *picture, struct cells *cells,
                                const struct state_colors *colors, struct budget *budget,
                                struct error *err)
{
    struct state_strip states = {.colors = colors};
    for (size_t state = 1; state < colors->cells.count; state++) {
        const struct color color = colors->cells.colors[state];
        const uint32_t weight = state == 1 ? STATE_1_WEIGHT : 1;
        states.terms[state] = (struct color_sums){weight, weight * color.red, weight * color.green,
                                                  weight * color.blue};
    }
    TRY(strip_init(&states.strip, &picture->camera, budget, err));
    states.sums = budget_alloc(budget, (size_t)(states.strip.max_rows * picture->size.width),
                               sizeof *states.sums, err);
    const enum status status =
        states.sums ? draw_strips(&states, picture, cells, budget, err) : STATUS_LIMIT;
    budget_free(states.sums);
    budget_free(states.strip.counts);
    return status;
}
