/* An object's box is cut into bands of five rows, and each column of a band is one digit. Of all
 * phases and orientations the shortest spelling wins, and then the first in ASCII order. */
#include "analysis/objects/apgcode.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "analysis/lookahead.h"
#include "analysis/objects/apgcode_digits.h"

enum { PREFIX_SIZE = 24, SQUARE_TRANSFORMS = 8, TRANSFORMS = 16 };

/* Matrices, as the hexagon's turns are no `enum orientation`: the square's eight, then those that
 * only the hexagon has. */
static const struct transform {
    int xx, xy, yx, yy;
} transforms[TRANSFORMS] = {
    {1, 0, 0, 1},  {-1, 0, 0, -1}, {0, 1, 1, 0},   {0, -1, -1, 0}, {-1, 0, 0, 1},  {1, 0, 0, -1},
    {0, -1, 1, 0}, {0, 1, -1, 0},  {1, -1, 1, 0},  {-1, 1, -1, 0}, {0, -1, 1, -1}, {0, 1, -1, 1},
    {1, 0, 1, -1}, {-1, 0, -1, 1}, {1, -1, 0, -1}, {-1, 1, 0, 1},
};

static struct point turn(struct transform by, struct point cell)
{
    return (struct point){by.xx * cell.x + by.xy * cell.y, by.yx * cell.x + by.yy * cell.y};
}

static bool is_symmetry(const struct rule *rule, struct transform by)
{
    unsigned image[9] = {0}; /* of each bit of an arrangement; 0 if it leaves the 3x3 area */
    for (int bit = 0; bit < 9; bit++) {
        const struct point to = turn(by, (struct point){1 - bit % 3, 1 - bit / 3});
        if (rect_has((struct rect){-1, -1, 2, 2}, to))
            image[bit] = arrangement_bit(to);
    }
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++) {
        unsigned turned = 0;
        for (unsigned rest = cells; rest; rest &= rest - 1)
            turned |= image[__builtin_ctz(rest)];
        if (rule_next(rule, cells) != rule_next(rule, turned))
            return false;
    }
    return true;
}

void apgcode_search_start(struct apgcode_search *search, const struct rule *rule,
                          struct budget *budget)
{
    *search = (struct apgcode_search){.even_only = rule_alternates(rule), .turned.budget = budget};
    const unsigned count = rule->neighbourhood == HEXAGONAL ? TRANSFORMS : SQUARE_TRANSFORMS;
    for (unsigned i = 0; i < count; i++)
        search->symmetries |= (unsigned)is_symmetry(rule, transforms[i]) << i;
}

void apgcode_search_release(struct apgcode_search *search)
{
    shape_release(&search->turned);
    budget_free(search->best.text);
    budget_free(search->trial.text);
}

static char *spell_zeros(char *at, int64_t zeros)
{
    while (zeros >= SHORTEST_Y_RUN) {
        const int64_t run = min64(zeros, LONGEST_Y_RUN);
        *at++ = 'y';
        *at++ = APGCODE_DIGITS[run - SHORTEST_Y_RUN];
        zeros -= run;
    }
    if (zeros > 0)
        *at++ = "0wx"[zeros - 1];
    return at;
}

static enum status fail_too_long(struct error *err)
{
    return fail(err, STATUS_LIMIT, "the apgcode would pass %d MiB", APGCODE_MAX_LENGTH >> 20);
}

/* In `marks`, y is the band and x is BAND_ROWS times the column, plus the row within the band. */
static enum status spell(struct spelling *spelling, const struct shape *marks, struct error *err)
{
    spelling->length = 0;
    struct point next = {0, 0};
    for (size_t i = 0; i < marks->count;) {
        const struct point column = {marks->cells[i].x / BAND_ROWS, marks->cells[i].y};
        unsigned digit = 0;
        for (; i < marks->count && marks->cells[i].y == column.y &&
               marks->cells[i].x / BAND_ROWS == column.x;
             i++)
            digit |= 1U << marks->cells[i].x % BAND_ROWS;
        const size_t bands = (size_t)(column.y - next.y);
        const int64_t zeros = column.x - (bands ? 0 : next.x);
        const size_t most = spelling->length + bands + 2 * (size_t)(zeros / LONGEST_Y_RUN) + 4;
        if (most > APGCODE_MAX_LENGTH)
            return fail_too_long(err);
        char *text =
            budget_reserve(marks->budget, spelling->text, &spelling->capacity, most, 1, err);
        if (!text)
            return STATUS_LIMIT;
        spelling->text = text;
        memset(text + spelling->length, 'z', bands);
        char *end = spell_zeros(text + spelling->length + bands, zeros);
        *end++ = APGCODE_DIGITS[digit];
        *end = '\0';
        spelling->length = (size_t)(end - text);
        next = (struct point){column.x + 1, column.y};
    }
    return STATUS_OK;
}

