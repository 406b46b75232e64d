/* Messages for a source that does not exist, which name the likely mistake. */
#ifndef LIFE_CLI_MISSING_SOURCE_H
#define LIFE_CLI_MISSING_SOURCE_H

#include "cli/options/settings.h"

/* Opening the file has failed with ENOENT. Adds advice to the message if there is any, and returns
 * STATUS_IO. */
MUST_CHECK enum status explain_missing_file(const char *name, const struct settings *settings,
                                            struct error *err);

/* builtin_find has failed for @name. Replaces its message if another cause is likelier than a
 * misspelling, and returns STATUS_BAD_INPUT. */
MUST_CHECK enum status explain_missing_builtin(const char *name, struct error *err);

#endif
