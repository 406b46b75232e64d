/* Life 1.05, with blocks of rows at given places, and Life 1.06, with one cell to a line. */
#ifndef LIFE_FORMAT_LIFE1_H
#define LIFE_FORMAT_LIFE1_H

#include "format/parser.h"

#define LIFE1_SIGNATURE "#Life 1.0"

/* Reads both versions, since files mix their lines. */
MUST_CHECK enum status life1_read(struct reading *reading, struct error *err);

MUST_CHECK enum status life106_write(struct output *out, const struct pattern *pattern,
                                     const struct write_options *options, struct error *err);

#endif
