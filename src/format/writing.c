#include "format/writing.h"

#include <string.h>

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
