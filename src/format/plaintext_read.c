/* Plaintext, and dblife, which is plaintext with counts and commands. */
#include "format/limits.h"
#include "format/plaintext.h"
#include "format/run_buffer.h"
#include "pattern/edit.h"

/* A picture keeps to one alphabet, so that counts and comments are never taken for cells. */
enum { LETTERS = 1, HASHES = 2, DIGITS = 4, ALPHABETS = 7, LIVE = 8 };

static const uint8_t symbols[UINT8_MAX + 1] = {
    ['.'] = LETTERS | HASHES, ['O'] = LETTERS | LIVE, ['o'] = LETTERS | LIVE,
    ['*'] = LETTERS | LIVE,   ['X'] = LETTERS | LIVE, ['#'] = HASHES | LIVE,
    ['0'] = DIGITS,           ['1'] = DIGITS | LIVE,
};

struct picture {
    struct reading *reading;
    struct painter painter;
    unsigned alphabets; /* that all cells so far belong to */
    struct point at;
    struct size size;
    int64_t cell_count;
    bool blanks_are_padding;   /* as dead cells or counts show */
    uint64_t indentation;      /* the column of the first row's first cell */
    struct location odd_blank; /* the first cell that blanks push out of line */
    bool after_cell;           /* a separator may come next */
};

/* Such as 5k10h@!, which moved the cursor of the dblife program. !@! is a comment. */
static bool is_command(struct span line)
{
    line = span_trimmed(line);
    return span_length(line) >= 2 && *line.at != '!' && line.end[-2] == '@' &&
           line.end[-1] == '!' && span_has_only(line, "0123456789hjkl@!");
}

static bool is_row_of_digits(struct span line)
{
    return span_has_only(line, "01,;");
}

bool plaintext_recognises(struct span line)
{
    return span_starts_with(line, "!") || span_has_only(line, ".Oo*X") ||
           span_has_only(line, ".#") || is_row_of_digits(line) || is_command(line) ||
           (span_has_only(line, "0123456789.O") && span_has_any(line, "O"));
}

static enum status read_comment(struct reading *reading, struct error *err)
{
    const struct location location = reading->scanner->location;
    struct span line;
    TRY(scanner_take_line(reading->scanner, &line, err));
    line.at++;
    if (line.at < line.end && !is_blank(*line.at) && span_take_word(&line, PLAINTEXT_RULE_KEY))
        return reading_set_rule(reading, line, location, err);
    if (reading_take_parity(reading, line))
        return STATUS_OK;
    return reading_add_comment(reading, 'C', line, err);
}

static void note_alignment(struct picture *picture)
{
    const struct location location = picture->reading->scanner->location;
    if (picture->indentation == 0)
        picture->indentation = location.column;
    if (picture->odd_blank.line == 0 &&
        location.column != picture->indentation + (uint64_t)picture->at.x)
        picture->odd_blank = location;
}

static enum status pass_cells(struct picture *picture, int64_t count, struct error *err)
{
    picture->at.x += count;
    picture->cell_count += count;
    picture->size = (struct size){max64(picture->size.width, picture->at.x), picture->at.y + 1};
    picture->after_cell = true;
    if (max64(picture->size.width, picture->size.height) > MAX_PLAINTEXT_SIDE ||
        picture->cell_count > MAX_PLAINTEXT_CELLS)
        return fail_at(err, STATUS_LIMIT, picture->reading->scanner->location,
                       "plaintext may have %d cells each way and %d in all; use RLE",
                       MAX_PLAINTEXT_SIDE, MAX_PLAINTEXT_CELLS);
    return STATUS_OK;
}

static enum status add_word(struct picture *picture, uint64_t bits, int64_t count,
                            struct error *err)
{
    const struct point at = picture->at, corner = block_corner(at);
    picture->blanks_are_padding |= bits != low_bits(count);
    TRY(pass_cells(picture, count, err));
    if (bits == 0)
        return STATUS_OK;
    struct block *block;
    TRY(blocks_touch(picture->painter.blocks, corner, &block, err));
    block->rows[at.y - corner.y] |= bits << (at.x - corner.x);
    return STATUS_OK;
}

/* Reads at least one cell, and at most to the edge of a block. */
static enum status read_cells(struct picture *picture, struct error *err)
{
    struct scanner *scanner = picture->reading->scanner;
    const uint8_t *bytes = scanner->in->next;
    const size_t limit =
        min_size(input_available(scanner->in), (size_t)(BLOCK_SIDE - picture->at.x % BLOCK_SIDE));
    unsigned alphabets = picture->alphabets;
    uint64_t bits = 0;
    size_t count = 0;
    for (; count < limit && (symbols[bytes[count]] & alphabets); count++) {
        alphabets &= symbols[bytes[count]];
        bits |= (uint64_t)(symbols[bytes[count]] / LIVE) << count;
    }
    picture->alphabets = alphabets;
    note_alignment(picture);
    scanner_advance_to(scanner, bytes + count);
    scanner_note_progress(scanner);
    return add_word(picture, bits, (int64_t)count, err);
}

