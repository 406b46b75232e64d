#include "cli/files/clashes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The part of a source's name that %n puts into output names. It must be unique. */
struct source_stem {
    struct span stem;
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

static struct span without_outer_digits(struct span part)
{
    while (part.at < part.end && is_digit(part.end[-1]))
        part.end--;
    while (part.at < part.end && is_digit(*part.at))
        part.at++;
    return part;
}

static int compare_stems(const void *first, const void *second)
{
    const struct span a = ((const struct source_stem *)first)->stem;
    const struct span b = ((const struct source_stem *)second)->stem;
    if (span_length(a) != span_length(b))
        return span_length(a) < span_length(b) ? -1 : 1;
    return memcmp(a.at, b.at, span_length(a));
}

static enum status check_stems(const struct source_settings *sources,
                               const struct name_template *name, struct source_stem *stems,
                               struct error *err)
{
    for (size_t i = 0; i < sources->count; i++) {
        const struct span stem = path_split(sources->list[i].name).stem;
        stems[i].stem = name->source_meets_number ? without_outer_digits(stem) : stem;
        stems[i].source = sources->list[i].name;
    }
    qsort(stems, sources->count, sizeof *stems, compare_stems);
    for (size_t i = 1; i < sources->count; i++)
        if (compare_stems(&stems[i - 1], &stems[i]) == 0)
            return fail(err, STATUS_USAGE,
                        "%.150s and %.150s would get the same name from %.100s; %s",
                        stems[i - 1].source, stems[i].source, name->text,
                        name->source_meets_number ? "set the number apart, as in %n-%d"
                                                  : "run them separately");
    return STATUS_OK;
}

enum status clashes_check_sources(const struct settings *settings,
                                  const struct output_format *format, struct budget *budget,
                                  struct error *err)
{
    const struct name_template *name = &settings->output.name;
    if (name->by_job && !name->source_meets_number)
        return STATUS_OK;
    const bool clashes_within_source =
        !name->by_job && !name->by_index && (name->by_frame || !can_share(name, format));
    if (clashes_within_source && sweep_is_asked_for(&settings->sweep))
        return refuse(name, format, "jobs", "-%i", err);
    if (clashes_within_source && settings->sources.each)
        return refuse(name, format, "patterns", "-%04d", err);
    if (settings->sources.count == 1)
        return STATUS_OK;
    if (!name->by_source) {
        const bool one_stream = !name->by_frame && can_share(name, format);
        return one_stream ? STATUS_OK : refuse(name, format, "sources", "-%n", err);
    }
    struct source_stem *stems = budget_alloc(budget, settings->sources.count, sizeof *stems, err);
    if (!stems)
        return STATUS_LIMIT;
    const enum status status = check_stems(&settings->sources, name, stems, err);
    budget_free(stems);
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

static bool is_standard_output(const char *path)
{
    struct stat file, output;
    return fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode) &&
           stat(path, &file) == 0 && file.st_dev == output.st_dev && file.st_ino == output.st_ino;
}

/* Such an output may replace a file of any name. */
static bool first_output_is_link(const struct name_template *name, const struct source *source)
{
    const struct frame_id first = {.source = source->name, .labels = &(struct job_labels){0}};
    char path[PATH_MAX];
    struct stat entry;
    return template_expand(name, first, path, &(struct error){0}) == STATUS_OK &&
           lstat(path, &entry) == 0 && S_ISLNK(entry.st_mode);
}

bool clashes_source_must_wait(const struct settings *settings, size_t index)
{
    const struct name_template *name = &settings->output.name;
    const struct source *source = &settings->sources.list[index];
    if (!name->text)
        return source->kind == SOURCE_FILE && is_standard_output(source->name);
    /* A file for the whole run appears only at the end. */
    if (!name->by_source && !name->by_job && !name->by_frame)
        return false;
    if (first_output_is_link(name, source - 1))
        return true;
    char path[PATH_MAX];
    return source->kind == SOURCE_FILE &&
           path_follow_links(source->name, path, &(struct error){0}) == STATUS_OK &&
           template_may_name(name, path + path_folder_length(path), source->name);
}
