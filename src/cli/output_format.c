#include "cli/output_format.h"

#include <string.h>

#include "analysis/objects/apgcode.h"
#include "base/text.h"
#include "cli/options/values.h"
#include "cli/terminal/message.h"
#include "cli/terminal/player.h"
#include "rule/notation.h"
#include "sink/array.h"
#include "sink/census.h"
#include "sink/find.h"
#include "sink/identify.h"
#include "sink/patterns.h"

enum { CHART_INTERVALS = 1000 };

/* Lists output formats, with the default first. Past the last, the result has no name. */
typedef struct output_format format_list_fn(size_t index);

static struct output_format text_output(const char *name, const char *extension)
{
    return (struct output_format){
        .name = name, .extension = extension, .shares_stream = true, .shares_file = true};
}

static struct output_format picture_output(const struct picture_format *format)
{
    return (struct output_format){
        .name = format->name,
        .extension = format->extension,
        .binary = format->binary,
        .shares_stream = format->shares_stream,
        .shares_file = format->shares_file,
        .picture = format,
    };
}

static struct output_format pattern_output_at(size_t index)
{
    size_t pattern_formats = 0;
    while (format_at(pattern_formats))
        pattern_formats++;
    if (index < pattern_formats) {
        struct output_format format =
            text_output(format_at(index)->name, format_at(index)->extension);
        format.pattern = format_at(index);
        format.binary = format.pattern->storage != STORES_TEXT;
        format.shares_stream = format.shares_file = format.pattern->storage != STORES_ARRAY;
        return format;
    }
    if (index == pattern_formats) {
        struct output_format format = text_output("apgcode", NULL);
        format.apgcode = true;
        return format;
    }
    index -= pattern_formats + 1;
    return index < picture_format_count ? picture_output(&picture_formats[index])
                                        : (struct output_format){0};
}

static struct output_format report_at(size_t index)
{
    static const struct {
        const char *name, *extension;
        const struct table_format *table;
    } reports[] = {
        {"csv", "csv", &csv_format},      {"json", "json", &json_format},
        {"jsonl", "jsonl", &json_format}, {"table", NULL, &aligned_format},
        {"svg", "svg", &chart_format},
    };
    if (index >= COUNT_OF(reports))
        return (struct output_format){0};
    struct output_format format = text_output(reports[index].name, reports[index].extension);
    format.table = reports[index].table;
    if (format.table == &chart_format)
        format.intervals = CHART_INTERVALS;
    return format;
}

static const char *output_format_name_at(size_t index)
{
    return pattern_output_at(index).name;
}

const char *pattern_format_name_at(size_t index)
{
    return pattern_output_at(index).picture ? NULL : output_format_name_at(index);
}

const char *picture_format_name_at(size_t index)
{
    return index < picture_format_count ? picture_formats[index].name : NULL;
}

const char *report_name_at(size_t index)
{
    return report_at(index).name;
}

/* Lists the report formats without the chart, which must therefore be the last of them. */
static const char *table_name_at(size_t index)
{
    return report_at(index).table == &chart_format ? NULL : report_name_at(index);
}

static bool find_extension(struct output_format *out, format_list_fn *list, struct span extension)
{
    for (size_t i = 0; (*out = list(i)).name; i++)
        if (span_equals(extension, out->extension))
            return true;
    return false;
}

bool output_format_has_extension(struct span extension)
{
    struct output_format format;
    return find_extension(&format, pattern_output_at, extension);
}

static struct span output_extension(const struct name_template *name)
{
    const struct span extension = path_split(name->text ? name->text : "").extension;
    /* An extension with a % conversion, as in frame.%04d, says nothing about the format. */
    return span_has_any(extension, "%") ? span_of("") : extension;
}

static bool has_generations(const struct report_settings *report)
{
    return report->kind == REPORT_STATS || report->kind == REPORT_CENSUS;
}

static enum status refuse_format(const struct settings *settings, struct error *err)
{
    const char *format = settings->output.format, *name = settings->output.name.text;
    const bool report = settings->report.kind != REPORT_NONE;
    struct output_format found;
    size_t index;
    if (!report && (format ? parse_choice(&index, format, report_name_at, err) == STATUS_OK
                           : find_extension(&found, report_at, path_split(name).extension)))
        return fail(err, STATUS_USAGE, "%s%.200s needs a report, such as --stats",
                    format ? "-f " : "-o ", format ? format : name);
    choice_name_fn *name_at = output_format_name_at;
    if (report)
        name_at = has_generations(&settings->report) ? report_name_at : table_name_at;
    const char *subject = report ? " for a report" : "";
    char choices[CHOICES_TEXT_SIZE];
    choices_text(name_at, choices);
    if (format)
        return fail(err, STATUS_USAGE, "-f %.80s: no such format%s; choose from %s", format,
                    subject, choices);
    return fail(err, STATUS_USAGE, "%.200s: unknown extension%s; choose a format with -f: %s", name,
                subject, choices);
}

