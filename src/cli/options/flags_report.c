#include "cli/options/options.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/options/values.h"

static const char *statistic_choice(size_t index)
{
    return index < STATISTICS ? statistic_name((enum statistic)index) : NULL;
}

static enum status parse_word_choice(size_t *choice, struct span word, choice_name_fn *name_at,
                                     struct error *err)
{
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)span_length(word), word.at);
    return parse_choice(choice, name, name_at, err);
}

static enum status parse_columns(struct chosen_columns *columns, const char *text,
                                 choice_name_fn *name_at, struct error *err)
{
    columns->count = 0;
    struct span rest = span_of(text);
    do {
        size_t choice;
        TRY(parse_word_choice(&choice, span_trimmed(span_take_until(&rest, ",")), name_at, err));
        for (size_t i = 0; i < columns->count; i++)
            if (columns->list[i] == choice)
                return fail(err, STATUS_USAGE, "the column %s is given twice", name_at(choice));
        columns->list[columns->count++] = choice;
    } while (span_take_word(&rest, ","));
    return STATUS_OK;
}

static enum status choose_report(struct settings *settings, enum report kind, struct error *err)
{
    const enum report before = settings->report.kind;
    if ((before == REPORT_SOUPS && kind == REPORT_STATS) ||
        (before == REPORT_STATS && kind == REPORT_SOUPS))
        kind = REPORT_SOUPS;
    else if (before != REPORT_NONE && before != kind)
        return fail(err, STATUS_USAGE, "give only one report at a time");
    settings->report.kind = kind;
    return STATUS_OK;
}

static enum status take_identify(struct settings *settings, const char *value, struct error *err)
{
    TRY(choose_report(settings, REPORT_IDENTIFY, err));
    struct chosen_columns *columns = &settings->report.columns;
    if (value && strcasecmp(value, "all") != 0)
        return parse_columns(columns, value, identify_column_name, err);
    columns->count = value ? IDENTIFY_COLUMNS : IDENTIFY_DEFAULT_COLUMNS;
    for (size_t i = 0; i < columns->count; i++)
        columns->list[i] = i;
    return STATUS_OK;
}

static enum status take_stats(struct settings *settings, const char *value, struct error *err)
{
    TRY(choose_report(settings, REPORT_STATS, err));
    return parse_columns(&settings->report.columns,
                         value ? value : "generation,population,x,y,width,height", statistic_choice,
                         err);
}

static const char *label_choice(size_t index)
{
    return index < LABELS ? label_name((enum label)index) : NULL;
}

static enum status take_with(struct settings *settings, const char *value, struct error *err)
{
    struct span rest = span_of(value);
    do {
        const struct span word = span_trimmed(span_take_until(&rest, ","));
        size_t choice;
        if (span_equals(word, "generation")) {
            settings->report.by_generation = true;
            continue;
        }
        TRY(parse_word_choice(&choice, word, label_choice, err));
        label_list_add(&settings->report.labels, (enum label)choice);
    } while (span_take_word(&rest, ","));
    settings->report.labels.shows_empty_jobs = true;
    return STATUS_OK;
}

static enum status take_with_source(struct settings *settings, const char *value, struct error *err)
{
    (void)value, (void)err;
    label_list_add(&settings->report.labels, LABEL_SOURCE);
    return STATUS_OK;
}

static enum status take_census(struct settings *settings, const char *value, struct error *err)
{
    (void)value;
    return choose_report(settings, REPORT_CENSUS, err);
}

static enum status take_objects(struct settings *settings, const char *value, struct error *err)
{
    (void)value;
    return choose_report(settings, REPORT_OBJECTS, err);
}

static enum status take_find(struct settings *settings, const char *value, struct error *err)
{
    if (settings->report.kind == REPORT_FIND)
        return fail(err, STATUS_USAGE, "--find looks for one pattern at a time");
    settings->report.target = source_from_argument(value);
    return choose_report(settings, REPORT_FIND, err);
}

static enum status take_soups(struct settings *settings, const char *value, struct error *err)
{
    TRY(choose_report(settings, REPORT_SOUPS, err));
    return parse_count(&settings->report.soups, value, 0, MAX_GENERATION, err);
}

static enum status take_first(struct settings *settings, const char *value, struct error *err)
{
    settings->report.has_first_soup = true;
    return parse_count(&settings->report.first_soup, value, 0, MAX_GENERATION, err);
}

static enum status take_merge(struct settings *settings, const char *value, struct error *err)
{
    (void)value;
    return choose_report(settings, REPORT_MERGE, err);
}

static enum status complete_identify(struct settings *settings, struct error *err)
{
    struct output_settings *output = &settings->output;
    if (settings->run.every != 0 && !output->name.by_frame)
        return fail(err, STATUS_USAGE, "--identify writes one row for a pattern; leave out -e");
    if (settings->run.until_stable)
        return fail(err, STATUS_USAGE, "--identify finds the lifespan by itself; leave out -s");
    settings->run.every = 0;
    if (settings->run.goal == GOAL_NONE)
        settings->run.generations = DEFAULT_LIMIT;
    if (!settings->report.json && !output->format && !output->name.text && isatty(STDOUT_FILENO))
        output->format = "table";
    return STATUS_OK;
}

