/* A layout must account for every character of the board. Each candidate is tried by reading the
 * excerpt in it without storing cells, and the first that succeeds is taken. There are two nested
 * choices: which lines on top are a heading (as few titles as possible, but any size that matches),
 * and how the lines below split into fields. */
#include "format/board/layout.h"

#include <string.h>

#include "format/board/lines.h"

enum { MAX_TITLES = 3 };

#define SEPARATORS ",;\t| "

struct search {
    const char *live_option;
    bool is_whole;
    uint64_t first_line;
    struct board board; /* as the last trial left it */
    /* The failure to report if no layout fits (see find_layout). */
    enum status status;
    struct error error;
    bool is_board;
};

/* The text below a heading, and what the heading has said about the layout. */
struct body {
    struct span text;
    struct layout layout;
    bool has_axis_names;
};

static enum status read_body(struct search *search, struct span text, const struct layout *layout,
                             struct error *err)
{
    struct board *board = &search->board;
    *board = (struct board){.layout = *layout, .symbols.live_option = search->live_option};
    for (uint64_t number = search->first_line + layout->heading_lines; text.at < text.end;
         number++) {
        const struct span line = take_line(&text);
        const enum line_kind kind = kind_of_line(line);
        if (kind == LINE_ROW)
            TRY(board_split_line(board, line, number, err));
        else if (kind == LINE_COMMAND)
            TRY(board_end_row(board, err));
    }
    return STATUS_OK;
}

/* Two settings depend on what a first reading finds: blanks are cells only if no symbol is dead,
 * and empty lines are rows unless one follows every row. */
static enum status try_layout(struct search *search, struct span text, struct layout layout,
                              struct error *err)
{
    const struct board *board = &search->board;
    TRY(read_body(search, text, &layout, err));
    const bool is_grid_of_fields =
        layout.splitting == BY_SEPARATOR && layout.field_kind == FIELD_CELL;
    const bool has_gaps = board->indentation > 0 || board->uneven_gap.line != 0;
    layout.skips_empty_lines =
        is_grid_of_fields && board->row_count > 1 && !board->has_adjacent_rows;
    layout.skips_blanks = board->symbols.has_dead;
    if (layout.skips_empty_lines || (layout.skips_blanks && has_gaps))
        TRY(read_body(search, text, &layout, err));
    search->board.layout = layout;
    return board_check(board, search->is_whole, err);
}

static bool is_rectangle(const struct search *search)
{
    return !search->board.is_ragged && !(search->is_whole && search->board.last_row_differs);
}

/* Unusual symbols make a board only with dead cells, and with several rows and columns. Otherwise
 * "I." and "500" would be patterns. */
static bool has_convincing_symbols(const struct search *search)
{
    const struct board *board = &search->board;
    const bool has_rows = board->row_count > 1 || !search->is_whole;
    for (size_t i = 0; i < board->symbols.count && !search->live_option; i++) {
        const struct symbol *symbol = &board->symbols.list[i];
        const bool has_dead_cells = board->symbols.has_dead || board->uneven_gap.line != 0;
        if (symbol->convention == NO_CONVENTION &&
            !(has_rows && has_dead_cells && board->size.width > 1 &&
              (!symbol->is_number || is_rectangle(search))))
            return false;
    }
    return board->symbols.has_live || has_rows || board->symbols.count == 0 ||
           strchr(".0", *board->symbols.list[0].text);
}

