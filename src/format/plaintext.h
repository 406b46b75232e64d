/* Plaintext formats, which have one character for each cell. */
#ifndef LIFE_FORMAT_PLAINTEXT_H
#define LIFE_FORMAT_PLAINTEXT_H

#include "format/parser.h"

/* A comment line that starts with '!' and this key gives the rule and grid. */
#define PLAINTEXT_RULE_KEY "Rule:"

bool plaintext_recognises(struct span line);
MUST_CHECK enum status plaintext_read(struct format_parser *parser, struct error *err);

/* Writes only the rows of cells. */
MUST_CHECK pattern_write_fn plaintext_write_bare;

/* Writes the comments and the rule too, as in LifeWiki's .cells files. */
MUST_CHECK pattern_write_fn plaintext_write;

#endif
