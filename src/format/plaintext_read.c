/* Parses plaintext, and the dblife format, which adds run counts and cursor commands to it. */
#include "format/limits.h"
#include "format/plaintext.h"
#include "format/run_buffer.h"
#include "pattern/edit.h"

/* The sets of characters that may stand for cells, as bit flags. A file must keep to one of them,
 * so that counts and comments are never taken for cells. */
enum { LETTERS = 1, HASHES = 2, DIGITS = 4, ALPHABETS = 7, LIVE = 8 };

static const uint8_t symbols[UINT8_MAX + 1] = {
    ['.'] = LETTERS | HASHES, ['O'] = LETTERS | LIVE, ['o'] = LETTERS | LIVE,
    ['*'] = LETTERS | LIVE,   ['X'] = LETTERS | LIVE, ['#'] = HASHES | LIVE,
    ['0'] = DIGITS,           ['1'] = DIGITS | LIVE,
};

struct plaintext_parser {
    struct format_parser *parser;
    struct run_buffer runs;
    unsigned alphabets; /* those that contain every cell character so far */
    struct point at;
    struct size size;
    int64_t cell_count;
    bool blanks_are_padding;    /* the file spells out dead cells, so blanks are not cells */
    uint64_t indentation;       /* the column of the first row's first cell */
    struct location misaligned; /* the first cell that blanks push out of line */
    bool after_cell;            /* a separator may come next */
};

/* A command such as 5k10h@! moved the cursor of the dblife program. !@! is a comment. */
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

static enum status read_comment(struct format_parser *parser, struct error *err)
{
    const struct location location = parser->scanner->location;
    struct span line;
    TRY(scanner_take_line(parser->scanner, &line, err));
    line.at++;
    if (line.at < line.end && !is_blank(*line.at) && span_take_word(&line, PLAINTEXT_RULE_KEY))
        return parser_set_rule(parser, line, location, err);
    if (parser_take_parity(parser, line))
        return STATUS_OK;
    return parser_add_comment(parser, 'C', line, err);
}

static void note_alignment(struct plaintext_parser *text)
{
    const struct location location = text->parser->scanner->location;
    if (text->indentation == 0)
        text->indentation = location.column;
    if (text->misaligned.line == 0 && location.column != text->indentation + (uint64_t)text->at.x)
        text->misaligned = location;
}

static enum status advance_cells(struct plaintext_parser *text, int64_t count, struct error *err)
{
    text->at.x += count;
    text->cell_count += count;
    text->size = (struct size){max64(text->size.width, text->at.x), text->at.y + 1};
    text->after_cell = true;
    if (max64(text->size.width, text->size.height) > MAX_PLAINTEXT_SIDE ||
        text->cell_count > MAX_PLAINTEXT_CELLS)
        return fail_at(err, STATUS_LIMIT, text->parser->scanner->location,
                       "plaintext may have %d cells each way and %d in all; use RLE",
                       MAX_PLAINTEXT_SIDE, MAX_PLAINTEXT_CELLS);
    return STATUS_OK;
}

static enum status add_word(struct plaintext_parser *text, uint64_t bits, int64_t count,
                            struct error *err)
{
    const struct point at = text->at, corner = block_corner(at);
    text->blanks_are_padding |= bits != low_bits(count);
    TRY(advance_cells(text, count, err));
    if (bits == 0)
        return STATUS_OK;
    struct block *block;
    TRY(blocks_touch(text->runs.blocks, corner, &block, err));
    block->rows[at.y - corner.y] |= bits << (at.x - corner.x);
    return STATUS_OK;
}

/* Reads at least one cell, and at most to the edge of a block. */
static enum status read_cells(struct plaintext_parser *text, struct error *err)
{
    struct scanner *scanner = text->parser->scanner;
    const uint8_t *bytes = scanner->in->next;
    const size_t limit =
        min_size(input_available(scanner->in), (size_t)(BLOCK_SIDE - text->at.x % BLOCK_SIDE));
    unsigned alphabets = text->alphabets;
    uint64_t bits = 0;
    size_t count = 0;
    for (; count < limit && (symbols[bytes[count]] & alphabets); count++) {
        alphabets &= symbols[bytes[count]];
        bits |= (uint64_t)(symbols[bytes[count]] / LIVE) << count;
    }
    text->alphabets = alphabets;
    note_alignment(text);
    scanner_advance_to(scanner, bytes + count);
    scanner_note_progress(scanner);
    return add_word(text, bits, (int64_t)count, err);
}

static enum status read_counted_cells(struct plaintext_parser *text, struct error *err)
{
    struct scanner *scanner = text->parser->scanner;
    const struct location location = scanner->location;
    struct live_run run = {text->at.x, 0};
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
    text->alphabets = LETTERS;
    text->blanks_are_padding = true;
    TRY(advance_cells(text, run.length, err));
    scanner_skip_byte(scanner);
    scanner_note_progress(scanner);
    return run_buffer_add(&text->runs, text->at.y, &run, symbols[byte] / LIVE, err);
}

