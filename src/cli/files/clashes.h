/* Refuses, before any work is done, an output that would send two results to one name. */
#ifndef LIFE_CLI_FILES_CLASHES_H
#define LIFE_CLI_FILES_CLASHES_H

#include "cli/output_format.h"

/* Among the results of different sources. */
MUST_CHECK enum status clashes_check_sources(const struct settings *settings,
                                             const struct output_format *format,
                                             struct budget *budget, struct error *err);

/* Among the frames of one job. */
MUST_CHECK enum status clashes_check_frames(const struct name_template *name,
                                            const struct output_format *format, uint64_t frames,
                                            struct error *err);

#endif
