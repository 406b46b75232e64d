#include "cli/files/clashes.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What tells a source's output names from those of the others. */
struct identity {
    struct substring stem;
    const char *source;
};

static bool can_share(const struct name_template *name, const struct output_format *format)
{
    return name->text ? format->shares_file : format->shares_stream;
}

static enum status refuse(const struct name_template *name, const struct output_format *format,
                          const char *what, const char *fields, struct error *err)
{
    if (!name->text)
        return fail(err, STATUS_USAGE, "several %s cannot share one %s stream; use -o 'out%s.%s'",
                    what, format->name, fields, format->extension);
    char suggestion[PATH_MAX];
    return fail(err, STATUS_USAGE, "several %s would be written to %.200s; use -o '%.200s'", what,
                name->text, template_suggest(name, fields, suggestion));
}

static struct substring without_outer_digits(struct substring part)
{
    while (part.length > 0 && isdigit((unsigned char)part.start[part.length - 1]))
        part.length--;
    while (part.length > 0 && isdigit((unsigned char)*part.start))
        part = (struct substring){part.start + 1, part.length - 1};
    return part;
}

static int compare_identities(const void *first, const void *second)
{
    const struct substring a = ((const struct identity *)first)->stem;
    const struct substring b = ((const struct identity *)second)->stem;
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    return memcmp(a.start, b.start, a.length);
}

static enum status check_stems(const struct source_settings *sources,
                               const struct name_template *name, struct identity *identities,
                               struct error *err)
{
    for (size_t i = 0; i < sources->count; i++) {
        const struct substring stem = path_split(sources->list[i].name).stem;
        identities[i].stem = name->source_meets_number ? without_outer_digits(stem) : stem;
        identities[i].source = sources->list[i].name;
    }
    qsort(identities, sources->count, sizeof *identities, compare_identities);
    for (size_t i = 1; i < sources->count; i++)
        if (compare_identities(&identities[i - 1], &identities[i]) == 0)
            return fail(err, STATUS_USAGE,
                        "%.150s and %.150s would get the same name from %.100s; %s",
                        identities[i - 1].source, identities[i].source, name->text,
                        name->source_meets_number ? "set the number apart, as in %n-%d"
                                                  : "run them separately");
    return STATUS_OK;
}

enum status clashes_check_sources(const struct settings *settings,
                                  const struct output_format *format, struct budget *budget,
                                  struct error *err)
{
    const struct name_template *name = &settings->output.name;
    if (settings->sources.each && !name->by_index && (name->by_frame || !can_share(name, format)))
        return refuse(name, format, "patterns", "-%04d", err);
    if (settings->sources.count == 1)
        return STATUS_OK;
    if (!name->by_source) {
        const bool one_stream = !name->by_frame && can_share(name, format);
        return one_stream ? STATUS_OK : refuse(name, format, "sources", "-%n", err);
    }
    struct identity *identities =
        budget_alloc(budget, settings->sources.count, sizeof *identities, err);
    if (!identities)
        return STATUS_LIMIT;
    const enum status status = check_stems(&settings->sources, name, identities, err);
    budget_free(identities);
    return status;
}

enum status clashes_check_frames(const struct name_template *name,
                                 const struct output_format *format, uint64_t frames,
                                 struct error *err)
{
    if (frames <= 1 || format->table || name->by_frame || output_format_is_movie(format) ||
        can_share(name, format))
        return STATUS_OK;
    return refuse(name, format, "frames", "-%04d", err);
}
