/* Recognises a typed board, and reads its lines from the input. */
#include <string.h>

#include "format/board/layout.h"
#include "format/board/lines.h"
#include "format/limits.h"
#include "format/plaintext.h"
#include "format/rle.h"
#include "pattern/edit.h"

static const char *live_option(const struct format_parser *parser)
{
    const char *live = parser->options->live;
    const bool is_for_pictures = live && (!strcmp(live, "dark") || !strcmp(live, "light"));
    return is_for_pictures ? NULL : live;
}

static bool plaintext_is_comment(struct span line)
{
    return span_starts_with(line, "!");
}

bool plaintext_recognises(struct span line)
{
    return plaintext_is_comment(line) || span_has_only(line, ".Oo*X") ||
           span_has_only(line, ".#") || span_has_only(line, "01,;") ||
           kind_of_line(line) == LINE_COMMAND ||
           (span_has_only(line, "0123456789.O") && span_has_any(line, "O"));
}

/* A field or a character may be cut in two where the lookahead ends. */
static struct span without_cut_field(struct span text)
{
    const char *limit = text.end - 64;
    for (const char *at = text.end - 1; at > limit; at--)
        if (is_line_break(*at))
            return (struct span){text.at, at};
    for (const char *at = text.end - 1; at > limit; at--)
        if (*at != '\0' && strchr(" \t,;|", *at))
            return (struct span){text.at, at};
    while (text.end > limit && ((text.end[-1] & 0xC0) == 0x80 || is_digit(text.end[-1])))
        text.end--;
    text.end -= (uint8_t)text.end[-1] >= 0xC0;
    return text;
}

/* Peeks at the lines up to the end of the board. If `is_rle` is not NULL, it stops at any sign of
 * RLE instead, so as not to wait for bytes past the end of that. */
static enum status peek_excerpt(const struct format_parser *parser, struct excerpt *excerpt,
                                bool *is_rle, struct error *err)
{
    struct scanner *scanner = parser->scanner;
    size_t length = 0;
    for (bool seen_row = false, follows_runs = false; length < MAX_LOOKAHEAD; length++) {
        struct span line;
        TRY(scanner_peek_line(scanner, length, TO_EXCLAMATION, &line, err));
        if (is_rle && (rle_shows_in(line) || (follows_runs && plaintext_is_comment(line)))) {
            *is_rle = true;
            return STATUS_OK;
        }
        if (seen_row && !parser->is_only && plaintext_is_comment(line))
            break;
        TRY(scanner_peek_line(scanner, length, TO_LINE_END, &line, err));
        seen_row = seen_row || (!span_is_blank(line) && kind_of_line(line) == LINE_ROW);
        follows_runs = rle_resembles_runs(line) && span_has_any(line, "b$");
        length += span_length(line);
        if (length >= min_size(input_available(scanner->in), MAX_LOOKAHEAD))
            break;
    }
    const char *start = (const char *)scanner->in->next;
    *excerpt =
        (struct excerpt){{start, start + length}, scanner->location.line, length < MAX_LOOKAHEAD};
    if (!excerpt->is_whole)
        excerpt->text = without_cut_field(excerpt->text);
    return STATUS_OK;
}

/* The first line that is neither blank nor, as RLE has them, a comment. It may be empty. */
static struct span first_plain_line(struct span text)
{
    while (text.at < text.end) {
        const struct span line = take_line(&text);
        if (!span_is_blank(line) && !is_hash_line(line))
            return line;
    }
    return text;
}

enum status plaintext_detect(const struct format_parser *parser, bool *is_board, struct error *err)
{
    struct excerpt excerpt;
    bool is_rle = false;
    *is_board = false;
    TRY(peek_excerpt(parser, &excerpt, &is_rle, err));
    if (is_rle)
        return STATUS_OK;
    const struct span line = first_plain_line(excerpt.text);
    /* An RLE header may yet come below so many comments. */
    if (span_length(line) == 0 && !excerpt.is_whole)
        return STATUS_OK;
    struct layout layout;
    struct error fault;
    const bool fits =
        find_layout(excerpt, live_option(parser), &layout, is_board, &fault) == STATUS_OK;
    /* "3o" is an RLE that was cut short, though dblife has counts too. Any other line of cells and
     * punctuation is no prose, so a fault below it is best described as a board's. */
    if (rle_resembles_runs(line))
        *is_board = *is_board && !(fits && layout.has_counts);
    else if (!fits && span_length(line) > 0)
        *is_board |= span_has_only(line, "0123456789.-_Oo*Xx#@+eE,;|\"'[](){}");
    return STATUS_OK;
}

