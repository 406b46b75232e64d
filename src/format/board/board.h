/* A typed board is text with a symbol for each cell, or with the x and y of each live cell.
 *
 * Its layout says how the text splits into rows and fields. layout.c finds it by trying layouts on
 * the start of the text, and read.c then takes the whole text in that layout. Both give their lines
 * to split.c, which gives the fields to board.c. */
#ifndef LIFE_FORMAT_BOARD_BOARD_H
#define LIFE_FORMAT_BOARD_BOARD_H

#include "format/board/symbols.h"
#include "format/run_buffer.h"

enum splitting {
    BY_CHARACTER,
    BY_SEPARATOR,
    BY_BRACKETS, /* brackets enclose the rows, and commas or blanks separate the fields */
};

/* What a field holds. */
enum field_kind { FIELD_CELL, FIELD_COORDINATE, FIELD_ROW };

/* A gap is a blank among characters, or an empty field. An empty line has not even a gap. */
struct layout {
    enum splitting splitting;
    enum field_kind field_kind;
    char separator;  /* for BY_SEPARATOR; a space stands for any run of blanks */
    bool has_counts; /* a number repeats the next character, as in dblife */
    bool skips_blanks;
    bool skips_empty_lines;
    bool has_y_first;
    bool has_title;
    uint64_t heading_lines; /* comments, titles and sizes above the first row */
    int64_t sizes[2];       /* the numbers on the size lines */
    int size_count;
};

/* Set `layout` and `symbols.live_option`, and zero the rest. Cells are stored only if `runs` is
 * set too. Sizes are in cells. */
struct board {
    struct layout layout;
    struct symbols symbols;
    struct run_buffer *runs;
    struct point origin; /* where the first cell of row 0 is stored */

    /* The line that is being split, for the locations of errors. */
    const char *line_start;
    uint64_t line_number;
    int64_t depth, field_depth; /* open brackets: now, and around the first field */
    bool in_parentheses, array_has_ended;

    /* The current row. */
    struct point at;
    int64_t gaps;  /* since its last symbol; they are not yet part of `at` */
    uint64_t bits; /* the live cells of the 64 that `at` lies in */
    int64_t coordinates[2];

    /* The rows so far. */
    struct size size;        /* up to the last symbol each way */
    struct size padded_size; /* up to the last symbol or gap */
    int64_t row_count;       /* of rows with a symbol or a pair */
    int64_t first_row, indentation, last_width, cell_count;
    uint64_t new_cells;          /* pairs that were no repeats */
    struct location uneven_gap;  /* the first symbol that gaps put out of line */
    bool is_ragged;              /* rows differ in width, the last one aside */
    bool last_row_differs;       /* from the one above in width */
    bool has_adjacent_rows;      /* two rows have no empty line between them */
    bool follows_row;            /* the last line was a row */
    bool has_coordinate_above_1; /* or below 0 */

    /* The first '!' line below a row, which may have been meant to start another pattern. */
    struct location inner_comment;
    int64_t rows_above_comment;
};

static inline struct location board_location(const struct board *board, const char *at)
{
    return (struct location){board->line_number, (uint64_t)(at - board->line_start) + 1};
}

/* Adds a line that is no comment. */
MUST_CHECK enum status board_split_line(struct board *board, struct span line, uint64_t number,
                                        struct error *err);

/* Consumes one field, with the separator after it, and strips it of blanks and quotes. */
struct span take_field(struct span *line, char separator);

/* Whether the line opens an array. If so, any name before the first bracket is consumed. */
bool take_array_name(struct span *line);

/* Adds a whole row of characters, without ending it. */
MUST_CHECK enum status board_add_characters(struct board *board, struct span text,
                                            struct error *err);
MUST_CHECK enum status board_add_field(struct board *board, struct span field, struct error *err);
MUST_CHECK enum status board_end_row(struct board *board, struct error *err);

/* Fails unless the layout accounts for all the text. `is_whole` is false if more is to come. */
MUST_CHECK enum status board_check(const struct board *board, bool is_whole, struct error *err);

/* Whether the size lines agree with the rows, as far as these have been read. */
bool board_matches_size(const struct board *board, bool is_whole);

#endif
