/* Turns fields into cells, and measures the rows. */
#include "format/board/board.h"

#include <string.h>

#include "format/limits.h"

/* Stores 64 cells from `start` rightward, and counts the call if any of them is new. */
static enum status store_bits(struct board *board, struct point start, uint64_t bits,
                              struct error *err)
{
    while (bits != 0 && board->runs) {
        const struct point corner = block_corner(start);
        const int64_t shift = start.x - corner.x;
        if (bits << shift != 0) {
            struct block *block;
            TRY(blocks_find_or_add(board->runs->blocks, corner, &block, err));
            uint64_t *row = &block->rows[start.y - corner.y];
            board->new_cells += (bits << shift & ~*row) != 0;
            *row |= bits << shift;
        }
        bits = shift == 0 ? 0 : bits >> (BLOCK_SIDE - shift);
        start.x = corner.x + BLOCK_SIDE;
    }
    return STATUS_OK;
}

static enum status flush_bits(struct board *board, struct error *err)
{
    const uint64_t bits = board->bits;
    board->bits = 0;
    const struct point start = {board->origin.x + block_corner(board->at).x,
                                board->origin.y + board->at.y};
    return store_bits(board, start, bits, err);
}

/* Moves right past `count` cells, the first of which is written at `text`. */
static enum status advance(struct board *board, int64_t count, const char *text, struct error *err)
{
    board->cell_count += count;
    if (max64(board->at.x + count, board->at.y + 1) > MAX_PLAINTEXT_SIDE ||
        board->cell_count > MAX_PLAINTEXT_CELLS)
        return fail_at(err, STATUS_LIMIT, board_location(board, text),
                       "plaintext may have %d cells each way and %d in all; use RLE",
                       MAX_PLAINTEXT_SIDE, MAX_PLAINTEXT_CELLS);
    if (board->at.x % BLOCK_SIDE + count >= BLOCK_SIDE)
        TRY(flush_bits(board, err));
    board->at.x += count;
    return STATUS_OK;
}

/* Gaps become cells only once a symbol follows them, so that trailing ones do no harm. */
static enum status close_gaps(struct board *board, const char *symbol, struct error *err)
{
    const int64_t gaps = board->gaps;
    if (gaps == 0 && board->at.x > 0)
        return STATUS_OK;
    if (board->at.x == 0 && board->row_count == 0)
        board->indentation = gaps;
    if ((board->at.x > 0 || gaps != board->indentation) && board->uneven_gap.line == 0)
        board->uneven_gap = board_location(board, symbol);
    board->gaps = 0;
    return advance(board, gaps, symbol, err);
}

static enum status look_up(struct board *board, struct span symbol, bool *is_live,
                           struct error *err)
{
    const uint8_t state = board->symbols.state_of_byte[(uint8_t)*symbol.at];
    *is_live = state == SYMBOL_LIVE;
    if (span_length(symbol) == 1 && state != SYMBOL_UNSEEN)
        return STATUS_OK;
    const bool is_field =
        board->layout.splitting != BY_CHARACTER && board->layout.field_kind == FIELD_CELL;
    return symbols_add(&board->symbols, symbol, is_field, board_location(board, symbol.at), is_live,
                       err);
}

static enum status add_cell(struct board *board, struct span symbol, struct error *err)
{
    bool is_live;
    TRY(look_up(board, symbol, &is_live, err));
    board->bits |= (uint64_t)is_live << board->at.x % BLOCK_SIDE;
    return advance(board, 1, symbol.at, err);
}

/* The fast path: consumes familiar symbols of one byte, at most to the edge of a block. */
static enum status add_familiar_cells(struct board *board, struct span *text, struct error *err)
{
    const uint8_t *states = board->symbols.state_of_byte, *bytes = (const uint8_t *)text->at;
    const int64_t first = board->at.x % BLOCK_SIDE;
    const size_t limit = min_size(span_length(*text), (size_t)(BLOCK_SIDE - first));
    uint64_t bits = 0;
    size_t count = 0;
    /* A word holds the symbol_state of eight cells. One multiplication gathers their live bits in
     * its top byte. */
    for (const uint64_t ones = UINT64_MAX / UINT8_MAX; count + 8 <= limit; count += 8) {
        uint64_t eight = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            eight |= (uint64_t)states[bytes[count + i]] << 8 * i;
        if (((eight | eight >> 1) & ones) != ones)
            break;
        bits |= (eight >> 1 & ones) * UINT64_C(0x0102040810204080) >> 56 << count;
    }
    for (; count < limit && states[bytes[count]] != SYMBOL_UNSEEN; count++)
        bits |= (uint64_t)(states[bytes[count]] >> 1) << count;
    board->bits |= bits << first;
    text->at += count;
    return advance(board, (int64_t)count, (const char *)bytes, err);
}

static enum status add_counted_cells(struct board *board, struct span *text, struct error *err)
{
    const char *start = text->at;
    int64_t count;
    if (!span_take_integer(text, &count) || count == 0 || text->at == text->end ||
        *text->at == '\0' || !strchr(".Oo*X", *text->at))
        return fail_at(err, STATUS_BAD_INPUT, board_location(board, start),
                       "a count in plaintext must be 1 or more, and come before '.' or 'O'");
    bool is_live;
    TRY(look_up(board, take_character(text), &is_live, err));
    const struct live_run run = {board->origin.x + board->at.x,
                                 min64(count, MAX_PLAINTEXT_SIDE + 1)};
    TRY(advance(board, run.length, start, err));
    if (!is_live || !board->runs)
        return STATUS_OK;
    return run_buffer_add(board->runs, board->origin.y + board->at.y, &run, 1, err);
}

