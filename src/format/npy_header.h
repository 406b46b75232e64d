/* The header of an NPY file: a signature, a version, a length, and a Python dictionary that
 * describes the array. numpy.lib.format defines it. */
#ifndef LIFE_FORMAT_NPY_HEADER_H
#define LIFE_FORMAT_NPY_HEADER_H

#include "base/geometry.h"
#include "format/scanner.h"

#define NPY_SIGNATURE "\x93NUMPY"

/* Of the headers that are written. It does not depend on the shape, so that one header can replace
 * another. NumPy asks for a multiple of 64. */
enum { NPY_HEADER_SIZE = 128 };

struct npy_type {
    char kind;   /* 'b' for boolean, 'i' for signed, 'u' for unsigned or 'f' for floating point */
    size_t size; /* in bytes */
    bool big_endian;
};

struct npy_header {
    struct npy_type type;
    bool fortran_order; /* the first index changes fastest, instead of the last */
    int64_t frames;     /* 1 for two dimensions */
    struct size size;
};

MUST_CHECK enum status npy_header_read(struct npy_header *header, struct scanner *scanner,
                                       struct error *err);

/* Makes the header of an array of bytes. It has two dimensions if `frames` is 0. */
void npy_header_make(uint8_t bytes[NPY_HEADER_SIZE], uint64_t frames, struct rect area);

#endif
