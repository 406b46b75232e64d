#include <ctype.h>

#include "format/life1.h"

struct life1_parser {
    struct format_parser *parser;
    struct blocks *blocks;
    struct point row_start; /* where the next row of '.' and '*' goes */
    uint64_t last_line;     /* the number of the last line that was not blank */
    bool has_rows, blanks_are_dead;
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

/* Like take_marker, but anything except a letter may follow, so that "#P-1 0" is read as a position
 * and not as a comment. */
static bool take_setting(struct span *line, char letter)
{
    const size_t length = span_length(*line);
    if (length < 2 || line->at[1] != letter || (length > 2 && isalpha((uint8_t)line->at[2])))
        return false;
    line->at += 2;
    return true;
}

static enum status read_hash_line(struct life1_parser *life1, struct span line,
                                  struct location location, struct error *err)
{
    struct span rest = line;
    if (take_setting(&rest, 'R'))
        return parser_set_rule(life1->parser, rest, location, err);
    if (take_setting(&rest, 'P')) {
        life1->row_start = (struct point){0, 0};
        return span_is_blank(rest) ? STATUS_OK
                                   : parse_point(rest, location, &life1->row_start, err);
    }
    if (parser_take_parity(life1->parser, (struct span){line.at + 1, line.end}))
        return STATUS_OK;
    /* A bare #N says that the rule is the normal one, which is the default. */
    if (take_marker(&rest, 'N') && span_is_blank(rest))
        return STATUS_OK;
    return parser_add_hash_comment(life1->parser, line, err);
}

static enum status add_cell(struct life1_parser *life1, struct point cell, struct location location,
                            struct error *err)
{
    if (!rect_has(WHOLE_PLANE, cell))
        return fail_at(err, STATUS_LIMIT, location, "this cell passes coordinate 2^62");
    const struct point corner = block_corner(cell);
    struct block *block;
    TRY(blocks_find_or_add(life1->blocks, corner, &block, err));
    uint64_t *row = &block->rows[cell.y - corner.y];
    const uint64_t bit = UINT64_C(1) << (cell.x - corner.x);
    /* Only a new cell is progress, or an input that repeats one could be read for ever. */
    if (!(*row & bit))
        scanner_note_progress(life1->parser->scanner);
    *row |= bit;
    return STATUS_OK;
}

static enum status read_row(struct life1_parser *life1, struct span row, struct location location,
                            struct error *err)
{
    char name[BYTE_NAME_SIZE];
    struct point cell = life1->row_start;
    if (life1->blanks_are_dead)
        cell.x += (int64_t)location.column - 1;
    for (; row.at < row.end; row.at++, cell.x++) {
        if (*row.at == '*' || *row.at == 'O' || *row.at == 'o')
            TRY(add_cell(life1, cell, location, err));
        else if (*row.at != '.' && !(life1->blanks_are_dead && is_blank(*row.at)))
            return fail_at(err, STATUS_BAD_INPUT, location,
                           "unexpected %s; a line is a position, or a row of '.' and '*'",
                           byte_name(*row.at, name));
        location.column++;
    }
    life1->row_start.y++;
    return STATUS_OK;
}

/* Blanks are dead cells if no row has a dot, and they are more than an even indentation. This peeks
 * at the rows from the first, whose indentation has been consumed. */
static enum status detect_dead_blanks(struct life1_parser *life1, struct error *err)
{
    struct scanner *scanner = life1->parser->scanner;
    bool is_uneven = false;
    for (size_t offset = 0; offset < min_size(input_available(scanner->in), MAX_LOOKAHEAD);) {
        struct span line;
        TRY(scanner_peek_line(scanner, offset, TO_LINE_END, &line, err));
        const struct span row = span_trimmed(line);
        if (span_starts_with(row, LIFE1_SIGNATURE))
            break;
        if (span_length(row) > 0 && span_has_only(row, ".*Oo")) {
            if (span_has_any(row, "."))
                return STATUS_OK;
            is_uneven |=
                span_has_any(row, " \t") ||
                (offset > 0 && (uint64_t)(row.at - line.at) != scanner->location.column - 1);
        }
        offset += span_length(line) + 1;
        TRY(input_fill(scanner->in, min_size(offset + 1, MAX_LOOKAHEAD), err));
    }
    life1->blanks_are_dead = is_uneven;
    return STATUS_OK;
}

static enum status read_line(struct life1_parser *life1, struct error *err)
{
    const struct location location = life1->parser->scanner->location;
    const int first = *life1->parser->scanner->in->next;
    const bool is_row = first != '#' && !is_digit(first) && first != '-' && first != '+';
    if (is_row && !life1->has_rows)
        TRY(detect_dead_blanks(life1, err));
    life1->has_rows |= is_row;
    if (is_row && life1->blanks_are_dead && life1->last_line != 0)
        life1->row_start.y += (int64_t)(location.line - life1->last_line - 1);
    life1->last_line = location.line;
    struct span line;
    TRY(scanner_take_line(life1->parser->scanner, &line, err));
    if (first == '#')
        return read_hash_line(life1, line, location, err);
    if (is_row)
        return read_row(life1, span_trimmed(line), location, err);
    struct point cell;
    TRY(parse_point(line, location, &cell, err));
    return add_cell(life1, cell, location, err);
}

enum status life1_read(struct format_parser *parser, struct error *err)
{
    struct life1_parser life1 = {.parser = parser};
    TRY(parser_start_blocks(parser, &life1.blocks, err));
    parser->pattern->positioned = true;
    for (;;) {
        struct span line;
        TRY(parser_next_line(parser, LIFE1_SIGNATURE, &line, err));
        if (span_length(line) == 0)
            return STATUS_OK;
        TRY(read_line(&life1, err));
    }
}
