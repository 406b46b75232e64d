#include "cli/options/options.h"

#include <string.h>

#include "cli/files/infile.h"
#include "cli/options/values.h"

static enum status take_seeds(struct settings *settings, const char *value, struct error *err)
{
    settings->sweep.has_seeds = true;
    return parse_range(&settings->sweep.first_seed, &settings->sweep.last_seed, value, err);
}

static enum status read_rules(struct sweep_settings *sweep, struct budget *budget,
                              struct error *err)
{
    const struct source source = source_from_argument(sweep->rules_argument);
    const bool is_piped = source.kind == SOURCE_STANDARD_INPUT;
    sweep->rules_name = is_piped ? source.name : sweep->rules_argument;
    struct infile file;
    struct input in;
    TRY(infile_open(&file, is_piped ? NULL : sweep->rules_argument, &in, err));
    struct error cause;
    const enum status status = rule_list_read(&sweep->rules, &in, budget, &cause);
    infile_close(&file);
    if (status == STATUS_OK || status == STATUS_STOPPED)
        return status;
    return fail(err, status, "--rules %.200s: %s", sweep->rules_argument, cause.message);
}

static enum status complete(struct settings *settings, struct error *err)
{
    struct sweep_settings *sweep = &settings->sweep;
    if (!sweep_is_asked_for(sweep))
        return STATUS_OK;
    if (settings->report.kind == REPORT_MERGE)
        return fail(err, STATUS_USAGE, "--merge runs nothing; leave out --rules");
    if (settings->run.checkpoint)
        return fail(err, STATUS_USAGE, "a checkpoint holds one pattern, and a sweep has many");
    if (!sweep->rules_argument)
        return STATUS_OK;
    if (settings->run.has_rule)
        return fail(err, STATUS_USAGE, "give either -r or --rules, not both");
    if (strcmp(sweep->rules_argument, "-") == 0 && reads_standard_input(&settings->sources))
        return fail(err, STATUS_USAGE, "standard input cannot hold both the rules and a pattern");
    settings->budget->limit = settings->run.max_memory;
    return read_rules(sweep, settings->budget, err);
}

static const struct flag flags[] = {
    {0, "rules", "FILE", "run once under the rule on each line", SETS_TEXT(sweep.rules_argument)},
    {0, "seeds", "A..B", "run once for each seed: --seed's text and a number", .take = take_seeds},
};

const struct flag_group sweep_flags = {"sweeps",
                                       "Sweeps: a job for each source, rule, --density and seed",
                                       flags, COUNT_OF(flags), complete};
