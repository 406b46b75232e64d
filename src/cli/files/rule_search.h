/* Finds rule files in the folders where they may be, and keeps the rules that it has loaded. */
#ifndef LIFE_CLI_FILES_RULE_SEARCH_H
#define LIFE_CLI_FILES_RULE_SEARCH_H

#include "rule/rule_file.h"

struct rule_search;

/* `folders` is the value of --rule-path, or NULL, and must outlive the search. On failure *out is
 * NULL. */
MUST_CHECK enum status rule_search_new(struct rule_search **out, const char *folders,
                                       struct budget *budget, struct error *err);
void rule_search_free(struct rule_search *search);

/* `pattern_path` is the file whose folder is searched too, or NULL. The caller releases the rule.
 */
MUST_CHECK enum status rule_search_find(struct rule_search *search, const struct rule_name *name,
                                        const char *pattern_path, struct rule *rule,
                                        struct error *err);

/* The path of a rule file at the start of `text`, which only a grid's suffix may follow. It is
 * empty if there is none. */
struct span rule_path_in(const char *text);

/* Loads the file that the user has named, as a rule that files will carry. The caller releases it.
 */
MUST_CHECK enum status rule_load_path(struct rule *rule, struct span path, struct budget *budget,
                                      struct error *err);

#endif
