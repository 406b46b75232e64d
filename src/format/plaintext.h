/* Plaintext, which has one character for each cell. It is read as a typed board: see board/board.h.
 */
#ifndef LIFE_FORMAT_PLAINTEXT_H
#define LIFE_FORMAT_PLAINTEXT_H

#include "format/parser.h"

/* A comment line that starts with '!' and this key gives the rule and grid. */
#define PLAINTEXT_RULE_KEY "Rule:"

/* Whether a first line is enough to tell that the text is a board. */
bool plaintext_recognises(struct span line);

/* Peeks at text that has no other format's signature, to tell a board from RLE and from prose. */
MUST_CHECK enum status plaintext_detect(const struct format_parser *parser, bool *is_board,
                                        struct error *err);

/* Starts at the beginning of a line, since indentation may be dead cells. Unless parser->is_only,
 * it stops at a '!' line below a row. */
MUST_CHECK enum status plaintext_read(struct format_parser *parser, struct error *err);

/* Skips what is left of a malformed board. Unless the fault was `in_body`, the first comments are
 * the board's own. */
MUST_CHECK enum status plaintext_skip_rest(struct scanner *scanner, bool in_body,
                                           struct error *err);

/* After a board, tells whether more than comments follows. */
MUST_CHECK enum status plaintext_has_more(struct scanner *scanner, bool *more, struct error *err);

/* Writes only the rows of cells. */
MUST_CHECK pattern_write_fn plaintext_write_bare;

/* Writes the comments and the rule too, as in LifeWiki's .cells files. */
MUST_CHECK pattern_write_fn plaintext_write;

#endif
