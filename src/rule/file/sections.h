/* The two sections of a rule file that can define a rule. On failure *out is NULL. Both make empty
 * space stay empty, whatever the section says, since every engine relies on that. */
#ifndef LIFE_RULE_FILE_SECTIONS_H
#define LIFE_RULE_FILE_SECTIONS_H

#include "rule/decision_tree.h"
#include "rule/file/lines.h"

typedef enum status section_parse_fn(struct decision_tree **out, struct rule_lines lines,
                                     struct budget *budget, struct error *err);

MUST_CHECK section_parse_fn table_section_parse;
MUST_CHECK section_parse_fn tree_section_parse;

#endif
