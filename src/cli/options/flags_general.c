#include "cli/options/options.h"

#include "cli/options/help.h"
#include "cli/options/values.h"

static enum status take_help(struct settings *settings, const char *value, struct error *err)
{
    settings->action = ACTION_HELP;
    if (!value)
        return STATUS_OK;
    size_t index;
    TRY(parse_choice(&index, value, help_topic_at, err));
    settings->help_topic = help_topic_at(index);
    return STATUS_OK;
}

static const struct flag flags[] = {
    {'q', "quiet", NULL, "no warnings and no progress", SETS_TRUE(run.quiet)},
    {'v', "verbose", NULL, "report the engine, the kernel and the rate", SETS_TRUE(run.verbose)},
    {0, "progress", NULL, "show progress even without a terminal", SETS_TRUE(run.progress)},
    {'h', "help", "[=TOPIC]", "show the common options, or those of TOPIC, or all",
     .take = take_help},
    {0, "version", NULL, "show the version and the kernels that run here",
     SETS_ACTION(ACTION_VERSION)},
};

const struct flag_group general_flags = {"messages", "Messages", flags, COUNT_OF(flags), NULL};
