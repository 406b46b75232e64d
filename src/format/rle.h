/* Run-length encoding, the format of most collections. */
#ifndef LIFE_FORMAT_RLE_H
#define LIFE_FORMAT_RLE_H

#include "format/parser.h"

/* Whether a line that is found among prose is certain to start an RLE. */
bool rle_starts_pattern(struct span line);

/* Whether a line starts "x = WIDTH, y = HEIGHT". */
bool rle_is_valid_header(struct span line);

/* Whether a line, as far as its first '!', is a header or the last line of a body. */
bool rle_shows_in(struct span line);

/* Whether a line could be part of a body, and has more than the digits and dots of a board. */
bool rle_resembles_runs(struct span line);

/* Skips what is left of a malformed RLE: past its '!', or up to the comments and header of the next
 * pattern. Unless the fault was `in_body`, the first header is the malformed pattern's own. */
MUST_CHECK enum status rle_skip_rest(struct scanner *scanner, bool in_body, struct error *err);

MUST_CHECK enum status rle_read(struct format_parser *parser, struct error *err);
MUST_CHECK pattern_write_fn rle_write;

/* What the lines above the runs say: the "x = ..., y = ..." header and #CXRLE lines. */
struct rle_preamble {
    bool has_header;
    struct size size;    /* from the header; the runs may exceed it */
    struct point origin; /* of the body's first cell */
    uint64_t cxrle_line; /* the number of the last #CXRLE line that was used, or 0 */
};

/* Reads the runs, up to and including any '!'. Defined in rle_body.c. */
MUST_CHECK enum status rle_read_body(struct format_parser *parser,
                                     const struct rle_preamble *preamble, struct error *err);

#endif
