/* The parsers and writers behind notation.c. Their input has no blanks, and is in lower case except
 * for the digits of a MAP. Each _text function writes a string at `at`, and returns its end. */
#ifndef LIFE_RULE_NOTATION_PARTS_H
#define LIFE_RULE_NOTATION_PARTS_H

#include "rule/notation.h"

/* B3/S23 in all its spellings, with isotropic letters or a final V or H. */
bool notation_parse_counts(const char *text, struct rule *rule);
char *notation_counts_text(const struct rule *rule, char *at);

/* A common name, such as highlife. */
bool notation_parse_name(const char *text, struct rule *rule);

/* For `lower` that is no rule: fails with advice if it is a known way of mistyping one. `text` is
 * as the user wrote it. */
MUST_CHECK enum status notation_refuse_mistake(const char *lower, const char *text,
                                               struct error *err);

/* `digits` follow the word MAP. */
MUST_CHECK enum status notation_parse_map(const char *digits, struct rule *rule, struct error *err);
char *notation_map_text(const struct rule *rule, char *at);

/* `text` follows the colon. The unbounded plane is written as nothing, and others with a colon. */
MUST_CHECK enum status notation_parse_grid(struct grid *grid, const char *text, struct error *err);
char *notation_grid_text(const struct grid *grid, char *at);

#endif