static enum status read_comment(struct format_parser *parser, struct span line,
                                struct location location, struct error *err)
{
    (void)span_take_word(&line, "!");
    if (line.at < line.end && !is_blank(*line.at) && span_take_word(&line, PLAINTEXT_RULE_KEY))
        return parser_set_rule(parser, line, location, err);
    if (parser_take_parity(parser, line))
        return STATUS_OK;
    return parser_add_comment(parser, 'C', line, err);
}

/* As in Life 1.05, #P gives the position of the rows below it, and #R the rule. */
static enum status read_hash_comment(struct format_parser *parser, struct board *board,
                                     struct span line, struct location location, struct error *err)
{
    span_skip_blanks(&line);
    struct span rest = line;
    if ((take_marker(&rest, 'R') || take_marker(&rest, 'r')) && !span_is_blank(rest) &&
        (is_known_rule(span_trimmed(rest)) || span_has_any(rest, "/")))
        return parser_set_rule(parser, rest, location, err);
    struct point corner;
    rest = line;
    const bool has_x = span_take_word(&rest, "#P") && span_take_integer(&rest, &corner.x);
    (void)span_take_word(&rest, ",");
    if (!has_x || !span_take_integer(&rest, &corner.y) || !span_is_blank(rest))
        return parser_add_hash_comment(parser, line, err);
    if (!rect_has(WHOLE_PLANE, corner) ||
        max64(corner.x, corner.y) >= MAX_COORDINATE - MAX_PLAINTEXT_SIDE)
        return fail_at(err, STATUS_LIMIT, location, "the position is too near coordinate 2^62");
    board->origin = (struct point){corner.x, corner.y - board->at.y};
    parser->pattern->positioned = true;
    return STATUS_OK;
}

static enum status read_line(struct format_parser *parser, struct board *board, bool in_heading,
                             struct error *err)
{
    const struct location location = parser->scanner->location;
    struct span line;
    TRY(scanner_take_line(parser->scanner, &line, err));
    const enum line_kind kind = kind_of_line(line);
    if (kind == LINE_COMMENT && board->row_count > 0 && board->inner_comment.line == 0) {
        board->inner_comment = location;
        board->rows_above_comment = board->row_count;
    }
    if (kind == LINE_COMMENT)
        return read_comment(parser, line, location, err);
    if (kind == LINE_HASH_COMMENT)
        return read_hash_comment(parser, board, line, location, err);
    if (in_heading || kind == LINE_FENCE)
        return STATUS_OK;
    if (kind == LINE_COMMAND)
        return board_end_row(board, err);
    const int64_t cells_before = board->cell_count;
    const uint64_t new_cells_before = board->new_cells;
    TRY(board_split_line(board, line, location.line, err));
    if (board->cell_count > cells_before || board->new_cells > new_cells_before)
        scanner_note_progress(parser->scanner);
    return STATUS_OK;
}

enum next_line { NO_LINE, COMMENT_LINE, OTHER_LINE };

static enum status peek_next_line(struct scanner *scanner, enum next_line *next, struct error *err)
{
    int byte;
    TRY(scanner_peek(scanner, &byte, err));
    *next = byte == END_OF_INPUT ? NO_LINE : byte == '!' ? COMMENT_LINE : OTHER_LINE;
    if (is_blank(byte)) {
        struct span line;
        TRY(scanner_peek_line(scanner, 0, TO_EXCLAMATION, &line, err));
        *next = plaintext_is_comment(line) ? COMMENT_LINE : OTHER_LINE;
    }
    return STATUS_OK;
}

static enum status finish_line(struct scanner *scanner, struct error *err)
{
    int byte;
    TRY(scanner_peek(scanner, &byte, err));
    return is_line_break(byte) ? scanner_skip_break(scanner, err) : STATUS_OK;
}

/* Reads to the end of the board or, if `only_comments`, to the first line without a '!'. */
static enum status read_lines(struct format_parser *parser, struct board *board, bool only_comments,
                              struct error *err)
{
    for (uint64_t index = 0;; index++) {
        enum next_line next;
        TRY(peek_next_line(parser->scanner, &next, err));
        if (next == NO_LINE || (next == OTHER_LINE && only_comments) ||
            (next == COMMENT_LINE && board->row_count > 0 && !parser->is_only))
            return STATUS_OK;
        TRY(read_line(parser, board, index < board->layout.heading_lines, err));
        TRY(finish_line(parser->scanner, err));
    }
}