static enum status find_format(struct output_format *out, const struct settings *settings,
                               struct error *err)
{
    const struct output_settings *output = &settings->output;
    const bool report = settings->report.kind != REPORT_NONE;
    format_list_fn *list = report ? report_at : pattern_output_at;
    choice_name_fn *name_at = report ? report_name_at : output_format_name_at;
    size_t index = 0;
    if (output->format && parse_choice(&index, output->format, name_at, err) != STATUS_OK)
        return refuse_format(settings, err);
    *out = list(index);
    const struct span extension = output_extension(&output->name);
    /* A report is text, so .txt suits it too. */
    if (output->format || span_length(extension) == 0 ||
        (report && span_equals(extension, "txt")) || find_extension(out, list, extension))
        return STATUS_OK;
    return refuse_format(settings, err);
}

static enum status check_chart(const struct settings *settings, struct error *err)
{
    const struct chosen_columns *columns = &settings->report.columns;
    if (settings->report.kind == REPORT_IDENTIFY)
        return fail(err, STATUS_USAGE,
                    "--identify has nothing to chart; use -f csv, json or table");
    if (settings->report.kind == REPORT_OBJECTS)
        return fail(err, STATUS_USAGE, "--objects has nothing to chart; --census has");
    if (settings->report.kind == REPORT_FIND)
        return fail(err, STATUS_USAGE, "--find has nothing to chart; use -f csv, json or table");
    if (report_is_of_soups(&settings->report))
        return fail(err, STATUS_USAGE,
                    "a report of soups has no generations to chart; use -f csv, json or table");
    if (settings->output.name.by_frame)
        return fail(err, STATUS_USAGE, "%.200s: one chart shows all frames; leave out %%d and %%g",
                    settings->output.name.text);
    size_t undrawn = 0;
    for (size_t i = 0; i < columns->count; i++)
        undrawn += columns->list[i] == STAT_GENERATION || columns->list[i] == STAT_DIGEST;
    if (undrawn > 0 && undrawn == columns->count)
        return fail(err, STATUS_USAGE, "a chart needs a column to draw, as in --stats=population");
    return STATUS_OK;
}

enum status output_format_choose(struct output_format *out, const struct settings *settings,
                                 struct error *err)
{
    TRY(find_format(out, settings, err));
    return out->table == &chart_format ? check_chart(settings, err) : STATUS_OK;
}

enum status output_format_check_rule(const struct output_format *format,
                                     const struct report_settings *report, const struct rule *rule,
                                     struct error *err)
{
    const char *flag = format->apgcode ? "-f apgcode" : NULL;
    if (report->kind == REPORT_CENSUS ||
        (report->kind == REPORT_SOUPS && !report_lists_soups(report)))
        flag = report->kind == REPORT_CENSUS ? "--census" : "--soups";
    if (report->kind == REPORT_OBJECTS)
        flag = "--objects";
    if (!flag || rule_has_objects(rule))
        return STATUS_OK;
    char text[NOTATION_SIZE];
    return fail(err, STATUS_USAGE,
                "%s needs a two-state rule of range 1, which %.100s is not; "
                "--stats and --identify work under every rule",
                flag, notation_text(rule, &(struct grid){0}, text));
}

static size_t widest_name(const struct source_settings *sources)
{
    size_t widest = 0;
    for (size_t i = 0; i < sources->count; i++)
        widest = max_size(widest, text_width(sources->list[i].name));
    return widest;
}

/* Prints a warning once, rather than again for every frame that it applies to. */
static void warn_once(void *context, const char *text)
{
    (void)context;
    message_warn_once(text);
}

enum status output_format_new_sink(struct sink **out, const struct output_format *format,
                                   const struct settings *settings,
                                   const struct engine_options *engine,
                                   struct destination *destination, struct error *err)
{
    struct budget *budget = engine->budget;
    if (settings->output.play)
        return player_new(out, format->picture, &settings->picture, destination, budget, err);
    if (format->picture) {
        struct picture_options options = settings->picture;
        options.warn = settings->run.quiet ? NULL : warn_once;
        return frames_sink_new(out, format->picture, &options, destination, budget, engine->pool,
                               err);
    }
    if (format->pattern) {
        const struct write_options options = {.budget = budget,
                                              .view = settings->picture.camera.window,
                                              .warn = settings->run.quiet ? NULL : warn_once};
        if (format->pattern->storage == STORES_ARRAY && !destination->file_per_frame)
            return array_sink_new(out, &options, destination, err);
        return patterns_sink_new(out, format->pattern, &options, destination, err);
    }
    if (format->apgcode) {
        const struct apgcode_limits limits = {DEFAULT_LIMIT, settings->run.time_limit};
        return apgcode_sink_new(out, limits, engine, destination, err);
    }
    const struct table_options options = {format->table,
                                          destination,
                                          budget,
                                          settings->report.labels,
                                          widest_name(&settings->sources),
                                          settings->report.no_header};
    if (settings->report.kind == REPORT_IDENTIFY)
        return identify_sink_new(out, &settings->report.columns, settings->run.goal != GOAL_NONE,
                                 &options, err);
    if (settings->report.kind == REPORT_CENSUS)
        return census_sink_new(out, engine, &options, err);
    if (settings->report.kind == REPORT_OBJECTS)
        return objects_sink_new(out, engine, &options, err);
    if (settings->report.kind == REPORT_FIND)
        return find_sink_new(out, format->target, engine, &options, err);
    return stats_sink_new(out, &settings->report.columns, &options, err);
}
