#include "cli/options.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/values.h"

static const char *statistic_choice(size_t index)
{
    return index < STATISTICS ? statistic_name((enum statistic)index) : NULL;
}

static enum status add_column(struct stats_columns *columns, struct substring word,
                              struct error *err)
{
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)word.length, word.start);
    size_t choice;
    TRY(parse_choice(&choice, name, statistic_choice, err));
    for (size_t i = 0; i < columns->count; i++)
        if (columns->list[i] == choice)
            return fail(err, STATUS_USAGE, "the column %s is given twice", name);
    columns->list[columns->count++] = (enum statistic)choice;
    return STATUS_OK;
}

static enum status choose_report(struct settings *settings, enum report kind, struct error *err)
{
    if (settings->report.kind != REPORT_NONE && settings->report.kind != kind)
        return fail(err, STATUS_USAGE, "give only one report at a time");
    settings->report.kind = kind;
    return STATUS_OK;
}

static enum status take_identify(struct settings *settings, const char *value, struct error *err)
{
    (void)value;
    return choose_report(settings, REPORT_IDENTIFY, err);
}

static enum status take_stats(struct settings *settings, const char *value, struct error *err)
{
    TRY(choose_report(settings, REPORT_STATS, err));
    settings->report.columns.count = 0;
    const char *rest = value ? value : "generation,population,x,y,width,height";
    do {
        rest += strspn(rest, " ");
        const struct substring word = {rest, strcspn(rest, ",")};
        TRY(add_column(&settings->report.columns, word, err));
        rest += word.length;
    } while (*rest++ == ',');
    return STATUS_OK;
}

static enum status take_with_source(struct settings *settings, const char *value, struct error *err)
{
    (void)value, (void)err;
    settings->report.with_source = true;
    return STATUS_OK;
}

static enum status take_json(struct settings *settings, const char *value, struct error *err)
{
    (void)value, (void)err;
    settings->report.json = true;
    return STATUS_OK;
}

static enum status complete_identify(struct settings *settings, struct error *err)
{
    struct output_settings *output = &settings->output;
    if (settings->run.every != 0 && !output->name.by_frame)
        return fail(err, STATUS_USAGE, "--identify writes one row for a pattern; leave out -e");
    settings->run.every = 0;
    if (settings->run.goal == GOAL_NONE)
        settings->run.generations = DEFAULT_LIMIT;
    if (!settings->report.json && !output->format && !output->name.text && isatty(STDOUT_FILENO))
        output->format = "table";
    return STATUS_OK;
}

static enum status complete(struct settings *settings, struct error *err)
{
    if (settings->report.kind == REPORT_IDENTIFY)
        TRY(complete_identify(settings, err));
    if (settings->report.with_source && settings->report.kind == REPORT_NONE)
        return fail(err, STATUS_USAGE, "--with-source needs a report, such as --stats");
    if (!settings->report.json)
        return STATUS_OK;
    if (settings->report.kind == REPORT_NONE)
        return fail(err, STATUS_USAGE, "--json needs a report, such as --stats");
    const char *format = settings->output.format;
    if (format && strcasecmp(format, "json") != 0)
        return fail(err, STATUS_USAGE, "--json and -f %.80s ask for different formats", format);
    settings->output.format = "json";
    return STATUS_OK;
}

static const struct flag flags[] = {
    {0, "stats", "[=COLUMNS]",
     "generation,population,x,y,width,height;\n"
     "on request also births,deaths",
     take_stats},
    {'i', "identify", NULL,
     "its kind, period, speed or lifespan, and name;\n"
     "-n is then the limit (default 1e6)",
     take_identify},
    {0, "with-source", NULL, "put a column with the source's name first", take_with_source},
    {0, "json", NULL, "write JSON Lines; -f table aligns, -f svg charts", take_json},
};

const struct flag_group report_flags = {"Reports, written as CSV instead of the pattern", flags,
                                        COUNT_OF(flags), complete};
