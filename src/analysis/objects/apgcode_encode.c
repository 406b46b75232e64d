/* Every phase of the object is written in every orientation (see apgcode_decode.h). The canonical
 * code is the shortest of these, and among equals the first in ASCII order. */
#include "analysis/objects/apgcode.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "analysis/lookahead.h"
#include "base/array.h"

enum { PREFIX_SIZE = 24, SQUARE_TRANSFORMS = 8, TRANSFORMS = 16 };

/* Rotations and reflections as matrices, since `enum orientation` lacks those of the hexagonal
 * grid. The first eight are those of the square grid. */
static const struct transform {
    int xx, xy, yx, yy;
} transforms[TRANSFORMS] = {
    {1, 0, 0, 1},  {-1, 0, 0, -1}, {0, 1, 1, 0},   {0, -1, -1, 0}, {-1, 0, 0, 1},  {1, 0, 0, -1},
    {0, -1, 1, 0}, {0, 1, -1, 0},  {1, -1, 1, 0},  {-1, 1, -1, 0}, {0, -1, 1, -1}, {0, 1, -1, 1},
    {1, 0, 1, -1}, {-1, 0, -1, 1}, {1, -1, 0, -1}, {-1, 1, 0, 1},
};

static struct point apply_transform(struct transform by, struct point cell)
{
    return (struct point){by.xx * cell.x + by.xy * cell.y, by.yx * cell.x + by.yy * cell.y};
}

static bool is_symmetry(const struct rule *rule, struct transform by)
{
    unsigned image[9] = {0}; /* where each bit of a 3x3 arrangement goes; 0 if outside the 3x3 */
    for (int bit = 0; bit < 9; bit++) {
        const struct point to = apply_transform(by, (struct point){1 - bit % 3, 1 - bit / 3});
        if (rect_has((struct rect){-1, -1, 2, 2}, to))
            image[bit] = arrangement_bit(to);
    }
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++) {
        unsigned transformed = 0;
        for (unsigned rest = cells; rest; rest &= rest - 1)
            transformed |= image[__builtin_ctz(rest)];
        if (rule_next(rule, cells) != rule_next(rule, transformed))
            return false;
    }
    return true;
}

void apgcode_search_start(struct apgcode_search *search, const struct rule *rule,
                          struct budget *budget)
{
    *search =
        (struct apgcode_search){.even_only = rule_alternates(rule), .transformed.budget = budget};
    const unsigned count = rule->neighbourhood == HEXAGONAL ? TRANSFORMS : SQUARE_TRANSFORMS;
    for (unsigned i = 0; i < count; i++)
        search->symmetries |= (unsigned)is_symmetry(rule, transforms[i]) << i;
}

void apgcode_search_release(struct apgcode_search *search)
{
    cell_list_release(&search->transformed);
    budget_free(search->best.text);
    budget_free(search->candidate.text);
}

