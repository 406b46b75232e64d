/* Output names with fields: %d is the frame's index, %g its generation, %i the job's index, and %n
 * the source's stem, which is its name without folder or extension. */
#ifndef LIFE_CLI_FILES_TEMPLATE_H
#define LIFE_CLI_FILES_TEMPLATE_H

#include "cli/files/path.h"
#include "sink/sink.h"

struct name_template {
    const char *text; /* NULL for standard output */
    bool by_frame;    /* it has %d or %g */
    bool by_index;    /* it has %d */
    bool by_job;      /* it has %i */
    bool by_source;   /* it has %n */
    /* %n stands next to an unpadded number, so names can clash: "a1" + "0" and "a" + "10". */
    bool source_meets_number;
};

MUST_CHECK enum status template_parse(struct name_template *out, const char *text,
                                      struct error *err);

MUST_CHECK enum status template_expand(const struct name_template *template, struct frame_id frame,
                                       char path[PATH_MAX], struct error *err);

/* Whether a source other than `source` could give a file the name `file`, in any folder. */
bool template_may_name(const struct name_template *template, const char *file, const char *source);

/* Writes the template with `fields` put in before its extension, and returns that. */
const char *template_suggest(const struct name_template *template, const char *fields,
                             char suggestion[PATH_MAX]);

#endif