/* Whether a reading that accounts for the text is also the one that its writer must have meant. */
static bool is_meant(const struct search *search, const struct body *body)
{
    const struct board *board = &search->board;
    const struct layout *layout = &board->layout;
    if (layout->field_kind == FIELD_COORDINATE)
        return body->has_axis_names ? board->row_count > 0 : board->has_coordinate_above_1;
    if (!has_convincing_symbols(search))
        return false;
    if (layout->has_counts)
        return board->symbols.has_live;
    if (layout->splitting == BY_CHARACTER)
        return true;
    if (layout->splitting == BY_BRACKETS || layout->field_kind == FIELD_ROW)
        return board->row_count > 0;
    /* Blanks between live characters other than digits are dead cells. */
    const struct symbol *first = &board->symbols.list[0];
    if (layout->separator == ' ' && !board->symbols.has_dead && !first->is_number &&
        !first->is_word)
        return false;
    return board->row_count > 0 && board->padded_size.width > 1 &&
           (board->size.width - board->indentation > 1 || layout->separator != '\t' ||
            board->indentation == 0);
}

static bool is_later(struct location a, struct location b)
{
    return a.line != b.line ? a.line > b.line : a.column > b.column;
}

static void note_failure(struct search *search, enum status status, const struct error *err,
                         bool is_board)
{
    /* A digit among dots and letters is more likely a bad count than a third symbol. */
    const bool is_further = search->board.layout.has_counts
                                ? !is_later(search->error.location, err->location)
                                : is_later(err->location, search->error.location);
    if (search->is_board || (!is_board && !is_further))
        return;
    search->status = status;
    search->error = *err;
    search->is_board = is_board;
}

static bool fits(struct search *search, const struct body *body, struct layout layout)
{
    const struct board *board = &search->board;
    struct error err;
    const enum status status = try_layout(search, body->text, layout, &err);
    if (status == STATUS_OK)
        return is_meant(search, body);
    const bool is_grid = board->row_count > 1 && board->size.width > 1 && is_rectangle(search);
    const bool is_ambiguous = is_grid && symbols_are_ambiguous(&board->symbols);
    /* A layout that fails on its first pair, or on two odd characters, tells nothing. */
    const bool is_far_off = layout.field_kind == FIELD_COORDINATE
                                ? board->row_count == 0 && status == STATUS_BAD_INPUT
                                : symbols_are_ambiguous(&board->symbols) &&
                                      board->symbols.list[0].convention == NO_CONVENTION;
    const bool is_table = is_grid && layout.splitting == BY_SEPARATOR && layout.separator != ' ' &&
                          board->size.width > 2 && board->symbols.has_dead && !layout.has_title;
    const bool is_list = layout.field_kind == FIELD_COORDINATE && body->has_axis_names;
    const bool is_board = is_ambiguous || is_table || is_list;
    if (is_board || !(layout.has_title || is_far_off))
        note_failure(search, status, &err, is_board || status == STATUS_LIMIT);
    return false;
}

static bool fits_fields(struct search *search, const struct body *body, enum field_kind kind)
{
    struct layout layout = body->layout;
    layout.field_kind = kind;
    struct span text = body->text, first_line = take_line(&text);
    if (take_array_name(&first_line)) {
        layout.splitting = BY_BRACKETS;
        return fits(search, body, layout);
    }
    layout.splitting = BY_SEPARATOR;
    const char declared[] = {body->layout.separator, '\0'};
    for (const char *at = *declared ? declared : SEPARATORS; *at; at++) {
        /* A column of quoted rows has no separator, and is read as if it had commas. */
        const bool is_quoted =
            kind == FIELD_ROW && *at == ',' && span_starts_with(first_line, "\"");
        layout.separator = *at;
        if ((is_quoted || memchr(body->text.at, *at, span_length(body->text))) &&
            !(kind == FIELD_ROW && is_blank(*at)) && fits(search, body, layout))
            return true;
    }
    return false;
}

static bool fits_characters(struct search *search, const struct body *body)
{
    struct layout layout = body->layout;
    if (fits(search, body, layout)) {
        /* Counts may yet come below the excerpt, unless digits are cells. */
        bool has_digits = false;
        for (size_t i = 0; i < search->board.symbols.count; i++)
            has_digits |= search->board.symbols.list[i].is_number;
        search->board.layout.has_counts =
            !has_digits && symbols_contain(&search->board.symbols, span_of("O"));
        return true;
    }
    layout.has_counts = true;
    return span_has_any(body->text, "Oo*X") && fits(search, body, layout);
}