static enum status complete_soups(struct settings *settings, struct error *err)
{
    struct run_settings *run = &settings->run;
    const struct source_settings *sources = &settings->sources;
    if (sources->count > 1 || (sources->count == 1 && sources->list[0].kind != SOURCE_RANDOM))
        return fail(err, STATUS_USAGE,
                    "--soups makes its own patterns, and takes no source but one --random");
    if (run->goal == GOAL_NONE)
        run->generations = DEFAULT_SOUP_LIMIT;
    return STATUS_OK;
}

static enum status complete_merge(const struct settings *settings, struct error *err)
{
    const struct run_settings *run = &settings->run;
    for (size_t i = 0; i < settings->sources.count; i++) {
        const struct source *source = &settings->sources.list[i];
        if (source->kind != SOURCE_FILE && source->kind != SOURCE_STANDARD_INPUT)
            return fail(err, STATUS_USAGE, "--merge reads reports, not patterns");
    }
    if (settings->report.labels.count > 0)
        return fail(err, STATUS_USAGE,
                    "--merge keeps the labels that its reports have; give --with to the runs");
    if (run->goal != GOAL_NONE || run->has_rule || run->has_grid)
        return fail(err, STATUS_USAGE, "--merge runs nothing; leave out -n, the rule and the grid");
    return STATUS_OK;
}

static enum status complete_soup_report(struct settings *settings, struct error *err)
{
    const bool merging = settings->report.kind == REPORT_MERGE;
    const char *flag = merging ? "--merge" : "--soups";
    const struct name_template *name = &settings->output.name;
    if (name->by_frame || name->by_source || name->by_job)
        return fail(err, STATUS_USAGE, "%s writes one report; leave out %%d, %%g, %%i and %%n",
                    flag);
    if (settings->run.every != 0 || settings->run.until_stable || settings->sources.each ||
        settings->edits.count + settings->sources.placement_count > 0)
        return fail(err, STATUS_USAGE, "%s takes none of -e, -s, --each, --place and the edits",
                    flag);
    return merging ? complete_merge(settings, err) : complete_soups(settings, err);
}

static enum status complete(struct settings *settings, struct error *err)
{
    if (settings->report.has_first_soup && settings->report.kind != REPORT_SOUPS)
        return fail(err, STATUS_USAGE, "--first needs --soups N");
    if (report_is_of_soups(&settings->report))
        TRY(complete_soup_report(settings, err));
    if (settings->report.kind == REPORT_IDENTIFY)
        TRY(complete_identify(settings, err));
    if (settings->report.target.kind == SOURCE_STANDARD_INPUT &&
        reads_standard_input(&settings->sources))
        return fail(err, STATUS_USAGE, "standard input cannot be both a source and what to find");
    const struct label_list *labels = &settings->report.labels;
    if (labels->count > 0 && settings->report.kind == REPORT_NONE)
        return fail(err, STATUS_USAGE, "%s needs a report, such as --stats",
                    labels->shows_empty_jobs ? "--with" : "--with-source");
    if (settings->report.by_generation && settings->report.kind != REPORT_MERGE)
        return fail(err, STATUS_USAGE, "generation is a label only for --merge; see --stats");
    if (settings->report.no_header && settings->report.kind == REPORT_NONE)
        return fail(err, STATUS_USAGE, "--no-header needs a report, such as --stats");
    if (!settings->report.json)
        return STATUS_OK;
    if (settings->report.kind == REPORT_NONE)
        return fail(err, STATUS_USAGE, "--json needs a report, such as --stats");
    const char *format = settings->output.format;
    if (format && strcasecmp(format, "json") != 0 && strcasecmp(format, "jsonl") != 0)
        return fail(err, STATUS_USAGE, "--json and -f %.80s ask for different formats", format);
    settings->output.format = "json";
    return STATUS_OK;
}

static const struct flag flags[] = {
    {0, "stats", "[=COLUMNS]",
     "generation,population,x,y,width,height;\n"
     "on request also births,deaths,states,live,fill,digest",
     .take = take_stats, .is_common = true},
    {'i', "identify", "[=COLUMNS]", "kind, period, speed, name; =all adds heat and more",
     .take = take_identify, .is_common = true},
    {0, "census", NULL, "count the objects: generation,apgcode,name,count", .take = take_census,
     .is_common = true},
    {0, "objects", NULL, "list each object with its box, period and motion", .take = take_objects},
    {0, "find", "SOURCE", "where it occurs, in any orientation and phase", .take = take_find},
    {0, "soups", "N", "settle N soups, and count the objects they leave", .take = take_soups,
     .is_common = true},
    {0, "first", "I", "the number of the first soup (default 0)", .take = take_first},
    {0, "merge", NULL, "add up reports of --soups or --census", .take = take_merge},
    {0, "with", "COLUMNS", "labels: source,index,name,rule,density,seed,symmetry",
     .take = take_with},
    {0, "with-source", NULL, "put a column with the source's name first", .take = take_with_source},
    {0, "no-header", NULL, "leave out the header row", SETS_TRUE(report.no_header)},
    {0, "json", NULL, "write JSON Lines; -f table aligns, -f svg charts", SETS_TRUE(report.json)},
};

const struct flag_group report_flags = {"reports", "Reports, written as CSV instead of the pattern",
                                        flags, COUNT_OF(flags), complete};
