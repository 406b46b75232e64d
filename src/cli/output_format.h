/* What a run writes: the format that -f or the output's name selects, and the sink for it. */
#ifndef LIFE_CLI_OUTPUT_FORMAT_H
#define LIFE_CLI_OUTPUT_FORMAT_H

#include "cli/options/settings.h"
#include "format/format.h"

struct target;

struct output_format {
    const char *name;
    const char *extension; /* without the dot, or NULL */
    bool binary;
    /* whether several frames may go to one pipe, and to one file */
    bool shares_stream, shares_file;
    int64_t intervals; /* without -e, divide a run into this many intervals; or 0 */
    /* One of these four is set. */
    bool apgcode;
    const struct format *pattern;
    const struct picture_format *picture;
    const struct table_format *table;
    const struct target *target; /* of --find, once it is loaded */
};

/* Whether all the frames of a job make one result, as in a GIF or an array. */
static inline bool output_format_is_movie(const struct output_format *format)
{
    return (format->picture && format->picture->movie) ||
           (format->pattern && format->pattern->storage == STORES_ARRAY);
}

/* These list the names of the formats of each kind. They return NULL after the last. */
const char *pattern_format_name_at(size_t index);
const char *picture_format_name_at(size_t index);
const char *report_name_at(size_t index);

/* Whether a pattern or picture format has this extension. */
bool output_format_has_extension(struct span extension);

MUST_CHECK enum status output_format_choose(struct output_format *out,
                                            const struct settings *settings, struct error *err);

/* Refuses, before anything is run, an output that needs objects under a rule that has none. */
MUST_CHECK enum status output_format_check_rule(const struct output_format *format,
                                                const struct report_settings *report,
                                                const struct rule *rule, struct error *err);

/* On failure *out is NULL. */
MUST_CHECK enum status output_format_new_sink(struct sink **out, const struct output_format *format,
                                              const struct settings *settings,
                                              const struct engine_options *engine,
                                              struct destination *destination, struct error *err);

#endif
