/* The symbols of a typed board, and which of them are alive. A symbol is the text of one cell: a
 * character, a number or a word. */
#ifndef LIFE_FORMAT_BOARD_SYMBOLS_H
#define LIFE_FORMAT_BOARD_SYMBOLS_H

#include "base/error.h"
#include "base/span.h"

enum { MAX_SYMBOLS = 16, SYMBOL_SIZE = 24 };

/* What a symbol usually means. */
enum convention { USUALLY_DEAD, USUALLY_LIVE, NO_CONVENTION };

/* The values of the last two are chosen so that a shift right by one gives the cell's bit. */
enum symbol_state { SYMBOL_UNSEEN = 0, SYMBOL_DEAD = 1, SYMBOL_LIVE = 2 };

struct symbol {
    char text[SYMBOL_SIZE]; /* a number in plain digits, or a word in lower case */
    enum convention convention;
    bool is_live, is_number, is_word;
    bool is_real; /* a word such as 2.5 or 1e30, which parse_whole_number refuses */
    struct location first_seen;
};

/* Set `live_option` (see struct read_options), and zero the rest. */
struct symbols {
    const char *live_option;
    struct symbol list[MAX_SYMBOLS]; /* the first ones seen; --live allows more */
    size_t count;
    bool has_dead, has_live;
    uint8_t state_of_byte[UINT8_MAX + 1]; /* an enum symbol_state for each symbol of one byte */
};

/* Consumes one UTF-8 character, or one byte if there is none. `text` must not be empty. */
struct span take_character(struct span *text);

/* Whether all of `text` is a whole number, in any spelling such as 1, 1.0 or 1e+00. */
bool parse_whole_number(struct span text, int64_t *value);

enum convention convention_of(struct span text);
bool symbols_contain(const struct symbols *symbols, struct span text);

/* Notes the symbol if it is new, and tells whether it is alive. `is_field` says that the board's
 * cells have separators between them, so that a digit is a number of its own. */
MUST_CHECK enum status symbols_add(struct symbols *symbols, struct span text, bool is_field,
                                   struct location location, bool *is_live, struct error *err);

/* Whether there are just two symbols, and either could be the live one. */
bool symbols_are_ambiguous(const struct symbols *symbols);

/* Fails unless the symbols have exactly one reading. */
MUST_CHECK enum status symbols_check(const struct symbols *symbols, struct error *err);

#endif
