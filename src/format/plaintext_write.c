#include <string.h>

#include "format/plaintext.h"
#include "format/rectangle.h"
#include "format/writer.h"

struct plaintext_writer {
    struct output *out;
    struct rect area;
    struct point at; /* the next cell to write */
};

static void write_dead_cells(struct plaintext_writer *writer, int64_t until_x)
{
    while (writer->at.x < until_x) {
        const size_t count = min_size((size_t)(until_x - writer->at.x), OUTPUT_BUFFER_SIZE / 16);
        memset(output_reserve(writer->out, count), '.', count);
        writer->out->used += count;
        writer->at.x += (int64_t)count;
    }
}

static void finish_rows(struct plaintext_writer *writer, int64_t until_y)
{
    while (writer->at.y < until_y && writer->out->status == STATUS_OK) {
        write_dead_cells(writer, writer->area.right);
        output_text(writer->out, "\n");
        writer->at = (struct point){writer->area.left, writer->at.y + 1};
    }
}

static void write_word(struct plaintext_writer *writer, struct row_word word)
{
    static const char nibbles[16][5] = {"....", "O...", ".O..", "OO..", "..O.", "O.O.",
                                        ".OO.", "OOO.", "...O", "O..O", ".O.O", "OO.O",
                                        "..OO", "O.OO", ".OOO", "OOOO"};
    write_dead_cells(writer, word.x);
    const int64_t end = min64(word.x + BLOCK_SIDE, writer->area.right);
    const uint64_t bits = word.bits >> (writer->at.x - word.x);
    uint8_t *text = output_reserve(writer->out, BLOCK_SIDE);
    for (int x = 0; x < BLOCK_SIDE; x += 4)
        memcpy(text + x, nibbles[bits >> x & 15], 4);
    writer->out->used += (size_t)(end - writer->at.x);
    writer->at.x = end;
}

static void write_row(void *context, int64_t y, const struct row_word *words, size_t count)
{
    struct plaintext_writer *writer = context;
    finish_rows(writer, y);
    for (size_t i = 0; i < count && writer->out->status == STATUS_OK; i++)
        write_word(writer, words[i]);
}

static enum status write_area(struct output *out, struct cells *cells, struct rect area,
                              struct budget *budget, struct error *err)
{
    struct plaintext_writer writer = {out, area, {area.left, area.top}};
    TRY(write_rows(out, cells, area, write_row, &writer, budget, err));
    finish_rows(&writer, area.bottom);
    return output_check(out, err);
}

/* The smallest centred rectangle that contains `box`. Plaintext has no position, and is centred on
 * a bounded grid when it is read, so this keeps the cells where they were. */
static struct rect centred_cover(struct rect box)
{
    return rect_centred((struct size){max64(-2 * box.left, 2 * (box.right - 1) + 1),
                                      max64(-2 * box.top, 2 * (box.bottom - 1) + 1)});
}

/* As rectangle_choose, but with only as much of a bounded grid as keeps the cells in place. */
static enum status choose_centred_area(struct rect *area, const struct pattern *pattern,
                                       struct rect view, struct error *err)
{
    *area = view;
    if (rect_is_empty(view)) {
        TRY(cells_bounds(pattern->cells, area, err));
        if (rect_is_empty(*area))
            *area = (struct rect){0, 0, 1, 1};
        *area = rectangle_on_grid(*area, &pattern->grid, centred_cover(*area));
    }
    return rectangle_check_writable(*area, "plaintext", err);
}

enum status plaintext_write_bare(struct output *out, const struct pattern *pattern,
                                 const struct write_options *options, struct error *err)
{
    struct rect area;
    TRY(rectangle_choose(&area, pattern, options->view, "plaintext", err));
    return write_area(out, pattern->cells, area, options->budget, err);
}

static const char *comment_prefix(char kind, struct span text)
{
    /* The parser drops one leading blank, and takes a key directly after the '!' for the rule or
     * the parity. An extra blank protects the comment from both. */
    const bool indented = span_length(text) > 0 && is_blank(*text.at);
    const bool keyed = span_starts_with(text, PLAINTEXT_RULE_KEY) ||
                       span_starts_with(text, ODD_GENERATION_COMMENT);
    return kind == 'C' && (indented || keyed) ? "! " : "!";
}

enum status plaintext_write(struct output *out, const struct pattern *pattern,
                            const struct write_options *options, struct error *err)
{
    struct rect area;
    TRY(choose_centred_area(&area, pattern, options->view, err));
    const struct preamble_style style = {"", comment_prefix, "!" PLAINTEXT_RULE_KEY " "};
    TRY(write_labelled_preamble(out, pattern, &style, err));
    /* An empty line is a row, so only a '!' line can start a later pattern. */
    if (options->follows_pattern && pattern->comments.length == 0 && !needs_rule_line(pattern))
        output_text(out, "!\n");
    return write_area(out, pattern->cells, area, options->budget, err);
}