static enum status try_transform(struct apgcode_search *search, struct transform by,
                                 struct error *err)
{
    struct shape *marks = &search->turned;
    for (size_t i = 0; i < marks->count; i++)
        marks->cells[i] = turn(by, marks->cells[i]);
    const struct rect box = points_bounds(marks->cells, marks->count);
    for (size_t i = 0; i < marks->count; i++) {
        const struct point cell = {marks->cells[i].x - box.left, marks->cells[i].y - box.top};
        marks->cells[i] =
            (struct point){BAND_ROWS * cell.x + cell.y % BAND_ROWS, cell.y / BAND_ROWS};
    }
    points_sort(marks->cells, marks->count);
    TRY(spell(&search->trial, marks, err));
    const struct spelling best = search->best;
    const struct spelling trial = search->trial;
    if (best.length == 0 || trial.length < best.length ||
        (trial.length == best.length && strcmp(trial.text, best.text) < 0)) {
        search->best = trial;
        search->trial = best;
    }
    return STATUS_OK;
}

enum status apgcode_search_phase(struct apgcode_search *search, const struct point *cells,
                                 size_t count, int64_t generation, struct error *err)
{
    if (count == 0 || (search->even_only && generation % 2 != 0))
        return STATUS_OK;
    const struct rect box = points_bounds(cells, count);
    if (max64(rect_width(box), rect_height(box)) / LONGEST_Y_RUN > APGCODE_MAX_LENGTH)
        return fail_too_long(err);
    search->population = count;
    for (unsigned rest = search->symmetries; rest; rest &= rest - 1) {
        if (!watch_lets_go_on(&search->watch, generation))
            return STATUS_STOPPED;
        search->turned.count = 0;
        TRY(shape_append(&search->turned, cells, count, (struct point){-box.left, -box.top}, err));
        TRY(try_transform(search, transforms[__builtin_ctz(rest)], err));
    }
    return STATUS_OK;
}

enum status apgcode_search_finish(struct apgcode_search *search, char **out, int64_t period,
                                  bool moves, struct error *err)
{
    const size_t size = PREFIX_SIZE + search->best.length + 1;
    *out = budget_alloc(search->turned.budget, size, 1, err);
    if (!*out)
        return STATUS_LIMIT;
    const char *body = search->best.length ? search->best.text : "0";
    if (period == 1 && !moves)
        (void)snprintf(*out, size, "xs%zu_%s", search->population, body);
    else
        (void)snprintf(*out, size, "x%c%" PRId64 "_%s", moves ? 'q' : 'p', period, body);
    search->best.length = search->population = 0;
    return STATUS_OK;
}

static enum status search_phases(struct apgcode_search *search, struct trial *trial,
                                 struct shape *phase, int64_t period, struct error *err)
{
    const struct pattern *pattern = &trial->pattern;
    for (int64_t i = 0; i < max64(period, 1 + search->even_only) && trial->population > 0; i++) {
        TRY(trial_advance(trial, i == 0 ? 0 : 1, err));
        TRY(shape_read(phase, pattern->cells, err));
        TRY(apgcode_search_phase(search, phase->cells, phase->count, pattern->generation, err));
    }
    return STATUS_OK;
}

enum status apgcode_encode(char **out, const struct pattern *pattern, int64_t period, bool moves,
                           const struct engine_options *options, struct error *err)
{
    *out = NULL;
    struct trial trial = {0};
    struct shape phase = {.budget = options->budget};
    struct apgcode_search search;
    apgcode_search_start(&search, pattern->rule, options->budget);
    search.watch = options->watch;
    enum status status = trial_restart(&trial, pattern, options, err);
    if (status == STATUS_OK)
        status = search_phases(&search, &trial, &phase, period, err);
    if (status == STATUS_OK)
        status = apgcode_search_finish(&search, out, period, moves, err);
    apgcode_search_release(&search);
    shape_release(&phase);
    trial_stop(&trial);
    return status;
}
