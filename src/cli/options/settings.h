/* What the command line asks for, with the defaults filled in. Strings point into argv. */
#ifndef LIFE_CLI_OPTIONS_SETTINGS_H
#define LIFE_CLI_OPTIONS_SETTINGS_H

#include "cli/files/rule_search.h"
#include "cli/files/template.h"
#include "cli/options/placement.h"
#include "engine/engine.h"
#include "format/rule_list.h"
#include "pattern/pattern_edit.h"
#include "sink/frames.h"
#include "sink/identify.h"
#include "sink/stats.h"

enum action { ACTION_RUN, ACTION_HELP, ACTION_VERSION, ACTION_LIST };

enum source_kind {
    SOURCE_FILE,
    SOURCE_STANDARD_INPUT,
    SOURCE_TEXT,  /* --pattern */
    SOURCE_WORDS, /* --text */
    SOURCE_BUILTIN,
    SOURCE_APGCODE,
    SOURCE_SOUP,
    SOURCE_RANDOM,
    SOURCE_BLANK, /* an empty pattern, for --place without any other source */
};

struct source {
    enum source_kind kind;
    const char *name; /* for messages, reports and %n in an output name; a SOURCE_FILE's path */
    const char *text; /* a pattern, words, a built-in's name, an apgcode or a soup's seed */
    struct size size; /* of a SOURCE_RANDOM */
};

/* NULL unless the source is a file. */
static inline const char *source_path(const struct source *source)
{
    return source->kind == SOURCE_FILE ? source->name : NULL;
}

/* The arrays here and in edit_settings are allocated once, with an item for each argument. */
struct source_settings {
    struct source *list;
    size_t count;
    struct placement *placements; /* one for each --place */
    size_t placement_count;
    bool each; /* --each: run every pattern of a source, not only the first */
    bool has_density;
    double density;
    bool has_symmetry;
    size_t symmetry;    /* of @soup: and --soups (see pattern/soup_symmetry.h) */
    const char *seed;   /* NULL for a random seed */
    bool seed_is_drawn; /* in a job's settings: the user gave none */
    const char *live; /* --live: which symbols or pixels are live cells (see struct read_options) */
};

/* Each job has a copy of the settings, with one rule, density and seed (cli/parameters.h). */
struct sweep_settings {
    const char *rules_argument, *rules_name; /* --rules as given and for messages; or NULL */
    struct rule_list rules;
    double *densities;
    size_t density_count;
    bool has_seeds;
    int64_t first_seed, last_seed;
};

static inline bool sweep_is_asked_for(const struct sweep_settings *sweep)
{
    return sweep->rules_argument || sweep->density_count > 1 || sweep->has_seeds;
}

struct edit {
    bool rewinds; /* by `generations`; otherwise the edit is `geometric` */
    int64_t generations;
    struct pattern_edit geometric;
};

struct edit_settings {
    struct edit *list;
    size_t count;
};

/* The most generations that an analysis may run, unless -n or --to is given. */
enum { DEFAULT_LIMIT = 1000000, DEFAULT_SOUP_LIMIT = 100000 };

/* The goal is the generation at which a run ends. The field `generations` below is either a number
 * to advance by (-n, relative) or a generation to advance to (--to, absolute). */
enum goal { GOAL_NONE, GOAL_RELATIVE, GOAL_ABSOLUTE };

struct run_settings {
    enum goal goal;
    bool until_stable; /* the goal is then only an upper limit */
    int64_t generations;
    int64_t every; /* generations between frames; 0 makes the last generation the only frame */
    bool has_rule, has_grid;
    struct rule rule;
    struct grid grid;
    bool grid_is_option;   /* it is from --torus or --bounded, not from a rule's suffix */
    bool history_rule;     /* --rule named a rule such as LifeHistory */
    bool marks;            /* a History rule keeps its states */
    bool rule_has_dash;    /* --rule was written with a dash, as in B3/S1-5 */
    const char *rule_path; /* or NULL */
    const char *rule_file; /* the value of --rule if it is no notation, or NULL */
    struct rule_name rule_name;
    struct rule_search *rule_search;
    size_t threads;
    enum engine_kind engine;
    const struct kernel *kernel;
    size_t max_memory;                      /* bytes */
    const char *checkpoint;                 /* or NULL */
    double checkpoint_interval, time_limit; /* seconds; the limit may be infinite */
    bool quiet, verbose, progress;
};

struct output_settings {
    struct name_template name;
    const char *format; /* NULL if the file's extension decides */
    bool play, loop;
    bool has_view; /* --view was given, if only to name the default */
};

enum report {
    REPORT_NONE,
    REPORT_STATS,
    REPORT_IDENTIFY,
    REPORT_CENSUS,
    REPORT_OBJECTS,
    REPORT_FIND,
    REPORT_SOUPS,
    REPORT_MERGE
};

struct report_settings {
    enum report kind;
    struct chosen_columns columns; /* of --stats or --identify */
    struct label_list labels;      /* --with */
    bool by_generation;            /* --merge --with generation */
    bool json, no_header;
    int64_t soups, first_soup; /* --soups and --first */
    bool has_first_soup;
    struct source target; /* of --find */
};

/* Whether it is --soups with --stats. */
static inline bool report_lists_soups(const struct report_settings *report)
{
    return report->kind == REPORT_SOUPS && report->columns.count > 0;
}

static inline bool report_is_of_soups(const struct report_settings *report)
{
    return report->kind == REPORT_SOUPS || report->kind == REPORT_MERGE;
}

struct settings {
    struct budget *budget;
    enum action action;
    const char *help_topic; /* or NULL */
    struct source_settings sources;
    struct sweep_settings sweep;
    struct edit_settings edits;
    struct run_settings run;
    struct output_settings output;
    struct picture_options picture;
    size_t key_capacity; /* of the camera's list of keys */
    struct report_settings report;
};

#endif
