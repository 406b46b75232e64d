#include "pattern/pattern.h"

#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "pattern/edit.h"

void pattern_init(struct pattern *pattern)
{
    *pattern = (struct pattern){.rule = &life_rule};
}

static void free_own_rule(struct pattern *pattern)
{
    if (pattern->own_rule)
        rule_release(pattern->own_rule);
    budget_free(pattern->own_rule);
}

void pattern_release(struct pattern *pattern)
{
    cells_free(pattern->cells);
    budget_free(pattern->comments.lines);
    free_own_rule(pattern);
    pattern->cells = NULL;
    pattern->own_rule = NULL;
    pattern->comments = (struct comments){0};
}

enum status pattern_keep_rule(struct pattern *pattern, const struct rule *rule,
                              struct budget *budget, struct error *err)
{
    struct rule *copy = budget_alloc(budget, 1, sizeof *copy, err);
    if (!copy)
        return STATUS_LIMIT;
    *copy = rule_share(rule);
    free_own_rule(pattern);
    pattern->rule = pattern->own_rule = copy;
    return STATUS_OK;
}

enum status pattern_copy(struct pattern *out, const struct pattern *pattern, struct budget *budget,
                         struct error *err)
{
    *out = *pattern;
    out->own_rule = NULL;
    out->comments = (struct comments){0};
    TRY(cells_copy(&out->cells, pattern->cells, budget, err));
    if (pattern->own_rule)
        TRY(pattern_keep_rule(out, pattern->rule, budget, err));
    const size_t length = pattern->comments.length;
    if (length == 0)
        return STATUS_OK;
    TRY(ARRAY_RESERVE(budget, out->comments.lines, out->comments.capacity, length, err));
    memcpy(out->comments.lines, pattern->comments.lines, length);
    out->comments.length = length;
    return STATUS_OK;
}

enum status pattern_add_comment(struct pattern *pattern, char kind, const char *text, size_t length,
                                struct budget *budget, struct error *err)
{
    struct comments *comments = &pattern->comments;
    const size_t total = comments->length + length + 2;
    if (total > MAX_COMMENT_BYTES)
        return fail(err, STATUS_LIMIT, "the comments pass %d MiB", MAX_COMMENT_BYTES >> 20);
    TRY(ARRAY_RESERVE(budget, comments->lines, comments->capacity, total, err));
    char *lines = comments->lines;
    lines[comments->length] = kind;
    memcpy(lines + comments->length + 1, text, length);
    lines[total - 1] = '\n';
    comments->length = total;
    return STATUS_OK;
}

static enum status centre_on(struct pattern *pattern, struct rect bounds, struct rect area,
                             struct budget *budget, struct error *err)
{
    /* Centre a picture together with its dead border, unless it fits only without the border. */
    const bool keeps_canvas = rect_contains(pattern->canvas, bounds) &&
                              rect_contains(area, rect_centred_like(pattern->canvas));
    const struct rect from = keeps_canvas ? pattern->canvas : bounds;
    const struct rect to = rect_centred_like(from);
    if (!rect_contains(area, to))
        return fail(err, STATUS_BAD_INPUT,
                    "the pattern is %" PRId64 "x%" PRId64 ", larger than the grid",
                    rect_width(from), rect_height(from));
    TRY(cells_move(&pattern->cells, (struct point){to.left - from.left, to.top - from.top}, budget,
                   err));
    pattern->canvas = keeps_canvas ? to : (struct rect){0};
    return STATUS_OK;
}

enum status pattern_set_grid(struct pattern *pattern, const struct grid *grid,
                             struct budget *budget, struct error *err)
{
    struct rect bounds;
    TRY(cells_bounds(pattern->cells, &bounds, err));
    const struct rect area = grid_rect(grid);
    const bool stays = !grid_has_edges(grid) || rect_is_empty(bounds) ||
                       (pattern->positioned && rect_contains(area, bounds));
    if (!stays)
        TRY(centre_on(pattern, bounds, area, budget, err));
    pattern->grid = *grid;
    return STATUS_OK;
}

void pattern_name(const struct pattern *pattern, char name[PATTERN_NAME_SIZE])
{
    const struct comments *comments = &pattern->comments;
    char text[2 * PATTERN_NAME_SIZE] = "";
    for (size_t start = 0; start < comments->length && !*text;) {
        const char *line = comments->lines + start;
        const char *end = memchr(line, '\n', comments->length - start);
        if (*line == 'N')
            memcpy(text, line + 1, min_size((size_t)(end - line) - 1, sizeof text - 1));
        start += (size_t)(end - line) + 1;
    }
    text_abridge(name, PATTERN_NAME_SIZE, text + strspn(text, " "));
}
