#include "cli/options/options.h"

static const struct flag flags[] = {
    {'q', "quiet", NULL, "no warnings and no progress", SETS_TRUE(run.quiet)},
    {'v', "verbose", NULL, "report the engine, the kernel and the rate", SETS_TRUE(run.verbose)},
    {0, "progress", NULL, "show progress even without a terminal", SETS_TRUE(run.progress)},
    {'h', "help", NULL, "show this help; the full reference is man life", SETS_ACTION(ACTION_HELP)},
    {0, "version", NULL, "show the version and the kernels that run here",
     SETS_ACTION(ACTION_VERSION)},
};

const struct flag_group general_flags = {"Messages", flags, COUNT_OF(flags), NULL};