enum status board_add_characters(struct board *board, struct span text, struct error *err)
{
    while (text.at < text.end) {
        if (is_blank(*text.at)) {
            board->gaps += !board->layout.skips_blanks;
            text.at++;
            continue;
        }
        TRY(close_gaps(board, text.at, err));
        if (board->symbols.state_of_byte[(uint8_t)*text.at] != SYMBOL_UNSEEN)
            TRY(add_familiar_cells(board, &text, err));
        else if (board->layout.has_counts && is_digit(*text.at))
            TRY(add_counted_cells(board, &text, err));
        else
            TRY(add_cell(board, take_character(&text), err));
    }
    return STATUS_OK;
}

static enum status fail_on_pair(struct location location, struct error *err)
{
    return fail_at(err, STATUS_BAD_INPUT, location,
                   "this looks like a list of cells, but each must be two whole numbers, x and y");
}

static enum status add_coordinate(struct board *board, struct span field, struct error *err)
{
    int64_t value;
    if (board->at.x == 2 || !parse_whole_number(field, &value))
        return fail_on_pair(board_location(board, field.at), err);
    board->has_coordinate_above_1 |= value != 0 && value != 1;
    board->coordinates[board->at.x++] = value;
    return STATUS_OK;
}

static enum status end_pair(struct board *board, struct error *err)
{
    const struct location location = {board->line_number, 1};
    if (board->at.x == 0)
        return STATUS_OK;
    if (board->at.x != 2)
        return fail_on_pair(location, err);
    const bool swap = board->layout.has_y_first;
    struct point cell;
    if (__builtin_add_overflow(board->origin.x, board->coordinates[swap], &cell.x) ||
        __builtin_add_overflow(board->origin.y, board->coordinates[!swap], &cell.y) ||
        !rect_has(WHOLE_PLANE, cell))
        return fail_at(err, STATUS_LIMIT, location, "this cell passes coordinate 2^62");
    board->at.x = 0;
    board->row_count++;
    return store_bits(board, cell, 1, err);
}

enum status board_add_field(struct board *board, struct span field, struct error *err)
{
    if (board->layout.field_kind == FIELD_ROW) {
        TRY(board_add_characters(board, field, err));
        return board_end_row(board, err);
    }
    if (field.at == field.end || (is_blank(*field.at) && span_is_blank(field))) {
        board->gaps++;
        return STATUS_OK;
    }
    if (board->layout.field_kind == FIELD_COORDINATE)
        return add_coordinate(board, field, err);
    TRY(close_gaps(board, field.at, err));
    return add_cell(board, field, err);
}

static void measure_row(struct board *board)
{
    /* Trailing gaps are part of the width only where they are the dead cells. */
    const int64_t width = board->at.x + (board->symbols.has_dead ? 0 : board->gaps);
    if (board->row_count++ == 0)
        board->first_row = board->at.y;
    board->is_ragged |= board->last_row_differs;
    board->last_row_differs = board->row_count > 1 && width != board->last_width;
    board->last_width = width;
    board->size.width = max64(board->size.width, board->at.x);
    board->size.height = board->at.y + 1;
}

enum status board_end_row(struct board *board, struct error *err)
{
    if (board->layout.field_kind == FIELD_COORDINATE)
        return end_pair(board, err);
    TRY(flush_bits(board, err));
    const int64_t padded_width = board->at.x + board->gaps;
    if (board->at.x > 0)
        measure_row(board);
    if (padded_width > 0)
        board->padded_size =
            (struct size){max64(board->padded_size.width, padded_width), board->at.y + 1};
    board->at = (struct point){0, board->at.y + 1};
    board->gaps = 0;
    return STATUS_OK;
}

static bool has_size(const struct board *board, int64_t width, int64_t height, bool is_whole)
{
    const struct size size = board->size;
    /* Gaps at the ends of rows, and rows of them at the bottom, may have been trimmed. */
    if (!board->symbols.has_dead && board->uneven_gap.line != 0)
        return width >= size.width && height >= size.height && (!is_whole || height <= board->at.y);
    const int64_t rows = size.height - board->first_row;
    const bool has_width = width == size.width - board->indentation ||
                           (!board->symbols.has_dead && width == board->padded_size.width);
    if (!is_whole)
        return height >= rows && (has_width || (rows == 1 && width > size.width));
    return has_width &&
           (height == rows || (!board->symbols.has_dead && height == board->padded_size.height));
}

bool board_matches_size(const struct board *board, bool is_whole)
{
    const struct layout *layout = &board->layout;
    const int64_t first = layout->sizes[0], second = layout->sizes[1];
    if (layout->size_count == 0)
        return true;
    if (layout->field_kind == FIELD_COORDINATE)
        return layout->size_count == 1 && (!is_whole || first == board->row_count);
    if (layout->size_count == 2)
        return has_size(board, first, second, is_whole) || has_size(board, second, first, is_whole);
    return has_size(board, first, first, is_whole) ||
           has_size(board, first, board->size.height, is_whole) ||
           has_size(board, board->size.width, first, is_whole);
}

enum status board_check(const struct board *board, bool is_whole, struct error *err)
{
    const struct location end = {board->line_number, 1};
    TRY(symbols_check(&board->symbols, err));
    if (board->symbols.has_dead && board->uneven_gap.line != 0)
        return fail_at(err, STATUS_BAD_INPUT, board->uneven_gap,
                       "a cell before this one is left empty, though the board has a symbol for "
                       "dead cells");
    if (is_whole && board->depth != 0)
        return fail_at(err, STATUS_BAD_INPUT, end, "this array lacks a closing bracket");
    if (board->layout.skips_empty_lines && board->has_adjacent_rows)
        return fail_at(err, STATUS_BAD_INPUT, end,
                       "an empty line follows each of the first rows, but not all the later ones");
    return STATUS_OK;
}