static enum status place_cells(struct format_parser *parser, const struct board *board,
                               struct error *err)
{
    struct pattern *pattern = parser->pattern;
    const struct layout *layout = &board->layout;
    pattern->positioned |= layout->field_kind == FIELD_COORDINATE;
    if (layout->field_kind == FIELD_COORDINATE)
        return STATUS_OK;
    /* Empty fields that are dead cells belong to the board. Other gaps around it are a margin. */
    const bool has_margin = board->symbols.has_dead || layout->splitting == BY_CHARACTER;
    const struct point margin = {has_margin && board->uneven_gap.line == 0 ? board->indentation : 0,
                                 has_margin && layout->has_title ? board->first_row : 0};
    const struct size outer = has_margin ? board->size : board->padded_size;
    const struct size size = {outer.width - margin.x, outer.height - margin.y};
    if (!pattern->positioned)
        pattern->canvas = grid_has_edges(&pattern->grid) ? rect_centred(size)
                                                         : rect_at((struct point){0, 0}, size);
    const struct point offset = {pattern->canvas.left - margin.x, pattern->canvas.top - margin.y};
    return cells_move(&pattern->cells, offset, parser->options->budget, err);
}

static enum status read_board(struct format_parser *parser, struct board *board, struct error *err)
{
    struct comments *comments = &parser->pattern->comments;
    const bool follows_pattern = parser->scanner->location.line > 1 && !parser->is_only;
    /* These comments may be longer than the excerpt. */
    TRY(read_lines(parser, board, true, err));
    parser->in_body = true;
    /* A bare '!' in a stream only marks where the pattern starts. */
    if (follows_pattern && comments->length == sizeof "C")
        comments->length = 0;
    struct excerpt excerpt;
    bool is_board;
    TRY(peek_excerpt(parser, &excerpt, NULL, err));
    TRY(find_layout(excerpt, live_option(parser), &board->layout, &is_board, err));
    TRY(read_lines(parser, board, false, err));
    /* A lone '!' is also the RLE of no cells. */
    if (board->row_count == 0 && comments->length > sizeof "C")
        return fail_at(err, STATUS_BAD_INPUT, parser->scanner->location,
                       "there is no pattern, only comments");
    TRY(board_check(board, true, err));
    if (!board_matches_size(board, true))
        return fail_at(err, STATUS_BAD_INPUT, parser->scanner->location,
                       "the rows do not match the size above them");
    if (board->inner_comment.line != 0 && board->row_count > board->rows_above_comment)
        parser_warn(parser, board->inner_comment,
                    "the rows below are read as part of the pattern above; --each would start "
                    "another here");
    if (board->symbols.live_option && board->symbols.count > 1 && !board->symbols.has_live)
        parser_warn(parser, (struct location){0, 0},
                    "--live names none of this board's symbols; commas separate words and numbers");
    TRY(run_buffer_finish(board->runs, err));
    return place_cells(parser, board, err);
}

enum status plaintext_read(struct format_parser *parser, struct error *err)
{
    struct run_buffer runs = {.budget = parser->options->budget};
    struct board board = {.symbols.live_option = live_option(parser), .runs = &runs};
    TRY(parser_start_blocks(parser, &runs.blocks, err));
    const enum status status = read_board(parser, &board, err);
    run_buffer_release(&runs);
    return status;
}

enum status plaintext_skip_rest(struct scanner *scanner, bool in_body, struct error *err)
{
    for (;;) {
        enum next_line next;
        struct span line;
        TRY(finish_line(scanner, err));
        TRY(peek_next_line(scanner, &next, err));
        if (next == NO_LINE || (next == COMMENT_LINE && in_body))
            return STATUS_OK;
        in_body = next == OTHER_LINE;
        TRY(scanner_take_line(scanner, &line, err));
    }
}

enum status plaintext_has_more(struct scanner *scanner, bool *more, struct error *err)
{
    struct span line;
    TRY(scanner_peek_past(scanner, plaintext_is_comment, &line, err));
    *more = span_length(line) > 0 || input_available(scanner->in) >= MAX_LOOKAHEAD;
    return STATUS_OK;
}
