/* What the parsers of all formats share: rules, generations, comments and cell states. */
#ifndef LIFE_FORMAT_PARSER_H
#define LIFE_FORMAT_PARSER_H

#include "format/format.h"
#include "format/scanner.h"
#include "pattern/blocks.h"
#include "rule/notation.h"

/* The state of parsing one pattern. After a failure the caller releases `pattern`, with any cells
 * that it has by then. */
struct format_parser {
    struct scanner *scanner;
    const struct read_options *options;
    struct pattern *pattern;
    struct npy_array *array; /* outlives the pattern, since an array may hold several */
    bool history_rule; /* the file has a rule such as LifeHistory, whose odd states are live */
    bool is_only;      /* no later pattern of the input will be read */
    bool in_body;      /* the comments and any header are read; for skipping a malformed pattern */
    bool past_body;    /* nothing is left to skip */
    bool seen_signature;    /* for parser_next_line */
    unsigned highest_state; /* that parser_note_state has seen */
    struct location highest_state_location, rule_location;
    /* An RLE may hold its rule file below the cells, so looking for that waits until they are read.
     */
    bool may_hold_rule, awaits_rule;
    struct rule_name rule_name;
    bool holds_rule;            /* `embedded_rule` is this pattern's */
    struct rule *embedded_rule; /* the last that the input held; it outlives the pattern */
};

enum { BYTE_NAME_SIZE = 16 };

void parser_warn(const struct format_parser *parser, struct location location, const char *message);

/* Gives the pattern an empty set of cells to fill. */
MUST_CHECK enum status parser_start_blocks(struct format_parser *parser, struct blocks **blocks,
                                           struct error *err);

/* For formats that start with a signature line and have no terminator. Peeks at the next line that
 * is neither blank nor the signature. It is empty at the end of the pattern: the end of the input,
 * or a second signature. */
MUST_CHECK enum status parser_next_line(struct format_parser *parser, const char *signature,
                                        struct span *line, struct error *err);

/* Whether `text` is a rule that the program can run. */
bool is_known_rule(struct span text);

/* Parses the file's rule, with its grid if it names one, and gives both to the pattern. */
MUST_CHECK enum status parser_set_rule(struct format_parser *parser, struct span text,
                                       struct location location, struct error *err);

/* Gives the pattern the rule file called `rule_name`: the one it holds, or else any other. */
MUST_CHECK enum status parser_find_rule(struct format_parser *parser, struct error *err);

/* Consumes a number from `text` and makes it the generation of the pattern. */
MUST_CHECK enum status parser_set_generation(struct format_parser *parser, struct span *text,
                                             struct location location, struct error *err);

/* `text` is what follows a comment character. If it is ODD_GENERATION_COMMENT, this sets the
 * generation to 1 and returns true. */
bool parser_take_parity(struct format_parser *parser, struct span text);

/* Whether the first byte that is not blank is '#'. */
bool is_hash_line(struct span line);

/* Consumes a marker such as "#C" if it starts the line and a blank or nothing follows it. */
bool take_marker(struct span *line, char letter);

/* Adds a comment of `kind` (see struct comments). `text` is what follows the marker: one leading
 * blank is dropped, and any more are kept. */
MUST_CHECK enum status parser_add_comment(struct format_parser *parser, char kind, struct span text,
                                          struct error *err);

/* Adds a line that starts with '#' as a comment of the kind that its marker says. */
MUST_CHECK enum status parser_add_hash_comment(struct format_parser *parser, struct span line,
                                               struct error *err);

/* How many states the file's cells may have, which its rule or the replacement decides. With more
 * than two, a reader keeps them all, and passes each to parser_note_state. */
unsigned parser_states(const struct format_parser *parser);
bool parser_allows_state(const struct format_parser *parser, int64_t state);
MUST_CHECK enum status parser_fail_bad_state(const struct format_parser *parser, int64_t state,
                                             struct location location, struct error *err);

/* Refuses a state that the cells may not have, and otherwise updates `highest_state`. */
MUST_CHECK enum status parser_note_state(struct format_parser *parser, int64_t state,
                                         struct location location, struct error *err);

/* Once the cells are read, gives the pattern the rule that will run. Unless the options keep its
 * marks, or it holds state 6, a History pattern becomes a two-state one. */
MUST_CHECK enum status parser_settle_rule(struct format_parser *parser, struct error *err);

/* Spells a byte for an error message: quoted if it is printable, and otherwise in hexadecimal. */
const char *byte_name(int byte, char name[BYTE_NAME_SIZE]);

#endif
