#include "cli/options/options.h"

static enum status take_output(struct settings *settings, const char *value, struct error *err)
{
    return template_parse(&settings->output.name, value, err);
}

static const struct flag flags[] = {
    {'o', "output", "FILE",
     "write to FILE; .gz compresses; %d or %05d is the\n"
     "frame, %g its generation, %n the source, %i the job",
     .take = take_output, .is_common = true},
    {'f', "format", "NAME", "see below (default: FILE's extension, else rle)",
     SETS_TEXT(output.format), .is_common = true},
};

const struct flag_group output_flags = {"output", "Output", flags, COUNT_OF(flags), NULL};
