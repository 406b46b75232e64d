#include "format/format.h"

#include "format/life1.h"
#include "format/macrocell.h"
#include "format/npy.h"
#include "format/pbm.h"
#include "format/plaintext.h"
#include "format/rle.h"

static const struct format formats[] = {
    {"rle", "rle", "", rle_write, STORES_TEXT},
    {"text", "txt", "\n", plaintext_write_bare, STORES_TEXT},
    {"cells", "cells", "\n", plaintext_write, STORES_TEXT},
    {"life106", "lif", "", life106_write, STORES_TEXT},
    {"mc", "mc", "", macrocell_write, STORES_TEXT},
    {"pbm", "pbm", "", pbm_write, STORES_BINARY},
    {"npy", "npy", "", npy_write, STORES_ARRAY},
};

const struct format *format_at(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}
