#include "pattern/font.h"

#include <string.h>

#include "base/text.h"
#include "pattern/blocks.h"

static bool has_glyph(char byte)
{
    return byte >= ' ' && byte <= '~';
}

static size_t character_length(const char *text)
{
    return max_size(1, text_printable_length(text));
}

struct glyph font_take_glyph(const char **text)
{
    const char *first = *text;
    *text += character_length(first);
    if (strncmp(first, FIGURE_SPACE, strlen(FIGURE_SPACE)) == 0)
        return (struct glyph){.width = font_glyphs['0' - ' '].width};
    return font_glyphs[(has_glyph(*first) ? *first : '~' + 1) - ' '];
}

enum status font_check(const char *text, struct error *err)
{
    for (; *text; text++)
        if (!has_glyph(*text) && text[text[0] == '\r'] != '\n' && strcmp(text, "\r") != 0)
            return fail(err, STATUS_USAGE, "the font has no '%.*s', only printable ASCII",
                        (int)character_length(text), text);
    return STATUS_OK;
}

static enum status add_glyph(struct blocks *blocks, const struct glyph *glyph, struct point corner,
                             struct error *err)
{
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        for (int x = 0; x < glyph->width; x++)
            if (glyph->rows[y][x] == '#')
                TRY(blocks_add_run(blocks, (struct point){corner.x + x, corner.y + y}, 1, err));
    return STATUS_OK;
}

enum status font_make_cells(struct cells **out, const char *text, struct budget *budget,
                            struct error *err)
{
    struct blocks *blocks;
    const enum status status = blocks_new(&blocks, budget, err);
    *out = blocks_cells(blocks);
    TRY(status);
    for (struct point pen = {0, 0}; *text;) {
        if (*text == '\r' || *text == '\n') {
            pen = (struct point){0, pen.y + (*text++ == '\n' ? LINE_HEIGHT : 0)};
            continue;
        }
        const struct glyph glyph = font_take_glyph(&text);
        TRY(add_glyph(blocks, &glyph, pen, err));
        pen.x += glyph.width + GLYPH_GAP;
    }
    return STATUS_OK;
}
