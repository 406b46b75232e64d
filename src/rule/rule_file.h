/* A rule that is defined by a file in Golly's .rule format. */
#ifndef LIFE_RULE_RULE_FILE_H
#define LIFE_RULE_RULE_FILE_H

#include "base/span.h"
#include "rule/decision_tree.h"
#include "rule/grid.h"

struct rule_file {
    struct rule_data data;
    struct decision_tree *tree;
    /* As 0xRRGGBB, for the states to which @COLORS gives a colour. */
    bool has_color[MAX_STATES];
    uint32_t colors[MAX_STATES];
    struct span embedded; /* the text that pattern files carry, or empty */
};

/* The rule must be of FAMILY_FILE. */
static inline const struct rule_file *rule_file_of(const struct rule *rule)
{
    return (const struct rule_file *)rule->data;
}

/* Whether pattern files must carry the rule, since a later run might not find it by its name. */
static inline bool rule_is_embedded(const struct rule *rule)
{
    return rule->family == FAMILY_FILE && span_length(rule_file_of(rule)->embedded) > 0;
}

/* A name leaves room for any grid in NOTATION_SIZE. */
enum { MAX_RULE_NAME_LENGTH = 200, MAX_RULE_FILE_BYTES = 64 << 20 };

struct rule_source {
    const char *name;
    struct span text;
    uint64_t first_line; /* the number that errors give to the first line of `text` */
    bool is_embedded;    /* files must carry the text, which then starts with "@RULE name" */
};

/* The rule keeps no pointer into `source`. Release it with rule_release. */
MUST_CHECK enum status rule_file_parse(struct rule *out, const struct rule_source *source,
                                       struct budget *budget, struct error *err);

/* Whether there is a @TABLE or a @TREE. */
bool rule_text_has_definition(struct span text);

/* The lines of the @COLORS section. Both pointers are NULL if there is none. */
struct span rule_text_colors(struct span text);

extern const char wireworld_rule_text[];

/* What notation_parse has refused, taken as the name of a rule file. */
struct rule_name {
    char text[MAX_RULE_NAME_LENGTH + 1]; /* has no slash, so it cannot lead out of a folder */
    struct grid grid;
    bool has_grid;
    bool resembles_notation; /* so it is more likely a mistyped rule than a name */
    struct error refusal;    /* the error to give if there is no such file */
};

/* Fails with `refusal`, which may be `err`, if the text cannot be a name either. */
MUST_CHECK enum status rule_name_parse(struct rule_name *out, struct span text,
                                       const struct error *refusal, struct error *err);

#endif
