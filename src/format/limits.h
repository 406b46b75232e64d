/* What readers and writers refuse as too large. Whatever is written must open again, so a reader
 * may never be stricter than the writer of its format. */
#ifndef LIFE_FORMAT_LIMITS_H
#define LIFE_FORMAT_LIMITS_H

#include <stddef.h>
#include <stdint.h>

/* Filler is input that adds no live cell, such as blanks, prose and dead runs. This limit on
 * consecutive bytes of it keeps an endless input from being read for ever. */
enum { MAX_FILLER_BYTES = 32 << 20 };

/* Lines of prose above an RLE header. */
enum { MAX_TITLE_LINES = 100 };

/* How many blocks the long runs of an RLE (over 1,000 live cells each) may fill. A few bytes of
 * such runs could ask for any amount of memory. The limit allows a line of 67 million cells, or a
 * full square of side 65,536. */
enum { MAX_LONG_RUN_BLOCKS = 1 << 20 };

/* Plaintext, PBM and a frame of NPY, read or written. Dead cells count. */
enum { MAX_PLAINTEXT_SIDE = 1 << 24, MAX_PLAINTEXT_CELLS = 1 << 30 };

/* Live cells written as RLE, which takes about three bytes for each. */
#define MAX_RLE_POPULATION (UINT64_C(1) << 31)

/* Live cells written as Life 1.06, which takes a line for each. */
enum { MAX_LIFE106_POPULATION = 1 << 28 };

/* PNG input, which may be as large as any frame that the renderer draws. */
enum { MAX_BITMAP_SIDE = 1000000, MAX_BITMAP_PIXELS = 1 << 30 };

#endif
