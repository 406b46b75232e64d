/* Run-length encoding, the format of most collections. */
#ifndef LIFE_FORMAT_RLE_H
#define LIFE_FORMAT_RLE_H

#include "format/parser.h"

/* Whether this line, amid prose, is surely the start of a pattern. */
bool rle_starts_pattern(struct span line);

MUST_CHECK enum status rle_read(struct reading *reading, struct error *err);
MUST_CHECK enum status rle_write(struct output *out, const struct pattern *pattern,
                                 const struct write_options *options, struct error *err);

/* What the lines above a body say about it. */
struct rle_head {
    bool has_header;
    struct size size;        /* a hint only */
    struct point origin;     /* of the body's first cell */
    uint64_t extension_line; /* the last #CXRLE line that counted, or 0 */
};

/* In rle_body.c: reads the runs, up to and with the '!'. */
MUST_CHECK enum status rle_read_body(struct reading *reading, const struct rle_head *head,
                                     struct error *err);

#endif
