/* Detects, before any work is done, that two patterns, pictures or charts would be written to a
 * file or stream that can hold only one; and that a source may be an output. */
#ifndef LIFE_CLI_FILES_CLASHES_H
#define LIFE_CLI_FILES_CLASHES_H

#include "cli/output_format.h"

/* Checks that the outputs of different sources, of the patterns of --each, or of the jobs of a
 * sweep do not clash. It goes by the fields of the name, and lists no jobs. */
MUST_CHECK enum status clashes_check_sources(const struct settings *settings,
                                             const struct output_format *format,
                                             struct budget *budget, struct error *err);

/* Checks the frames of one job against each other. */
MUST_CHECK enum status clashes_check_frames(const struct name_template *name,
                                            const struct output_format *format, uint64_t frames,
                                            struct error *err);

/* Whether source `index`, which is not the first, must wait until the earlier ones have been
 * written, because it or a later source may be one of their outputs. */
bool clashes_source_must_wait(const struct settings *settings, size_t index);

#endif
