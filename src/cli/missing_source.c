#include "cli/missing_source.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "format/builtin.h"

/* Advice for the names that match a shell wildcard. The first match is taken. */
struct name_advice {
    const char *wildcard, *advice;
};

static const struct name_advice file_advice[] = {
    {"*://*", "life does not download; pipe the file in from curl"},
    {"x[spq][0-9]*_*", "an apgcode needs an @ before it"},
    {"*[bo$]!", "a pattern's own text needs -p before it"},
    {"[Bb][0-9]*[Ss][0-9]*", "a rule needs -r before it"},
    {"~/*", "the shell does not expand a quoted ~"},
    {"\xE2\x80\x93*", "an option starts with a plain hyphen, and this is an en dash"},
    {"\xE2\x80\x94*", "an option starts with plain hyphens, and this is an em dash"},
};

static const char no_cells[] = "this apgcode names no cells; only xs, xp and xq codes do";

static const struct name_advice builtin_advice[] = {
    {"yl[0-9]*", no_cells},
    {"ov_*", no_cells},
    {"zz_*", no_cells},
    {"PATHOLOGICAL", no_cells},
    {"methuselah_[0-9]*", no_cells},
    {"messless_[0-9]*", no_cells},
    {"megasized_[0-9]*", no_cells},
    {"[Xx][SPQspq][0-9]*", "an apgcode is in lower case and has an underscore, as in @xq4_153"},
    {"soup", "a soup needs a seed, as in @soup:abc"},
    {"random", "a random pattern is made with --random WxH"},
};

static const char *find_advice(const struct name_advice *table, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (fnmatch(table[i].wildcard, name, 0) == 0)
            return table[i].advice;
    return NULL;
}

/* The report's option, if `name` looks like the columns that belong after its "=". Otherwise NULL.
 */
static const char *option_for_columns(const char *name, const struct settings *settings)
{
    const struct span word = {name, name + strcspn(name, ",")};
    for (enum statistic i = 0; settings->report.kind == REPORT_STATS && i < STATISTICS; i++)
        if (span_equals(word, statistic_name(i)))
            return "--stats";
    for (size_t i = 0; settings->report.kind == REPORT_IDENTIFY && i < IDENTIFY_COLUMNS; i++)
        if (span_equals(word, identify_column_name(i)) || span_equals(word, "all"))
            return "--identify";
    return NULL;
}

enum status explain_missing_file(const char *name, const struct settings *settings,
                                 struct error *err)
{
    const char *cause = strerror(ENOENT);
    struct builtin_entry entry;
    struct error unknown;
    if (builtin_find(&entry, name, &unknown) == STATUS_OK)
        return fail(err, STATUS_IO, "%.200s: %s; the built-in pattern is @%s", name, cause,
                    entry.name);
    const char *option = option_for_columns(name, settings);
    if (option)
        return fail(err, STATUS_IO, "%.200s: %s; columns are given as %s=%.200s", name, cause,
                    option, name);
    const char *advice = *name && span_has_only(span_of(name), "0123456789")
                             ? "a number of generations needs -n before it"
                             : find_advice(file_advice, COUNT_OF(file_advice), name);
    return advice ? fail(err, STATUS_IO, "%.200s: %s; %s", name, cause, advice) : STATUS_IO;
}

enum status explain_missing_builtin(const char *name, struct error *err)
{
    char argument[PATH_MAX];
    snprintf(argument, sizeof argument, "@%s", name);
    if (access(argument, F_OK) == 0)
        return fail(err, STATUS_BAD_INPUT, "no such built-in pattern; write the file as ./@%.200s",
                    name);
    if (access(name, F_OK) == 0)
        return fail(err, STATUS_BAD_INPUT, "no such built-in pattern; a file needs no @ before it");
    const char *advice = find_advice(builtin_advice, COUNT_OF(builtin_advice), name);
    return advice ? fail(err, STATUS_BAD_INPUT, "%s", advice) : STATUS_BAD_INPUT;
}
