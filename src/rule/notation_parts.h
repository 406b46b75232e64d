/* The parsers and writers behind notation.c. Their input has no blanks, and is in lower case except
 * for the digits of a MAP. Each _text function writes a string at `at`, and returns its end. */
#ifndef LIFE_RULE_NOTATION_PARTS_H
#define LIFE_RULE_NOTATION_PARTS_H

#include "rule/notation.h"

#define DIGITS "0123456789"

#define fail_stray_byte(err, byte)                                                                 \
    fail(err, STATUS_BAD_INPUT, "the rule holds the stray byte 0x%02X", (unsigned)(uint8_t)(byte))

/* B3/S23 in all its spellings, with isotropic letters or a final V or H. */
bool notation_parse_counts(const char *text, struct rule *rule);
char *notation_counts_text(const struct rule *rule, char *at);

/* Parts of that text: the counts for birth (`self` is 0) or survival (CELL_SELF), which are not
 * terminated, and the final letter if there is one. */
char *notation_conditions_text(const struct rule *rule, unsigned self, char *at);
char *notation_neighbourhood_text(const struct rule *rule, char *at);

/* A common name of a two-state rule, such as highlife. */
bool notation_parse_name(const char *text, struct rule *rule);

/* For `lower` that is no rule: fails with advice if it is a known way of mistyping one. `text` is
 * as the user wrote it. */
MUST_CHECK enum status notation_refuse_mistake(const char *lower, const char *text,
                                               struct error *err);

/* `digits` follow the word MAP. */
MUST_CHECK enum status notation_parse_map(const char *digits, struct rule *rule, struct error *err);
char *notation_map_text(const struct rule *rule, char *at);

/* The same, or a MAP with the number of states of a Generations rule after it. */
MUST_CHECK enum status notation_parse_any_map(const char *digits, struct rule *rule,
                                              struct error *err);

/* Succeeds without a rule if `text` is not of this family. */
MUST_CHECK enum status notation_parse_generations(const char *text, struct rule *rule,
                                                  bool *is_generations, struct error *err);

/* `digits` follow the W. */
MUST_CHECK enum status notation_parse_wolfram(const char *digits, struct rule *rule,
                                              struct error *err);

/* Any rule that is defined by its table. */
char *notation_family_text(const struct rule *rule, char *at);

/* `text` follows the colon. The unbounded plane is written as nothing, and others with a colon. */
MUST_CHECK enum status notation_parse_grid(struct grid *grid, const char *text, struct error *err);
char *notation_grid_text(const struct grid *grid, char *at);

#endif
