#include "format/format.h"

#include "format/life1.h"
#include "format/macrocell.h"
#include "format/plaintext.h"
#include "format/rle.h"

static const struct format formats[] = {
    {"rle", "rle", "", rle_write},
    {"text", "txt", "\n", plaintext_write_bare},
    {"cells", "cells", "\n", plaintext_write},
    {"life106", "lif", "", life106_write},
    {"mc", "mc", "", macrocell_write},
};

const struct format *format_at(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}
