/* Rules and grids as text, in Golly's notation: B3/S23:T64,64. */
#ifndef LIFE_RULE_NOTATION_H
#define LIFE_RULE_NOTATION_H

#include "base/budget.h"
#include "base/output.h"
#include "base/span.h"
#include "rule/grid.h"
#include "rule/rule.h"

enum { NOTATION_SIZE = 256 };

struct notation {
    struct rule rule;
    struct grid grid;
    bool has_grid; /* there was a ':' suffix */
    bool history;  /* a History rule, of which `rule` is the two-state base */
    bool has_dash; /* a dash stands between two counts, where it means nothing */
};

#define NOTATION_DASH_WARNING "a dash in a rule makes no range: S1-5 means S15, not S12345"

/* Anything that life cannot run is STATUS_BAD_INPUT, with a message that names its family. */
MUST_CHECK enum status notation_parse(struct notation *out, const char *text, struct error *err);

/* Larger than Life has a parser of its own, since its rules may be of any length and need memory.
 * The first function tells whether `text` is meant as one, correct or not. The rule that the second
 * makes must be released. */
bool notation_is_long_range(struct span text);
MUST_CHECK enum status notation_parse_long_range(struct notation *out, struct span text,
                                                 struct budget *budget, struct error *err);

/* Turns a two-state rule into its FAMILY_HISTORY or FAMILY_SUPER, if it has one. */
MUST_CHECK enum status notation_add_marks(struct rule *rule, enum rule_family family,
                                          struct error *err);

/* Writes the canonical spelling. */
void notation_write(struct output *out, const struct rule *rule, const struct grid *grid);

/* Puts the same into `text` and returns it, for a message. A very long rule is abridged. */
char *notation_text(const struct rule *rule, const struct grid *grid, char text[NOTATION_SIZE]);

#endif