static enum status read_counted_cells(struct picture *picture, struct error *err)
{
    struct scanner *scanner = picture->reading->scanner;
    const struct location location = scanner->location;
    struct run run = {picture->at.x, 0};
    int byte;
    for (;; scanner_skip_byte(scanner)) {
        TRY(scanner_peek(scanner, &byte, err));
        if (!is_digit(byte))
            break;
        run.length = min64(run.length * 10 + byte - '0', MAX_PLAINTEXT_SIDE + 1);
    }
    if (run.length == 0 || byte == END_OF_INPUT || !(symbols[byte] & LETTERS))
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "a count in plaintext must be 1 or more, and come before '.' or 'O'");
    picture->alphabets = LETTERS;
    picture->blanks_are_padding = true;
    TRY(pass_cells(picture, run.length, err));
    scanner_skip_byte(scanner);
    scanner_note_progress(scanner);
    return painter_add(&picture->painter, picture->at.y, &run, symbols[byte] / LIVE, err);
}

/* A 0 or a 1 may start a row of cells, a count or a command: only the rest of the line tells. */
static enum status look_at_odd_line(struct picture *picture, struct error *err)
{
    struct scanner *scanner = picture->reading->scanner;
    struct span line;
    TRY(scanner_look(scanner, 0, TO_LINE_END, &line, err));
    if (is_command(line))
        scanner_advance_to(scanner, line.end);
    else if (picture->alphabets == ALPHABETS && is_digit(*line.at) && !is_row_of_digits(line))
        picture->alphabets = LETTERS;
    return STATUS_OK;
}

static enum status skip_separator(struct picture *picture, int byte, struct error *err)
{
    struct scanner *scanner = picture->reading->scanner;
    char name[BYTE_NAME_SIZE];
    if ((byte == ',' || byte == ';') && picture->after_cell && picture->alphabets == DIGITS) {
        picture->after_cell = false;
        scanner_skip_byte(scanner);
        return STATUS_OK;
    }
    return fail_at(err, STATUS_BAD_INPUT, scanner->location, "unexpected %s in plaintext, where %s",
                   byte_name(byte, name),
                   picture->alphabets == DIGITS ? "0 is a dead cell and 1 a live one"
                                                : "'.' is a dead cell and 'O' a live one");
}

static enum status start_line(struct picture *picture, struct error *err)
{
    struct scanner *scanner = picture->reading->scanner;
    picture->at.x = 0;
    picture->after_cell = false;
    int byte;
    for (;; scanner_skip_byte(scanner)) {
        TRY(scanner_peek(scanner, &byte, err));
        if (!is_blank(byte))
            break;
    }
    if (byte == END_OF_INPUT || is_line_break(byte) || (symbols[byte] & LETTERS))
        return STATUS_OK;
    return picture->alphabets & LETTERS ? look_at_odd_line(picture, err) : STATUS_OK;
}

/* Reads up to the line's break. A comment is no row, but an empty line is, and
 * so is a command. */
static enum status read_line(struct picture *picture, int *byte, struct error *err)
{
    struct scanner *scanner = picture->reading->scanner;
    TRY(start_line(picture, err));
    for (;;) {
        TRY(scanner_peek(scanner, byte, err));
        if (*byte == END_OF_INPUT || is_line_break(*byte)) {
            picture->at.y++;
            return STATUS_OK;
        }
        if (*byte == '!' && picture->at.x == 0) {
            TRY(read_comment(picture->reading, err));
            return scanner_peek(scanner, byte, err);
        }
        if (symbols[*byte] & picture->alphabets)
            TRY(read_cells(picture, err));
        else if (is_blank(*byte))
            scanner_skip_byte(scanner);
        else if (is_digit(*byte) && (picture->alphabets & LETTERS))
            TRY(read_counted_cells(picture, err));
        else
            TRY(skip_separator(picture, *byte, err));
    }
}

static enum status place_picture(const struct picture *picture, struct error *err)
{
    struct pattern *pattern = picture->reading->pattern;
    pattern->canvas = grid_has_edges(&pattern->grid) ? rect_centred(picture->size)
                                                     : rect_at((struct point){0, 0}, picture->size);
    return cells_move(&pattern->cells, (struct point){pattern->canvas.left, pattern->canvas.top},
                      picture->reading->options->budget, err);
}

static enum status read_picture(struct picture *picture, struct error *err)
{
    struct reading *reading = picture->reading;
    for (;;) {
        int byte;
        TRY(read_line(picture, &byte, err));
        if (byte == END_OF_INPUT)
            break;
        TRY(scanner_skip_break(reading->scanner, err));
    }
    /* A lone '!' is also the RLE of no cells. */
    if (picture->cell_count == 0 && reading->pattern->comments.length > sizeof "C")
        return fail_at(err, STATUS_BAD_INPUT, reading->scanner->location,
                       "there is no pattern, only comments");
    if (!picture->blanks_are_padding && picture->alphabets != DIGITS &&
        picture->odd_blank.line != 0)
        return fail_at(err, STATUS_BAD_INPUT, picture->odd_blank,
                       "blanks seem to stand for dead cells here; write those as '.'");
    TRY(painter_finish(&picture->painter, err));
    return place_picture(picture, err);
}

enum status plaintext_read(struct reading *reading, struct error *err)
{
    struct picture picture = {.reading = reading, .alphabets = ALPHABETS};
    picture.painter.budget = reading->options->budget;
    TRY(reading_start_blocks(reading, &picture.painter.blocks, err));
    const enum status status = read_picture(&picture, err);
    painter_release(&picture.painter);
    return status;
}
