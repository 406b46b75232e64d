/* Loads the patterns of a source, by reading or generating them. */
#ifndef LIFE_CLI_LOAD_H
#define LIFE_CLI_LOAD_H

#include "cli/files/infile.h"
#include "cli/options/settings.h"
#include "format/format.h"

struct source_loader {
    const struct source *source;
    const struct settings *settings;
    struct budget *budget;
    struct pattern_reader *reader; /* NULL for a generated source, such as --random */
    struct infile file;
    struct input in;
};

/* On failure there is nothing to close. */
MUST_CHECK enum status loader_open(struct source_loader *loader, const struct source *source,
                                   const struct settings *settings, struct budget *budget,
                                   struct error *err);
void loader_close(struct source_loader *loader);

/* Loads the next pattern. A rule given with -r replaces its own. On failure there is nothing to
 * release. */
MUST_CHECK enum status loader_next(struct source_loader *loader, struct pattern *pattern,
                                   struct error *err);

/* Opens a source, loads its first pattern as loader_next does, and closes it. */
MUST_CHECK enum status load_one_pattern(struct pattern *pattern, const struct source *source,
                                        const struct settings *settings, struct budget *budget,
                                        struct error *err);

/* Makes the pattern of a source that is not read, such as --random. The caller releases it, after a
 * failure too. */
MUST_CHECK enum status generate_pattern(struct pattern *pattern, const struct source *source,
                                        const struct settings *settings, struct error *err);

/* Whether another pattern follows. It is always false without --each, and may wait for input. */
MUST_CHECK enum status loader_has_more(struct source_loader *loader, bool *more, struct error *err);

enum { SEED_SIZE = 17 };

/* Generates a random seed, and prints it on standard error. */
MUST_CHECK enum status draw_seed(char seed[SEED_SIZE], struct error *err);

#endif