static bool fits_any_splitting(struct search *search, const struct body *body)
{
    const bool numbers_are_cells =
        search->live_option && span_has_any(span_of(search->live_option), "0123456789");
    return (!numbers_are_cells && fits_fields(search, body, FIELD_COORDINATE)) ||
           fits_fields(search, body, FIELD_CELL) || fits_characters(search, body) ||
           fits_fields(search, body, FIELD_ROW);
}

static struct span take_heading_line(struct body *body)
{
    body->layout.heading_lines++;
    return take_line(&body->text);
}

/* Takes comments, Excel's "sep=" line, and the empty lines after them. A line of hashes above a
 * comment is a banner, and so is the same line below it. */
static void take_comments(struct body *body)
{
    struct span banner = {body->text.at, body->text.at};
    for (struct body next = *body; next.text.at < next.text.end;) {
        struct span line = take_heading_line(&next);
        const enum line_kind kind = kind_of_line(line);
        const bool is_adjacent = next.layout.heading_lines == body->layout.heading_lines + 1;
        if (kind == LINE_ROW && span_has_any(line, "#") && span_has_only(line, "#")) {
            if (is_adjacent && span_length(line) == span_length(banner))
                *body = next;
            else if (is_adjacent && span_length(banner) == 0)
                banner = line;
        } else if (span_take_word(&line, "sep=") && span_length(line) > 0) {
            next.layout.separator = *line.at;
            *body = next;
        } else if ((kind != LINE_ROW && kind != LINE_COMMAND) ||
                   (span_length(line) == 0 && is_adjacent && body->layout.heading_lines > 0)) {
            *body = next;
        } else {
            return;
        }
    }
}

/* Takes a line of one or two positive numbers, such as "3", "3 4" or "3x4". */
static bool take_size_line(struct body *body)
{
    struct span line = take_heading_line(body);
    struct layout *layout = &body->layout;
    const int count_before = layout->size_count;
    for (line.at += span_count_leading(line, "\""); line.at < line.end;) {
        if (layout->size_count == 2 || *line.at < '1' || *line.at > '9' ||
            !span_take_integer(&line, &layout->sizes[layout->size_count++]))
            return false;
        line.at += span_count_leading(line, "\",;");
        if (span_length(line) > 1 && *line.at == 'x')
            line.at += 1 + span_count_leading((struct span){line.at + 1, line.end}, "");
    }
    take_comments(body);
    return layout->size_count > count_before;
}

/* "10" or "1 1" above rows of the same width is just another row. */
static bool is_row_of(const struct board *board, struct span line)
{
    int64_t width = 0;
    for (const char *at = line.at; at < line.end; at++)
        width += is_digit(*at);
    return board->layout.field_kind != FIELD_COORDINATE && span_has_only(line, "01,;\"") &&
           width == board->size.width && symbols_contain(&board->symbols, span_of("1"));
}

static bool fits_below_size(struct search *search, struct body body)
{
    struct span text = body.text;
    const struct span first_line = take_line(&text);
    const struct location location = {search->first_line + body.layout.heading_lines, 1};
    /* Two lines are tried before one, or the second "10" would be a row. */
    struct body below[2];
    size_t count = 0;
    while (count < COUNT_OF(below) && take_size_line(&body))
        below[count++] = body;
    while (count > 0) {
        const struct board *board = &search->board;
        body = below[--count];
        if (!fits_any_splitting(search, &body) || board->row_count == 0 ||
            is_row_of(board, first_line))
            continue;
        if (board_matches_size(board, search->is_whole))
            return true;
        struct error err;
        error_describe(&err, location,
                       "this looks like a size, but the rows below do not match it");
        if (board->layout.field_kind != FIELD_COORDINATE || body.layout.size_count == 1)
            note_failure(search, STATUS_BAD_INPUT, &err, true);
    }
    return false;
}