static char *write_empty_columns(char *at, int64_t zeros)
{
    while (zeros >= MIN_Y_RUN) {
        const int64_t run = min64(zeros, MAX_Y_RUN);
        *at++ = 'y';
        *at++ = APGCODE_DIGITS[run - MIN_Y_RUN];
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

/* Each strip in `strips` has been flattened into one row, so that reading order is the order of the
 * digits: y is the strip, and x is STRIP_ROWS times the column plus the row within the strip. */
static enum status write_digits(struct apgcode_text *code, const struct cell_list *strips,
                                struct error *err)
{
    code->length = 0;
    struct point next = {0, 0};
    for (size_t i = 0; i < strips->count;) {
        const struct point column = {strips->points[i].x / STRIP_ROWS, strips->points[i].y};
        unsigned digit = 0;
        for (; i < strips->count && strips->points[i].y == column.y &&
               strips->points[i].x / STRIP_ROWS == column.x;
             i++)
            digit |= 1U << strips->points[i].x % STRIP_ROWS;
        const size_t new_strips = (size_t)(column.y - next.y);
        const int64_t zeros = column.x - (new_strips ? 0 : next.x);
        const size_t max_length = code->length + new_strips + 2 * (size_t)(zeros / MAX_Y_RUN) + 4;
        if (max_length > APGCODE_MAX_LENGTH)
            return fail_too_long(err);
        TRY(ARRAY_RESERVE(strips->budget, code->text, code->capacity, max_length, err));
        char *text = code->text;
        memset(text + code->length, 'z', new_strips);
        char *end = write_empty_columns(text + code->length + new_strips, zeros);
        *end++ = APGCODE_DIGITS[digit];
        *end = '\0';
        code->length = (size_t)(end - text);
        next = (struct point){column.x + 1, column.y};
    }
    return STATUS_OK;
}

static enum status try_transform(struct apgcode_search *search, struct transform by,
                                 struct error *err)
{
    struct cell_list *strips = &search->transformed;
    for (size_t i = 0; i < strips->count; i++)
        strips->points[i] = apply_transform(by, strips->points[i]);
    const struct rect box = points_bounds(strips->points, strips->count);
    for (size_t i = 0; i < strips->count; i++) {
        const struct point cell = {strips->points[i].x - box.left, strips->points[i].y - box.top};
        strips->points[i] =
            (struct point){STRIP_ROWS * cell.x + cell.y % STRIP_ROWS, cell.y / STRIP_ROWS};
    }
    points_sort(strips->points, strips->count);
    TRY(write_digits(&search->candidate, strips, err));
    const struct apgcode_text best = search->best;
    const struct apgcode_text candidate = search->candidate;
    if (best.length == 0 || candidate.length < best.length ||
        (candidate.length == best.length && strcmp(candidate.text, best.text) < 0)) {
        search->best = candidate;
        search->candidate = best;
    }
    return STATUS_OK;
}

enum status apgcode_search_phase(struct apgcode_search *search, const struct point *cells,
                                 size_t count, int64_t generation, struct error *err)
{
    if (count == 0 || (search->even_only && generation % 2 != 0))
        return STATUS_OK;
    const struct rect box = points_bounds(cells, count);
    if (rect_longer_side(box) / MAX_Y_RUN > APGCODE_MAX_LENGTH)
        return fail_too_long(err);
    search->population = count;
    for (unsigned rest = search->symmetries; rest; rest &= rest - 1) {
        if (!watch_lets_go_on(&search->watch, generation))
            return STATUS_STOPPED;
        search->transformed.count = 0;
        TRY(cell_list_append(&search->transformed, cells, count,
                             (struct point){-box.left, -box.top}, err));
        TRY(try_transform(search, transforms[__builtin_ctz(rest)], err));
    }
    return STATUS_OK;
}

enum status apgcode_search_finish(struct apgcode_search *search, char **out, int64_t period,
                                  bool moves, struct error *err)
{
    const size_t size = PREFIX_SIZE + search->best.length + 1;
    *out = budget_alloc(search->transformed.budget, size, 1, err);
    if (!*out)
        return STATUS_LIMIT;
    const char *digits = search->best.length ? search->best.text : "0";
    if (period == 1 && !moves)
        (void)snprintf(*out, size, "xs%zu_%s", search->population, digits);
    else
        (void)snprintf(*out, size, "x%c%" PRId64 "_%s", moves ? 'q' : 'p', period, digits);
    search->best.length = search->population = 0;
    return STATUS_OK;
}

static enum status search_phases(struct apgcode_search *search, struct lookahead *lookahead,
                                 struct cell_list *phase, int64_t period, struct error *err)
{
    const struct pattern *pattern = &lookahead->pattern;
    for (int64_t i = 0; i < max64(period, 1 + search->even_only) && lookahead->population > 0;
         i++) {
        TRY(lookahead_advance(lookahead, i == 0 ? 0 : 1, err));
        TRY(cell_list_read(phase, pattern->cells, err));
        TRY(apgcode_search_phase(search, phase->points, phase->count, pattern->generation, err));
    }
    return STATUS_OK;
}

enum status apgcode_encode(char **out, const struct pattern *pattern, int64_t period, bool moves,
                           const struct engine_options *options, struct error *err)
{
    *out = NULL;
    struct lookahead lookahead = {0};
    struct cell_list phase = {.budget = options->budget};
    struct apgcode_search search;
    apgcode_search_start(&search, pattern->rule, options->budget);
    search.watch = options->watch;
    enum status status = lookahead_restart(&lookahead, pattern, options, err);
    if (status == STATUS_OK)
        status = search_phases(&search, &lookahead, &phase, period, err);
    if (status == STATUS_OK)
        status = apgcode_search_finish(&search, out, period, moves, err);
    apgcode_search_release(&search);
    cell_list_release(&phase);
    lookahead_release(&lookahead);
    return status;
}
