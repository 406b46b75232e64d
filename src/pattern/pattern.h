/* Cells, and everything else that a pattern file records. */
#ifndef LIFE_PATTERN_PATTERN_H
#define LIFE_PATTERN_PATTERN_H

#include "pattern/copy.h"
#include "rule/grid.h"
#include "rule/rule.h"

enum { MAX_COMMENT_BYTES = 16 << 20, PATTERN_NAME_SIZE = 256 };

/* Comment lines as in RLE, but without the '#'. Each is a letter (N name, O author, C comment), the
 * text if there is any, and '\n'. The text may hold any other byte, and there is no final NUL. */
struct comments {
    char *lines;
    size_t length, capacity;
};

struct pattern {
    struct cells *cells; /* all inside the grid */
    const struct rule *rule;
    struct rule *own_rule; /* the rule read from its file, freed with the pattern; or NULL */
    struct grid grid;
    int64_t generation;
    struct comments comments;
    bool positioned;    /* the source said where the cells are */
    struct rect canvas; /* the full rectangle of a picture or soup as loaded; otherwise empty */
};

/* Life on the unbounded plane at generation 0, with no `cells` yet. */
void pattern_init(struct pattern *pattern);
void pattern_release(struct pattern *pattern);

/* Releases nothing that `out` held. After a failure it must be released all the same. */
MUST_CHECK enum status pattern_copy(struct pattern *out, const struct pattern *pattern,
                                    struct budget *budget, struct error *err);

/* Gives the pattern a copy of `rule` as its own. */
MUST_CHECK enum status pattern_keep_rule(struct pattern *pattern, const struct rule *rule,
                                         struct budget *budget, struct error *err);

/* `text` holds no line break. */
MUST_CHECK enum status pattern_add_comment(struct pattern *pattern, char kind, const char *text,
                                           size_t length, struct budget *budget, struct error *err);

/* Copies the first name among the comments, abridged if need be; empty if there is none. */
void pattern_name(const struct pattern *pattern, char name[PATTERN_NAME_SIZE]);

/* Moves the pattern to another grid. If it is `positioned` and lies inside the grid, it stays where
 * it is; otherwise it is centred. A pattern larger than the grid is STATUS_BAD_INPUT. */
MUST_CHECK enum status pattern_set_grid(struct pattern *pattern, const struct grid *grid,
                                        struct budget *budget, struct error *err);

#endif
