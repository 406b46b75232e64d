/* The texts of --help, --version and --list. */
#ifndef LIFE_CLI_OPTIONS_HELP_H
#define LIFE_CLI_OPTIONS_HELP_H

#include "base/output.h"

void write_help(struct output *out);
void write_version(struct output *out);
void write_builtins(struct output *out);

/* A few lines on standard error, for someone who gave no source. */
void print_short_usage(void);

#endif
