#include "cli/options/options.h"

static enum status take_quiet(struct settings *settings, const char *value, struct error *err)
{
    (void)value, (void)err;
    settings->run.quiet = true;
    return STATUS_OK;
}

static enum status take_verbose(struct settings *settings, const char *value, struct error *err)
{
    (void)value, (void)err;
    settings->run.verbose = true;
    return STATUS_OK;
}

static enum status take_progress(struct settings *settings, const char *value, struct error *err)
{
    (void)value, (void)err;
    settings->run.progress = true;
    return STATUS_OK;
}

static enum status take_help(struct settings *settings, const char *value, struct error *err)
{
    (void)value, (void)err;
    settings->action = ACTION_HELP;
    return STATUS_OK;
}

static enum status take_version(struct settings *settings, const char *value, struct error *err)
{
    (void)value, (void)err;
    settings->action = ACTION_VERSION;
    return STATUS_OK;
}

static const struct flag flags[] = {
    {'q', "quiet", NULL, "no warnings and no progress", take_quiet},
    {'v', "verbose", NULL, "report the engine, the kernel and the rate", take_verbose},
    {0, "progress", NULL, "show progress even without a terminal", take_progress},
    {'h', "help", NULL, "show this help", take_help},
    {0, "version", NULL, "show the version and the kernels that run here", take_version},
};

const struct flag_group general_flags = {"Messages", flags, COUNT_OF(flags), NULL};
