/* Splits the lines of a board into rows and fields, as its layout says. */
#include <ctype.h>

#include "format/board/board.h"

static bool is_opening(char byte)
{
    return byte == '[' || byte == '(' || byte == '{';
}

static bool is_closing(char byte)
{
    return byte == ']' || byte == ')' || byte == '}';
}

static bool is_quote(char byte)
{
    return byte == '"' || byte == '\'';
}

static struct span unquoted(struct span field)
{
    if (span_length(field) >= 2 && is_quote(*field.at) && field.end[-1] == *field.at)
        return (struct span){field.at + 1, field.end - 1};
    return field;
}

struct span take_field(struct span *line, char separator)
{
    const bool by_blanks = separator == ' ';
    while (line->at < line->end && is_blank(*line->at) && (by_blanks || *line->at != separator))
        line->at++;
    struct span field = {line->at, line->at};
    while (field.end < line->end && *field.end != separator && !(by_blanks && *field.end == '\t'))
        field.end++;
    line->at = field.end + (field.end < line->end);
    return span_length(field) > 1 ? unquoted(span_trimmed(field)) : field;
}

static enum status split_cells(struct board *board, struct span line, struct error *err)
{
    const char separator = board->layout.separator;
    if (separator == ' ')
        line = span_trimmed(line);
    const bool ends_in_gap = line.at < line.end && line.end[-1] == separator;
    while (line.at < line.end)
        TRY(board_add_field(board, take_field(&line, separator), err));
    board->gaps += ends_in_gap;
    return board_end_row(board, err);
}

/* The line is one row, which a spreadsheet or a frame has put among empty fields. */
static enum status split_lone_field(struct board *board, struct span line, struct error *err)
{
    struct span row = {line.at, line.at};
    while (line.at < line.end) {
        const struct span field = take_field(&line, board->layout.separator);
        if (span_length(field) > 0 && span_length(row) > 0)
            return fail_at(err, STATUS_BAD_INPUT, board_location(board, row.at),
                           "this looks like a table, but a field holds several cells");
        if (span_length(field) > 0)
            row = field;
    }
    return board_add_field(board, row, err);
}

bool take_array_name(struct span *line)
{
    struct span rest = span_trimmed(*line);
    if (rest.at < rest.end && is_opening(*rest.at))
        return true;
    while (rest.at < rest.end && (isalnum((uint8_t)*rest.at) || is_blank(*rest.at) ||
                                  *rest.at == '_' || *rest.at == '.' || *rest.at == '='))
        rest.at++;
    struct span name = span_trimmed((struct span){line->at, rest.at});
    const bool is_assigned = name.at < name.end && name.end[-1] == '=';
    if (!span_starts_with(rest, "([") &&
        !(is_assigned && rest.at < rest.end && is_opening(*rest.at)))
        return false;
    line->at = rest.at;
    return true;
}

static struct span take_element(struct span *line)
{
    const char *start = line->at++;
    if (is_quote(*start)) {
        (void)span_take_until(line, (const char[]){*start, '\0'});
        line->at += line->at < line->end;
    } else {
        (void)span_take_until(line, " \t,;[](){}");
    }
    return unquoted((struct span){start, line->at});
}

static enum status end_array_row(struct board *board, struct error *err)
{
    return board->at.x + board->gaps > 0 ? board_end_row(board, err) : STATUS_OK;
}

static enum status close_bracket(struct board *board, const char *at, struct error *err)
{
    if (board->depth == 0)
        return fail_at(err, STATUS_BAD_INPUT, board_location(board, at),
                       "this bracket of the array was never opened");
    const int64_t depth = board->depth--;
    board->array_has_ended |= depth < board->field_depth;
    const bool ends_inner_row =
        depth == board->field_depth && depth > 1 && board->layout.field_kind == FIELD_CELL;
    return ends_inner_row ? board_end_row(board, err) : end_array_row(board, err);
}

static enum status add_element(struct board *board, struct span element, struct error *err)
{
    /* NumPy prints the type after the rows. */
    if (board->array_has_ended && span_starts_with(element, "dtype="))
        return STATUS_OK;
    if (board->field_depth == 0)
        board->field_depth = board->depth;
    if (board->depth == 0 || board->depth != board->field_depth || board->array_has_ended)
        return fail_at(err, STATUS_BAD_INPUT, board_location(board, element.at),
                       "this looks like an array, but it is not one list of rows or of pairs");
    return board_add_field(board, element, err);
}

/* Where rows have brackets of their own they may run over several lines. In a single pair of
 * brackets, a line break or a semicolon ends a row. */
static enum status split_array(struct board *board, struct span line, struct error *err)
{
    if (board->depth == 0 && board->field_depth == 0)
        (void)take_array_name(&line);
    while (line.at < line.end) {
        const char byte = *line.at;
        if (is_opening(byte)) {
            board->depth++;
            board->in_parentheses = byte == '(';
        } else if (is_closing(byte)) {
            TRY(close_bracket(board, line.at, err));
        } else if (byte == ';' && board->depth == 1 && !board->in_parentheses) {
            TRY(end_array_row(board, err));
        } else if (!is_blank(byte) && byte != ',' && byte != ';') {
            TRY(add_element(board, take_element(&line), err));
            continue;
        }
        line.at++;
    }
    return board->depth == 1 ? end_array_row(board, err) : STATUS_OK;
}

static bool is_empty_line(struct span line, char separator)
{
    return span_is_blank(line) && !(separator == '\t' && span_has_any(line, "\t"));
}

enum status board_split_line(struct board *board, struct span line, uint64_t number,
                             struct error *err)
{
    const struct layout *layout = &board->layout;
    board->line_start = line.at;
    board->line_number = number;
    if (layout->splitting == BY_BRACKETS)
        return split_array(board, line, err);
    if (layout->splitting == BY_CHARACTER) {
        TRY(board_add_characters(board, line, err));
        return board_end_row(board, err);
    }
    const bool is_row = !is_empty_line(line, layout->separator);
    board->has_adjacent_rows |= is_row && board->follows_row;
    board->follows_row = is_row;
    if (!is_row)
        return layout->skips_empty_lines ? STATUS_OK : board_end_row(board, err);
    return layout->field_kind == FIELD_ROW ? split_lone_field(board, line, err)
                                           : split_cells(board, line, err);
}
