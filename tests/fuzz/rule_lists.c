/* The reader of --rules: each rule is a piece of one line, and the lines come in order. */
#include <string.h>

#include "base/span.h"
#include "format/rule_list.h"
#include "fuzz.h"

void fuzz_rule_list(struct bytes input)
{
    static struct input in;
    struct bytes rest = input;
    input_init_trickle(&in, &rest);
    struct rule_list list = {0};
    const enum status status = rule_list_read(&list, &in, &small_budget, &err);
    if (status != STATUS_OK)
        require_clear_refusal(status);
    for (size_t i = 0; status == STATUS_OK && i < list.count; i++) {
        const char *text = list.lines[i].text;
        require(*text && !is_blank(*text) && !strpbrk(text, "\r\n"));
        require(memcmp(text, input.at + (text - list.text), strlen(text)) == 0);
        require(list.lines[i].number > (i > 0 ? list.lines[i - 1].number : 0));
    }
    rule_list_release(&list);
}
