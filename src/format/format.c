#include "format/format.h"

#include "format/life1.h"
#include "format/macrocell.h"
#include "format/npy.h"
#include "format/pbm.h"
#include "format/plaintext.h"
#include "format/rle.h"

static const struct format formats[] = {
    {"rle", "rle", "", rle_write, STORES_TEXT, .holds_states = true},
    {"text", "txt", "\n", plaintext_write_bare, STORES_TEXT, .holds_states = false},
    {"cells", "cells", "\n", plaintext_write, STORES_TEXT, .holds_states = false},
    {"life106", "lif", "", life106_write, STORES_TEXT, .holds_states = false},
    {"mc", "mc", "", macrocell_write, STORES_TEXT, .holds_states = true},
    {"pbm", "pbm", "", pbm_write, STORES_BINARY, .holds_states = false},
    {"npy", "npy", "", npy_write, STORES_ARRAY, .holds_states = true},
};

const struct format *format_at(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}
