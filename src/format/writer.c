#include "format/writer.h"

#include <string.h>

#include "pattern/blocks.h"
#include "pattern/edit.h"

struct placed_block {
    int64_t x;
    struct block block;
};

/* The blocks of 64 rows, gathered so that they can be read across. */
struct band {
    const struct output *out;
    row_writer *writer;
    void *context;
    struct budget *budget;
    int64_t top;
    struct placed_block *blocks;
    struct word *words;
    size_t count, block_capacity, word_capacity;
};

static enum status write_band(struct band *band, struct error *err)
{
    struct word *words = budget_reserve(band->budget, band->words, &band->word_capacity,
                                        band->count, sizeof *words, err);
    if (!words)
        return STATUS_LIMIT;
    band->words = words;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        size_t count = 0;
        for (size_t i = 0; i < band->count; i++) {
            words[count] = (struct word){band->blocks[i].x, band->blocks[i].block.rows[y]};
            count += words[count].bits != 0;
        }
        if (count > 0)
            band->writer(band->context, band->top + y, words, count);
    }
    band->count = 0;
    return output_check(band->out, err);
}

static enum status add_block(void *context, struct point corner, const struct block *block,
                             struct error *err)
{
    struct band *band = context;
    if (band->count > 0 && corner.y != band->top)
        TRY(write_band(band, err));
    struct placed_block *blocks = budget_reserve(band->budget, band->blocks, &band->block_capacity,
                                                 band->count + 1, sizeof *blocks, err);
    if (!blocks)
        return STATUS_LIMIT;
    band->blocks = blocks;
    band->top = corner.y;
    blocks[band->count].x = corner.x;
    blocks[band->count++].block = *block;
    return STATUS_OK;
}

enum status write_rows(const struct output *out, struct cells *cells, struct rect window,
                       row_writer *writer, void *context, struct budget *budget, struct error *err)
{
    struct band band = {.out = out, .writer = writer, .context = context, .budget = budget};
    enum status status = cells_visit(cells, window, add_block, &band, err);
    if (status == STATUS_OK && band.count > 0)
        status = write_band(&band, err);
    budget_free(band.blocks);
    budget_free(band.words);
    return status;
}

/* The caller frees *part, even after a failure. */
static enum status copy_view(struct cells **part, struct cells *cells,
                             const struct write_options *options, struct error *err)
{
    if (!cells_tree(cells))
        return blocks_copy(part, cells, options->view, (struct point){0, 0}, options->budget, err);
    TRY(cells_copy(part, cells, options->budget, err));
    return cells_crop(part, options->view, options->budget, err);
}

enum status write_cells_in_view(struct output *out, const struct pattern *pattern,
                                const struct write_options *options, cells_writer *writer,
                                struct error *err)
{
    if (rect_is_empty(options->view))
        return writer(out, pattern, pattern->cells, options, err);
    struct cells *part = NULL;
    enum status status = copy_view(&part, pattern->cells, options, err);
    if (status == STATUS_OK)
        status = writer(out, pattern, part, options, err);
    cells_free(part);
    return status;
}

void writing_warn(const struct write_options *options, const char *text)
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

bool is_life_on_plane(const struct pattern *pattern)
{
    return rule_is_life(pattern->rule) && !grid_has_edges(&pattern->grid);
}

void write_parity(struct output *out, char marker, const struct pattern *pattern)
{
    if (pattern->generation % 2 != 0 && rule_alternates(pattern->rule))
        output_printf(out, "%c" ODD_GENERATION_NOTE "\n", marker);
}

bool next_comment(const struct comments *comments, size_t *offset, char *kind, struct span *text)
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

enum status check_labelled_comments(const struct comments *comments, struct error *err)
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

void write_labelled_comment(struct output *out, char kind, struct span text)
{
    output_text(out, label_of(kind, text));
    output_bytes(out, text.at, span_length(text));
    output_text(out, "\n");
}
