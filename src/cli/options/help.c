#include "cli/options/help.h"

#include <stdio.h>
#include <string.h>

#include "cli/options/options.h"
#include "cli/options/values.h"
#include "cli/output_format.h"
#include "format/builtin.h"

enum { HELP_COLUMN = 26, TITLE_COLUMN = 20 };

static const char every_topic[] = "all";

static const char usage[] =
    "Usage: life [OPTION]... [SOURCE]...    Run the Game of Life. For example:\n"
    "  life -n 1000 in.rle -o out.rle\n"
    "  life -n 4 @glider -f text\n"
    "  life -n 120 @glider_gun -o gun.gif\n"
    "  life --identify @copperhead\n"
    "  life --random 256x256 --torus 256x256 -n 1000 -e 100 --stats\n";

static void write_flag(struct output *out, const struct flag *flag)
{
    const char *value = flag->value ? flag->value : "";
    const char letter[] = {'-', flag->letter, ',', '\0'};
    char label[64];
    snprintf(label, sizeof label, "  %3s --%s%s%s", flag->letter ? letter : "", flag->name,
             *value == '[' ? "" : " ", value);
    const char *line = flag->help;
    do {
        const size_t length = strcspn(line, "\n");
        output_printf(out, "%-*s %.*s\n", HELP_COLUMN, line == flag->help ? label : "", (int)length,
                      line);
        line += length;
    } while (*line++ == '\n');
}

const char *help_topic_at(size_t index)
{
    if (index == 0)
        return every_topic;
    const struct flag_group *group = flag_group_at(index - 1);
    return group ? group->topic : NULL;
}

static void write_formats(struct output *out)
{
    char names[CHOICES_TEXT_SIZE];
    output_printf(out, "  Pattern formats: %s\n", choices_text(pattern_format_name_at, names));
    output_printf(out, "  Picture formats: %s\n", choices_text(picture_format_name_at, names));
    output_printf(out, "  Report formats:  %s\n", choices_text(report_name_at, names));
}

static void write_group(struct output *out, const struct flag_group *group, bool only_common)
{
    size_t written = 0;
    for (size_t i = 0; i < group->count; i++) {
        if (only_common && !group->flags[i].is_common)
            continue;
        if (written++ == 0)
            output_printf(out, "%s:\n", group->title);
        write_flag(out, &group->flags[i]);
    }
    if (group == &output_flags)
        write_formats(out);
    if (group == &general_flags && !only_common)
        output_text(
            out,
            "  Exit status: 0 done, 1 bad input or I/O error, 2 bad usage, 3 a limit reached\n");
    if (written > 0)
        output_text(out, "\n");
}

void write_help(struct output *out, const char *topic)
{
    if (!topic)
        output_printf(out, "%s\n", usage);
    for (size_t i = 0; flag_group_at(i); i++)
        if (!topic || strcmp(topic, every_topic) == 0 ||
            strcmp(topic, flag_group_at(i)->topic) == 0)
            write_group(out, flag_group_at(i), !topic);
    if (!topic) {
        output_text(out, "For more options, see --help=all, or --help=TOPIC with one of\n ");
        for (size_t i = 0; flag_group_at(i); i++)
            output_printf(out, " %s", flag_group_at(i)->topic);
        output_text(out, "\n");
    }
    output_text(out, "The full reference is man life.\n");
}

void write_version(struct output *out)
{
    output_text(out, PACKAGE_STRING "\nkernels:");
    for (size_t i = 0; kernel_available(i); i++)
        output_printf(out, " %s", kernel_name(kernel_available(i)));
    output_text(out, "\n");
}

void write_builtins(struct output *out)
{
    for (size_t i = 0; i < builtin_count; i++)
        output_printf(out, "%-*s %s\n", TITLE_COLUMN, builtin_at(i).name, builtin_at(i).title);
}

void print_short_usage(void)
{
    fprintf(stderr, "%s\nSee life --help for the options.\n", usage);
}
