/* What the readers of all formats share. */
#ifndef LIFE_FORMAT_PARSER_H
#define LIFE_FORMAT_PARSER_H

#include "format/format.h"
#include "format/scanner.h"
#include "pattern/blocks.h"
#include "rule/notation.h"

/* One pattern on its way in. After a failure the caller releases `pattern`, cells and all. */
struct reading {
    struct scanner *scanner;
    const struct read_options *options;
    struct pattern *pattern;
    bool history; /* the file's rule has more states, of which the odd ones are live */
};

/* A format that patterns can be read from. */
struct input_format {
    const char *name;
    const char *signature;                /* how the telling line starts, or NULL */
    bool (*recognises)(struct span line); /* the same for a format without one, or NULL */
    enum status (*read)(struct reading *reading, struct error *err); /* NULL: refused by name */
};

enum { HISTORY_BOUNDARY_STATE = 6, BYTE_NAME_SIZE = 16 };

void reading_warn(const struct reading *reading, struct location location, const char *message);

/* Gives the pattern an empty set of cells to fill. */
MUST_CHECK enum status reading_start_blocks(struct reading *reading, struct blocks **blocks,
                                            struct error *err);

/* Whether life can run the rule so spelled. */
bool is_known_rule(struct span text);

/* Takes the file's rule and grid. */
MUST_CHECK enum status reading_set_rule(struct reading *reading, struct span text,
                                        struct location location, struct error *err);

MUST_CHECK enum status reading_set_generation(struct reading *reading, struct span *text,
                                              struct location location, struct error *err);

/* If `text`, which follows a comment's marker, is ODD_GENERATION_NOTE, sets the generation to 1. */
bool reading_take_parity(struct reading *reading, struct span text);

/* Consumes "#" and `letter` if they start the line and stand alone. */
bool take_marker(struct span *line, char letter);

/* `text` follows the marker. One blank at its start is a separator, and any more are kept. */
MUST_CHECK enum status reading_add_comment(struct reading *reading, char kind, struct span text,
                                           struct error *err);

/* `line` starts with '#'. */
MUST_CHECK enum status reading_add_hash_comment(struct reading *reading, struct span line,
                                                struct error *err);

/* Whether the file's rule has this state, and it can be reduced to live (odd) or dead. */
bool reading_allows_state(const struct reading *reading, int64_t state);
void reading_describe_bad_state(const struct reading *reading, int64_t state,
                                struct location location, struct error *err);

/* A byte as a message may show it. */
const char *byte_name(int byte, char name[BYTE_NAME_SIZE]);

#endif
