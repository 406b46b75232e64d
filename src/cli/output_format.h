/* What a run writes: the format that -f or the output's name selects, and the sink for it. */
#ifndef LIFE_CLI_OUTPUT_FORMAT_H
#define LIFE_CLI_OUTPUT_FORMAT_H

#include "job/driver.h"
#include "format/format.h"

struct product {
    const char *name;
    const char *extension; /* without the dot, or NULL */
    bool binary;
    bool shares_stream, shares_file; /* as for a picture_format */
    int64_t samples; /* how many steps to divide a run into, if -e does not say; or 0 */
    /* One of these four is set. */
    bool apgcode;
    const struct format *pattern;
    const struct picture_format *picture;
    const struct table_format *table;
};

static inline bool product_is_movie(const struct product *product)
{
    return product->picture && product->picture->movie;
}

/* The formats for patterns and pictures, and those for reports; NULL after the last. */
const char *product_name_at(size_t index);
const char *report_name_at(size_t index);

/* Whether one of those formats goes by this extension. */
bool product_has_extension(struct substring extension);

MUST_CHECK enum status product_choose(struct product *out, const struct settings *settings,
                                      struct error *err);

/* On failure *out is NULL. */
MUST_CHECK enum status product_sink_new(struct sink **out, const struct product *product,
                                        const struct resources *resources,
                                        struct destination *destination, struct error *err);

#endif
