/* The option table, which drives both the parser and --help. Each group is a file of its own. */
#ifndef LIFE_CLI_OPTIONS_OPTIONS_H
#define LIFE_CLI_OPTIONS_OPTIONS_H

#include "cli/options/settings.h"

/* How a flag is stored. All but FLAG_HANDLER are written with the SETS_ macros below. */
enum flag_kind { FLAG_HANDLER, FLAG_SWITCH, FLAG_TEXT, FLAG_REAL, FLAG_ACTION };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): a row begins as --help shows it */
struct flag {
    char letter; /* or 0 */
    const char *name;
    const char *value; /* as --help shows it; in brackets if optional; NULL if there is none */
    const char *help;
    /* The handler of a FLAG_HANDLER. `value` is NULL if none was given. The parser puts the flag's
     * name in front of any error message. */
    enum status (*take)(struct settings *settings, const char *value, struct error *err);
    bool is_common; /* shown by --help without a topic */
    enum flag_kind kind;
    enum action action; /* for FLAG_ACTION */
    size_t offset;      /* of the member of struct settings that is set */
    double min, max;    /* for FLAG_REAL */
};

/* The offset of a member of struct settings. It does not compile unless the member has `type`. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type and a member cannot stand in parentheses */
#define OFFSET_AS(type, m) _Generic((struct settings){0}.m, type : offsetof(struct settings, m))

#define SETS_TRUE(member) .kind = FLAG_SWITCH, .offset = OFFSET_AS(bool, member)
#define SETS_TEXT(member) .kind = FLAG_TEXT, .offset = OFFSET_AS(const char *, member)
#define SETS_REAL(member, low, high)                                                               \
    .kind = FLAG_REAL, .offset = OFFSET_AS(double, member), .min = (low), .max = (high)
#define SETS_ACTION(chosen) .kind = FLAG_ACTION, .action = (chosen)

struct flag_group {
    const char *topic; /* as in --help=TOPIC */
    const char *title;
    const struct flag *flags;
    size_t count;
    /* May be NULL. Runs after the last argument: fills in defaults, and refuses combinations. */
    enum status (*complete)(struct settings *settings, struct error *err);
};

extern const struct flag_group source_flags, edit_flags, run_flags, sweep_flags, long_run_flags,
    output_flags, picture_flags, motion_flags, report_flags, general_flags;

/* Returns the groups in the order of --help, and NULL after the last. */
const struct flag_group *flag_group_at(size_t index);

/* Classifies an argument as a file, standard input or an @ source. The result points into
 * `argument`. */
struct source source_from_argument(const char *argument);

/* Adds an argument that is not an option to the list of sources. */
void add_source_argument(struct settings *settings, const char *argument);

/* Whether standard input is a source, or is placed. */
bool reads_standard_input(const struct source_settings *sources);

/* Does what -r would have done, in settings that are complete and have no rule. */
MUST_CHECK enum status settings_set_rule(struct settings *settings, const char *text,
                                         struct error *err);

/* Warns of each picture flag that has no effect on the chosen output format. Call it after the
 * defaults have been filled in. */
void warn_of_ignored_picture_flags(const struct settings *settings);

/* The caller releases the settings, after a failure too. */
MUST_CHECK enum status options_parse(struct settings *settings, int argc, char **argv,
                                     struct budget *budget, struct error *err);
void options_release(struct settings *settings);

#endif