/* A 0 or a 1 may start a row of cells, a count or a command: only the rest of the line tells. */
static enum status classify_line(struct plaintext_parser *text, struct error *err)
{
    struct scanner *scanner = text->parser->scanner;
    struct span line;
    TRY(scanner_peek_line(scanner, 0, TO_LINE_END, &line, err));
    if (is_command(line))
        scanner_advance_to(scanner, line.end);
    else if (text->alphabets == ALPHABETS && is_digit(*line.at) && !is_row_of_digits(line))
        text->alphabets = LETTERS;
    return STATUS_OK;
}

static enum status skip_separator(struct plaintext_parser *text, int byte, struct error *err)
{
    struct scanner *scanner = text->parser->scanner;
    char name[BYTE_NAME_SIZE];
    if ((byte == ',' || byte == ';') && text->after_cell && text->alphabets == DIGITS) {
        text->after_cell = false;
        scanner_skip_byte(scanner);
        return STATUS_OK;
    }
    return fail_at(err, STATUS_BAD_INPUT, scanner->location, "unexpected %s in plaintext, where %s",
                   byte_name(byte, name),
                   text->alphabets == DIGITS ? "0 is a dead cell and 1 a live one"
                                             : "'.' is a dead cell and 'O' a live one");
}

static enum status start_line(struct plaintext_parser *text, struct error *err)
{
    struct scanner *scanner = text->parser->scanner;
    text->at.x = 0;
    text->after_cell = false;
    int byte;
    for (;; scanner_skip_byte(scanner)) {
        TRY(scanner_peek(scanner, &byte, err));
        if (!is_blank(byte))
            break;
    }
    if (byte == END_OF_INPUT || is_line_break(byte) || (symbols[byte] & LETTERS))
        return STATUS_OK;
    return text->alphabets & LETTERS ? classify_line(text, err) : STATUS_OK;
}

/* Reads up to the line break. An empty line or a command counts as a row; a comment does not. */
static enum status read_line(struct plaintext_parser *text, int *byte, struct error *err)
{
    struct scanner *scanner = text->parser->scanner;
    TRY(start_line(text, err));
    for (;;) {
        TRY(scanner_peek(scanner, byte, err));
        if (*byte == END_OF_INPUT || is_line_break(*byte)) {
            text->at.y++;
            return STATUS_OK;
        }
        if (*byte == '!' && text->at.x == 0) {
            TRY(read_comment(text->parser, err));
            return scanner_peek(scanner, byte, err);
        }
        if (symbols[*byte] & text->alphabets)
            TRY(read_cells(text, err));
        else if (is_blank(*byte))
            scanner_skip_byte(scanner);
        else if (is_digit(*byte) && (text->alphabets & LETTERS))
            TRY(read_counted_cells(text, err));
        else
            TRY(skip_separator(text, *byte, err));
    }
}

static enum status place_cells(const struct plaintext_parser *text, struct error *err)
{
    struct pattern *pattern = text->parser->pattern;
    pattern->canvas = grid_has_edges(&pattern->grid) ? rect_centred(text->size)
                                                     : rect_at((struct point){0, 0}, text->size);
    return cells_move(&pattern->cells, (struct point){pattern->canvas.left, pattern->canvas.top},
                      text->parser->options->budget, err);
}

static enum status read_lines(struct plaintext_parser *text, struct error *err)
{
    struct format_parser *parser = text->parser;
    for (;;) {
        int byte;
        TRY(read_line(text, &byte, err));
        if (byte == END_OF_INPUT)
            break;
        TRY(scanner_skip_break(parser->scanner, err));
    }
    /* A lone '!' is also the RLE of no cells. */
    if (text->cell_count == 0 && parser->pattern->comments.length > sizeof "C")
        return fail_at(err, STATUS_BAD_INPUT, parser->scanner->location,
                       "there is no pattern, only comments");
    if (!text->blanks_are_padding && text->alphabets != DIGITS && text->misaligned.line != 0)
        return fail_at(err, STATUS_BAD_INPUT, text->misaligned,
                       "blanks seem to stand for dead cells here; write those as '.'");
    TRY(run_buffer_finish(&text->runs, err));
    return place_cells(text, err);
}

enum status plaintext_read(struct format_parser *parser, struct error *err)
{
    struct plaintext_parser text = {.parser = parser, .alphabets = ALPHABETS};
    text.runs.budget = parser->options->budget;
    TRY(parser_start_blocks(parser, &text.runs.blocks, err));
    const enum status status = read_lines(&text, err);
    run_buffer_release(&text.runs);
    return status;
}
