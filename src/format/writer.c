#include "format/writer.h"

#include <string.h>

#include "base/array.h"
#include "pattern/block_list.h"
#include "pattern/copy.h"
#include "rule/notation.h"

/* The non-empty blocks that lie side by side, collected so that each row of cells can be read
 * across all of them. */
struct block_row {
    const struct output *out;
    row_writer *writer;
    void *context;
    struct block_list blocks;
    struct row_word *words;
    size_t word_capacity;
};

static enum status write_block_row(struct block_row *row, struct error *err)
{
    const struct block_list blocks = row->blocks;
    TRY(ARRAY_RESERVE(blocks.budget, row->words, row->word_capacity, blocks.count, err));
    struct row_word *words = row->words;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        size_t count = 0;
        for (size_t i = 0; i < blocks.count; i++) {
            const struct block_at *item = &blocks.items[i];
            words[count] = (struct row_word){item->corner.x, item->block.rows[y]};
            count += words[count].bits != 0;
        }
        if (count > 0)
            row->writer(row->context, blocks.items[0].corner.y + y, words, count);
    }
    row->blocks.count = 0;
    return output_check(row->out, err);
}

static enum status add_block(void *context, struct point corner, const struct block *block,
                             struct error *err)
{
    struct block_row *row = context;
    if (row->blocks.count > 0 && corner.y != row->blocks.items[0].corner.y)
        TRY(write_block_row(row, err));
    return block_list_append(&row->blocks, corner, block, err);
}

enum status write_rows(const struct output *out, struct cells *cells, struct rect window,
                       row_writer *writer, void *context, struct budget *budget, struct error *err)
{
    struct block_row row = {
        .out = out, .writer = writer, .context = context, .blocks.budget = budget};
    enum status status = cells_visit_occupied(cells, window, add_block, &row, err);
    if (status == STATUS_OK && row.blocks.count > 0)
        status = write_block_row(&row, err);
    block_list_release(&row.blocks);
    budget_free(row.words);
    return status;
}

enum status write_cropped(struct output *out, const struct pattern *pattern,
                          const struct write_options *options, pattern_write_fn *write,
                          struct error *err)
{
    if (rect_is_empty(options->view))
        return write(out, pattern, options, err);
    struct pattern cropped = *pattern;
    TRY(cells_copy_window(&cropped.cells, pattern->cells, options->view, options->budget, err));
    const enum status status = write(out, &cropped, options, err);
    cells_free(cropped.cells);
    return status;
}

void writer_warn(const struct write_options *options, const char *text)
{
    if (options->warn)
        options->warn(options->warn_context, text);
}

enum status fail_too_populous(uint128 population, const char *format, struct error *err)
{
    char digits[UINT128_TEXT_SIZE];
    return fail(err, STATUS_LIMIT,
                "%s live cells are too many for %s; write a .mc file, or a part with --view",
                uint128_text(population, digits), format);
}

/* Iterates over the comments. `*offset` starts at 0. Returns false after the last. */
static bool next_comment(const struct comments *comments, size_t *offset, char *kind,
                         struct span *text)
{
    if (*offset == comments->length)
        return false;
    const char *line = comments->lines + *offset;
    *kind = line[0];
    *text = (struct span){line + 1, memchr(line, '\n', comments->length - *offset)};
    *offset += span_length(*text) + 2;
    return true;
}

void write_hash_comments(struct output *out, const struct comments *comments)
{
    char kind;
    struct span text;
    for (size_t offset = 0; next_comment(comments, &offset, &kind, &text);) {
        output_printf(out, "#%c%s", kind, span_length(text) > 0 ? " " : "");
        output_bytes(out, text.at, span_length(text));
        output_text(out, "\n");
    }
}

static const char *label_of(char kind, struct span text)
{
    if (kind == 'N')
        return span_length(text) > 0 ? "Name: " : "Name:";
    if (kind == 'O')
        return span_length(text) > 0 ? "Author: " : "Author:";
    return "";
}

/* Labels are read back as part of the comments, so they count toward the limit on those. */
static enum status check_labelled_comments(const struct comments *comments, struct error *err)
{
    char kind;
    struct span text;
    size_t total = comments->length;
    for (size_t offset = 0; next_comment(comments, &offset, &kind, &text);)
        total += strlen(label_of(kind, text));
    if (total > MAX_COMMENT_BYTES)
        return fail(err, STATUS_LIMIT, "in this format the comments would pass %d MiB; use RLE",
                    MAX_COMMENT_BYTES >> 20);
    return STATUS_OK;
}

bool needs_rule_line(const struct pattern *pattern)
{
    return !rule_is_life(pattern->rule) || grid_has_edges(&pattern->grid);
}

enum status write_labelled_preamble(struct output *out, const struct pattern *pattern,
                                    const struct preamble_style *style, struct error *err)
{
    TRY(check_labelled_comments(&pattern->comments, err));
    output_text(out, style->signature);
    char kind;
    struct span text;
    for (size_t offset = 0; next_comment(&pattern->comments, &offset, &kind, &text);) {
        output_printf(out, "%s%s", style->comment_prefix(kind, text), label_of(kind, text));
        output_bytes(out, text.at, span_length(text));
        output_text(out, "\n");
    }
    if (needs_rule_line(pattern)) {
        output_text(out, style->rule_prefix);
        notation_write(out, pattern->rule, &pattern->grid);
        output_text(out, "\n");
    }
    if (pattern->generation % 2 != 0 && rule_alternates(pattern->rule))
        output_printf(out, "%c" ODD_GENERATION_COMMENT "\n", style->rule_prefix[0]);
    return STATUS_OK;
}
