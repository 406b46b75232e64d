#include <inttypes.h>
#include <string.h>

#include "format/limits.h"
#include "format/plaintext.h"
#include "format/writer.h"

struct page {
    struct output *out;
    struct rect area;
    struct point at; /* the next cell to write */
};

static void write_dead_cells(struct page *page, int64_t until_x)
{
    while (page->at.x < until_x) {
        const size_t count = min_size((size_t)(until_x - page->at.x), OUTPUT_BUFFER_SIZE / 16);
        memset(output_reserve(page->out, count), '.', count);
        page->out->used += count;
        page->at.x += (int64_t)count;
    }
}

static void finish_rows(struct page *page, int64_t until_y)
{
    while (page->at.y < until_y && page->out->status == STATUS_OK) {
        write_dead_cells(page, page->area.right);
        output_text(page->out, "\n");
        page->at = (struct point){page->area.left, page->at.y + 1};
    }
}

static void write_word(struct page *page, struct word word)
{
    static const char nibbles[16][5] = {"....", "O...", ".O..", "OO..", "..O.", "O.O.",
                                        ".OO.", "OOO.", "...O", "O..O", ".O.O", "OO.O",
                                        "..OO", "O.OO", ".OOO", "OOOO"};
    write_dead_cells(page, word.x);
    const int64_t end = min64(word.x + BLOCK_SIDE, page->area.right);
    const uint64_t bits = word.bits >> (page->at.x - word.x);
    uint8_t *room = output_reserve(page->out, BLOCK_SIDE);
    for (int x = 0; x < BLOCK_SIDE; x += 4)
        memcpy(room + x, nibbles[bits >> x & 15], 4);
    page->out->used += (size_t)(end - page->at.x);
    page->at.x = end;
}

static void write_row(void *context, int64_t y, const struct word *words, size_t count)
{
    struct page *page = context;
    finish_rows(page, y);
    for (size_t i = 0; i < count && page->out->status == STATUS_OK; i++)
        write_word(page, words[i]);
}

static enum status write_area(struct output *out, struct cells *cells, struct rect area,
                              struct budget *budget, struct error *err)
{
    struct page page = {out, area, {area.left, area.top}};
    TRY(write_rows(out, cells, area, write_row, &page, budget, err));
    finish_rows(&page, area.bottom);
    return output_check(out, err);
}

static enum status check_size(struct rect area, struct error *err)
{
    const int64_t width = rect_width(area), height = rect_height(area);
    if (max64(width, height) > MAX_PLAINTEXT_SIDE || width * height > MAX_PLAINTEXT_CELLS)
        return fail(err, STATUS_LIMIT,
                    "%" PRId64 "x%" PRId64 " cells are too many for plaintext; "
                    "write a .rle or .mc file, or a part with --view",
                    width, height);
    return STATUS_OK;
}

/* A reader centres a picture on its grid, so a centred one comes back to the same place. */
static struct rect centred_cover(struct rect box)
{
    return rect_centred((struct size){max64(-2 * box.left, 2 * (box.right - 1) + 1),
                                      max64(-2 * box.top, 2 * (box.bottom - 1) + 1)});
}

enum reach { WHOLE_GRID, CENTRED_PART };

/* The view if there is one; else the box of the cells, stretched wherever the grid is bounded. */
static enum status choose_area(const struct pattern *pattern, struct rect view, enum reach reach,
                               struct rect *area, struct error *err)
{
    *area = view;
    if (!rect_is_empty(view))
        return check_size(view, err);
    TRY(cells_bounds(pattern->cells, area, err));
    if (rect_is_empty(*area))
        *area = (struct rect){0, 0, 1, 1};
    const struct rect wide = reach == WHOLE_GRID ? grid_rect(&pattern->grid) : centred_cover(*area);
    if (pattern->grid.size.width != 0)
        *area = (struct rect){wide.left, area->top, wide.right, area->bottom};
    if (pattern->grid.size.height != 0)
        *area = (struct rect){area->left, wide.top, area->right, wide.bottom};
    return check_size(*area, err);
}

enum status plaintext_write_bare(struct output *out, const struct pattern *pattern,
                                 const struct write_options *options, struct error *err)
{
    struct rect area;
    TRY(choose_area(pattern, options->view, WHOLE_GRID, &area, err));
    return write_area(out, pattern->cells, area, options->budget, err);
}

static const char *comment_marker(char kind, struct span text)
{
    /* A reader drops one blank, and would take a bare key for the rule or the parity. */
    const bool indented = span_length(text) > 0 && is_blank(*text.at);
    const bool keyed =
        span_starts_with(text, PLAINTEXT_RULE_KEY) || span_starts_with(text, ODD_GENERATION_NOTE);
    return kind == 'C' && (indented || keyed) ? "! " : "!";
}

static void write_head(struct output *out, const struct pattern *pattern)
{
    char kind, rule[NOTATION_SIZE];
    struct span text;
    for (size_t offset = 0; next_comment(&pattern->comments, &offset, &kind, &text);) {
        output_text(out, comment_marker(kind, text));
        write_labelled_comment(out, kind, text);
    }
    if (!is_life_on_plane(pattern))
        output_printf(out, "!" PLAINTEXT_RULE_KEY " %s\n",
                      notation_text(pattern->rule, &pattern->grid, rule));
    write_parity(out, '!', pattern);
}

enum status plaintext_write(struct output *out, const struct pattern *pattern,
                            const struct write_options *options, struct error *err)
{
    struct rect area;
    TRY(choose_area(pattern, options->view, CENTRED_PART, &area, err));
    TRY(check_labelled_comments(&pattern->comments, err));
    write_head(out, pattern);
    return write_area(out, pattern->cells, area, options->budget, err);
}