/* Notes a header such as "x,y" or "row,column". */
static void note_axis_names(struct body *body, struct span line)
{
    static const char punctuation[] = SEPARATORS "\"()#";
    struct span names[2];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        line.at += span_count_leading(line, punctuation);
        names[i] = span_take_until(&line, punctuation);
    }
    const bool has_x_first = span_equals(names[0], "x") && span_equals(names[1], "y");
    const bool has_y_first = (span_equals(names[0], "y") && span_equals(names[1], "x")) ||
                             (span_equals(names[0], "row") && span_starts_with(names[1], "col"));
    if (has_x_first || has_y_first) {
        body->has_axis_names = true;
        body->layout.has_y_first = has_y_first;
    }
}

/* A title has no cell as a field. Among characters, where it may share a few with the board, fewer
 * than half may be cells. Anything else is a row with a fault, and must not vanish. */
static bool is_title_of(const struct board *board, struct span line)
{
    const struct layout *layout = &board->layout;
    if (layout->splitting == BY_SEPARATOR && layout->field_kind != FIELD_ROW) {
        while (line.at < line.end) {
            const struct span field = take_field(&line, layout->separator);
            int64_t number;
            if (parse_whole_number(field, &number) || symbols_contain(&board->symbols, field))
                return false;
        }
        return true;
    }
    int64_t balance = 0;
    for (span_skip_blanks(&line); line.at < line.end; span_skip_blanks(&line)) {
        const struct span character = take_character(&line);
        if (span_has_any(character, "[{") || (balance == 0 && span_has_any(character, "(")))
            return false;
        balance += is_digit(*character.at) || symbols_contain(&board->symbols, character) ? 1 : -1;
    }
    return balance < 0;
}

static bool are_titles(const struct search *search, const struct body *body,
                       const struct span *titles, size_t count)
{
    const struct board *board = &search->board;
    const bool is_whole_board = board->layout.field_kind == FIELD_COORDINATE
                                    ? board->row_count > 1 || body->has_axis_names
                                    : board->row_count > 1 && board->size.width > 1 &&
                                          (is_rectangle(search) || !board->symbols.has_dead);
    for (size_t i = 0; i < count; i++) {
        const bool is_banner = span_has_only(titles[i], "#") || span_starts_with(titles[i], "# ");
        if (is_banner ? !board->symbols.has_live || symbols_contain(&board->symbols, span_of("#"))
                      : !is_whole_board || !is_title_of(board, titles[i]))
            return false;
    }
    return true;
}

static bool fits_below_titles(struct search *search, struct body body)
{
    struct span titles[MAX_TITLES];
    for (size_t count = 0;; count++) {
        take_comments(&body);
        if ((fits_below_size(search, body) || fits_any_splitting(search, &body)) &&
            are_titles(search, &body, titles, count))
            return true;
        if (count == MAX_TITLES || body.text.at == body.text.end)
            return false;
        titles[count] = take_heading_line(&body);
        body.layout.has_title = true;
        note_axis_names(&body, titles[count]);
    }
}

enum status find_layout(struct excerpt excerpt, const char *live_option, struct layout *layout,
                        bool *is_board, struct error *err)
{
    struct search search = {.live_option = live_option,
                            .is_whole = excerpt.is_whole,
                            .first_line = excerpt.first_line,
                            .status = STATUS_BAD_INPUT};
    error_describe(&search.error, (struct location){excerpt.first_line, 0},
                   "this is not a pattern: it is no board of cells, and has no RLE header");
    const bool found = fits_below_titles(&search, (struct body){.text = excerpt.text});
    *is_board = found ? search.board.row_count > 0 : search.is_board;
    *layout = search.board.layout;
    if (found)
        return STATUS_OK;
    *err = search.error;
    return search.status;
}
