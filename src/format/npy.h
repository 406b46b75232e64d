/* NumPy's array file. An array of two dimensions is a pattern, and one of three is a series of
 * frames, which are read as one pattern each. */
#ifndef LIFE_FORMAT_NPY_H
#define LIFE_FORMAT_NPY_H

#include "format/npy_header.h"
#include "format/parser.h"

/* What the reader keeps between the frames of an array. It starts as all zeros. */
struct npy_array {
    struct npy_header header;
    int64_t frames_left;
    double live_value; /* the first value that was not 0, or 0 until there is one */
    /* The states of all frames in the order of the file, if they are interleaved there. */
    uint8_t *states;
    size_t state_capacity;
};

/* Reads the next frame of `parser->array`, or starts a new array if it has none left. */
MUST_CHECK enum status npy_read(struct format_parser *parser, struct error *err);
void npy_array_release(struct npy_array *array);

/* Writes an array of two dimensions. */
MUST_CHECK pattern_write_fn npy_write;

#endif
