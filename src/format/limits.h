/* What readers and writers refuse as too large. Whatever is written must open again, so a reader
 * may never be stricter than the writer of its format. */
#ifndef LIFE_FORMAT_LIMITS_H
#define LIFE_FORMAT_LIMITS_H

#include <stddef.h>
#include <stdint.h>

/* Input that may pass without adding to a pattern: blanks, prose, dead runs. */
enum { MAX_FILLER_BYTES = 32 << 20 };

/* Lines of prose above an RLE header. */
enum { MAX_TITLE_LINES = 100 };

/* Blocks under RLE runs of over a thousand live cells, which cost their file next to nothing: a
 * line of 67 million cells, or a full square of side 65,536. */
enum { MAX_LONG_RUN_BLOCKS = 1 << 20 };

/* Plaintext, read or written. Dead cells count. */
enum { MAX_PLAINTEXT_SIDE = 1 << 24, MAX_PLAINTEXT_CELLS = 1 << 30 };

/* Live cells written as RLE, which takes about three bytes for each. */
#define MAX_RLE_POPULATION (UINT64_C(1) << 31)

/* Live cells written as Life 1.06, which takes a line for each. */
enum { MAX_LIFE106_POPULATION = 1 << 28 };

/* PNG input: as large as any frame that is drawn. */
enum { MAX_BITMAP_SIDE = 1000000, MAX_BITMAP_PIXELS = 1 << 30 };

#endif
