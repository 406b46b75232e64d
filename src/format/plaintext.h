/* One character for each cell. */
#ifndef LIFE_FORMAT_PLAINTEXT_H
#define LIFE_FORMAT_PLAINTEXT_H

#include "format/parser.h"

/* Directly after a '!', this gives the rule and grid. */
#define PLAINTEXT_RULE_KEY "Rule:"

bool plaintext_recognises(struct span line);
MUST_CHECK enum status plaintext_read(struct reading *reading, struct error *err);

/* Nothing but the rows. */
MUST_CHECK enum status plaintext_write_bare(struct output *out, const struct pattern *pattern,
                                            const struct write_options *options, struct error *err);

/* With comments and rule, as LifeWiki's .cells files. */
MUST_CHECK enum status plaintext_write(struct output *out, const struct pattern *pattern,
                                       const struct write_options *options, struct error *err);

#endif
