/* A rule file inside a pattern file. In RLE it follows the '!', from a line "@RULE NAME" to the
 * next pattern, as in Golly. In macrocell its lines stand above #R, each after a marker that Golly
 * ignores. */
#ifndef LIFE_FORMAT_EMBEDDED_RULE_H
#define LIFE_FORMAT_EMBEDDED_RULE_H

#include "format/parser.h"

#define EMBEDDED_RULE_MARKER "#@"

/* Both leave the rule in `embedded_rule` and set `holds_rule`, unless the options replace it. The
 * first looks for one after the runs of an RLE, for which it waits for the next line. The second
 * reads the marked lines that come next. */
MUST_CHECK enum status embedded_rule_read_after_runs(struct format_parser *parser,
                                                     struct error *err);
MUST_CHECK enum status embedded_rule_read_marked(struct format_parser *parser, struct error *err);

/* Writes nothing unless the rule is one that files must carry. */
void embedded_rule_write(struct output *out, const struct rule *rule, const char *line_prefix);

#endif
