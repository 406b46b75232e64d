/* From a source to the patterns that jobs start with. */
#ifndef LIFE_CLI_LOAD_H
#define LIFE_CLI_LOAD_H

#include "cli/files/infile.h"
#include "cli/options/settings.h"
#include "format/format.h"

struct source_loader {
    const struct source *source;
    const struct settings *settings;
    struct budget *budget;
    struct pattern_reader *reader; /* NULL for a source that is made rather than read */
    struct infile file;
    struct input in;
};

/* On failure there is nothing to close. */
MUST_CHECK enum status loader_open(struct source_loader *loader, const struct source *source,
                                   const struct settings *settings, struct budget *budget,
                                   struct error *err);
void loader_close(struct source_loader *loader);

/* Loads a pattern, and gives it the rule of the command line. On failure there is
 * nothing to release. */
MUST_CHECK enum status loader_next(struct source_loader *loader, struct pattern *pattern,
                                   struct error *err);

/* Whether there is another to load, which needs --each. It may wait for input. */
MUST_CHECK enum status loader_has_more(struct source_loader *loader, bool *more, struct error *err);

enum { SEED_SIZE = 17 };

/* Makes a fresh seed, and tells the user. */
MUST_CHECK enum status draw_seed(char seed[SEED_SIZE], struct error *err);

#endif
