/* The names of rule files. */
#include <ctype.h>
#include <string.h>

#include "rule/notation_parts.h"
#include "rule/rule_file.h"

enum status rule_name_parse(struct rule_name *out, struct span text, const struct error *refusal,
                            struct error *err)
{
    *out = (struct rule_name){.refusal = *refusal};
    struct span suffix = text;
    const struct span name = span_trimmed(span_take_until(&suffix, ":"));
    bool is_name = span_length(name) > 0 && span_length(name) <= MAX_RULE_NAME_LENGTH &&
                   span_length(text) < NOTATION_SIZE && !memchr(text.at, '\0', span_length(text));
    for (size_t i = 0; is_name && i < span_length(name); i++) {
        is_name = (uint8_t)name.at[i] > ' ' && name.at[i] != '\x7F';
        out->text[i] = (char)(strchr("/\\", name.at[i]) ? '_' : name.at[i]);
    }
    if (!is_name) {
        *err = out->refusal;
        return STATUS_BAD_INPUT;
    }
    out->resembles_notation = span_has_any(name, "/,");
    out->has_grid = span_take_word(&suffix, ":");
    char lower[NOTATION_SIZE] = "";
    for (char *at = lower; suffix.at < suffix.end; suffix.at++)
        if (!is_blank(*suffix.at))
            *at++ = (char)tolower((uint8_t)*suffix.at);
    return out->has_grid ? notation_parse_grid(&out->grid, lower, err) : STATUS_OK;
}
