/* The texts of --help, --version and --list. */
#ifndef LIFE_CLI_OPTIONS_HELP_H
#define LIFE_CLI_OPTIONS_HELP_H

#include "base/output.h"

/* Returns the topics of --help in turn, and NULL after the last. */
const char *help_topic_at(size_t index);

/* With a NULL topic, writes the common options of all topics. */
void write_help(struct output *out, const char *topic);
void write_version(struct output *out);
void write_builtins(struct output *out);

/* A few lines on standard error, for someone who gave no source. */
void print_short_usage(void);

#endif
