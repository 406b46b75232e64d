#include "format/rule_list.h"

#include <string.h>

#include "base/array.h"
#include "base/span.h"

/* A comment starts at a '#' that begins a word, since the path of a rule file may hold one. */
static struct span without_comment(struct span line)
{
    for (const char *at = line.at; at < line.end; at++)
        if (*at == '#' && (at == line.at || is_blank(at[-1])))
            return (struct span){line.at, at};
    return line;
}

/* A spreadsheet quotes a rule that has a comma. */
static struct span without_quotes(struct span text)
{
    const bool quoted = span_length(text) >= 2 && *text.at == '"' && text.end[-1] == '"';
    return quoted ? span_trimmed((struct span){text.at + 1, text.end - 1}) : text;
}

enum status rule_list_read(struct rule_list *list, struct input *in, struct budget *budget,
                           struct error *err)
{
    TRY(input_read_text(in, &list->text, budget, err));
    uint64_t number = 1;
    for (struct span rest = span_of(list->text); rest.at < rest.end; number++) {
        struct span line = span_take_until(&rest, "\r\n");
        rest.at += strncmp(rest.at, "\r\n", 2) == 0 ? 2 : rest.at < rest.end;
        /* Files that were joined with cat may each begin with a byte order mark. */
        (void)span_take_word(&line, UTF8_BYTE_ORDER_MARK);
        const struct span rule = without_quotes(span_trimmed(without_comment(line)));
        if (span_length(rule) == 0)
            continue;
        TRY(ARRAY_RESERVE(budget, list->lines, list->capacity, list->count + 1, err));
        list->lines[list->count++] = (struct rule_line){rule.at, number};
        list->text[rule.end - list->text] = '\0';
    }
    if (list->count == 0)
        return fail(err, STATUS_BAD_INPUT, "it holds no rule; write one on each line, as B3/S23");
    return STATUS_OK;
}

void rule_list_release(struct rule_list *list)
{
    budget_free(list->lines);
    budget_free(list->text);
}
