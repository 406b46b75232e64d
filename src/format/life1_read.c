#include <ctype.h>

#include "format/life1.h"

struct listing {
    struct reading *reading;
    struct blocks *blocks;
    struct point row_start; /* of the next row of a block */
};

static enum status parse_point(struct span text, struct location location, struct point *point,
                               struct error *err)
{
    const bool has_x = span_take_integer(&text, &point->x);
    (void)span_take_word(&text, ",");
    if (!has_x || !span_take_integer(&text, &point->y) || !span_is_blank(text))
        return fail_at(err, STATUS_BAD_INPUT, location, "a position is two whole numbers, x and y");
    if (!rect_has(WHOLE_PLANE, *point))
        return fail_at(err, STATUS_LIMIT, location, "the position passes coordinate 2^62");
    return STATUS_OK;
}

/* Unless a word goes on, the line is no comment: "#P-1 0" must not pass unheeded. */
static bool take_setting(struct span *line, char letter)
{
    const size_t length = span_length(*line);
    if (length < 2 || line->at[1] != letter || (length > 2 && isalpha((uint8_t)line->at[2])))
        return false;
    line->at += 2;
    return true;
}

static enum status read_hash_line(struct listing *listing, struct span line,
                                  struct location location, struct error *err)
{
    struct span rest = line;
    if (take_setting(&rest, 'R'))
        return reading_set_rule(listing->reading, rest, location, err);
    if (take_setting(&rest, 'P')) {
        listing->row_start = (struct point){0, 0};
        return span_is_blank(rest) ? STATUS_OK
                                   : parse_point(rest, location, &listing->row_start, err);
    }
    if (reading_take_parity(listing->reading, (struct span){line.at + 1, line.end}))
        return STATUS_OK;
    /* A bare #N says that the rule is the normal one, which is the default. */
    if (take_marker(&rest, 'N') && span_is_blank(rest))
        return STATUS_OK;
    return reading_add_hash_comment(listing->reading, line, err);
}

static enum status add_cell(struct listing *listing, struct point cell, struct location location,
                            struct error *err)
{
    if (!rect_has(WHOLE_PLANE, cell))
        return fail_at(err, STATUS_LIMIT, location, "this cell passes coordinate 2^62");
    const struct point corner = block_corner(cell);
    struct block *block;
    TRY(blocks_touch(listing->blocks, corner, &block, err));
    uint64_t *row = &block->rows[cell.y - corner.y];
    const uint64_t bit = UINT64_C(1) << (cell.x - corner.x);
    /* A cell named again is filler, or input could go on for ever. */
    if (!(*row & bit))
        scanner_note_progress(listing->reading->scanner);
    *row |= bit;
    return STATUS_OK;
}

static enum status read_row(struct listing *listing, struct span row, struct location location,
                            struct error *err)
{
    char name[BYTE_NAME_SIZE];
    for (struct point cell = listing->row_start; row.at < row.end; row.at++, cell.x++) {
        if (*row.at == '*' || *row.at == 'O' || *row.at == 'o')
            TRY(add_cell(listing, cell, location, err));
        else if (*row.at != '.')
            return fail_at(err, STATUS_BAD_INPUT, location,
                           "unexpected %s; a line is a position, or a row of '.' and '*'",
                           byte_name(*row.at, name));
        location.column++;
    }
    listing->row_start.y++;
    return STATUS_OK;
}

static enum status read_line(struct listing *listing, struct error *err)
{
    const struct location location = listing->reading->scanner->location;
    struct span line;
    TRY(scanner_take_line(listing->reading->scanner, &line, err));
    if (*line.at == '#')
        return read_hash_line(listing, line, location, err);
    if (!is_digit(*line.at) && *line.at != '-' && *line.at != '+')
        return read_row(listing, span_trimmed(line), location, err);
    struct point cell;
    TRY(parse_point(line, location, &cell, err));
    return add_cell(listing, cell, location, err);
}

/* Up to the end of the input, or the start of the next pattern. */
enum status life1_read(struct reading *reading, struct error *err)
{
    struct listing listing = {.reading = reading};
    TRY(reading_start_blocks(reading, &listing.blocks, err));
    reading->pattern->positioned = true;
    for (bool started = false;;) {
        int byte;
        struct span line;
        TRY(scanner_skip_space(reading->scanner, &byte, err));
        TRY(scanner_look(reading->scanner, 0, TO_LINE_END, &line, err));
        const bool is_signature = byte == '#' && span_starts_with(line, LIFE1_SIGNATURE);
        if (byte == END_OF_INPUT || (is_signature && started))
            return STATUS_OK;
        started |= is_signature;
        TRY(is_signature ? scanner_take_line(reading->scanner, &line, err)
                         : read_line(&listing, err));
    }
}
