/* A text file with a rule on each line, as --rules takes. The rules themselves are not parsed. */
#ifndef LIFE_FORMAT_RULE_LIST_H
#define LIFE_FORMAT_RULE_LIST_H

#include "base/budget.h"
#include "base/input.h"

struct rule_line {
    const char *text; /* without the blanks around it, or a comment */
    uint64_t number;
};

/* Zeros are an empty list. */
struct rule_list {
    struct rule_line *lines;
    size_t count, capacity;
    char *text;
};

/* A file without a rule is refused. The caller releases the list, after a failure too. */
MUST_CHECK enum status rule_list_read(struct rule_list *list, struct input *in,
                                      struct budget *budget, struct error *err);
void rule_list_release(struct rule_list *list);

#endif
