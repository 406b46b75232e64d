#include "render/caption_template.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/path_parts.h"
#include "base/text.h"
#include "pattern/font.h"

enum { MAX_TEMPLATE_LENGTH = 250 };

enum status caption_template_check(const char *text, struct error *err)
{
    TRY(font_check(text, err));
    if (strlen(text) > MAX_TEMPLATE_LENGTH)
        return fail(err, STATUS_USAGE, "a label has at most %d characters", MAX_TEMPLATE_LENGTH);
    for (; (text = strchr(text, '%')); text += 2)
        if (!text[1] || !strchr("gpn%", text[1]))
            return fail(err, STATUS_USAGE,
                        "a label can hold %%g, %%p and %%n; write %%%% for a percent sign");
    return STATUS_OK;
}

void caption_template_init(struct caption_template *template, const char *text,
                           const struct pattern *start, const char *source, int64_t last_generation)
{
    *template = (struct caption_template){
        .text = text, .generation_digits = (size_t)snprintf(NULL, 0, "%" PRId64, last_generation)};
    for (; (text = strchr(text, '%')); text += 2)
        template->has_population |= text[1] == 'p';
    pattern_name(start, template->name);
    const struct span stem = path_split(source).stem;
    if (!*template->name)
        snprintf(template->name, sizeof template->name, "%.*s", (int)span_length(stem), stem.at);
}

static void append(char text[CAPTION_TEXT_SIZE], const char *more)
{
    const size_t length = strlen(text), room = CAPTION_TEXT_SIZE - length;
    if (room > strlen("…"))
        text_abridge(text + length, room, more);
}

/* A number that ends its line stays next to the words before it. Any other keeps its last digit in
 * place, next to what follows. */
static void append_number(char text[CAPTION_TEXT_SIZE], const char *digits, size_t *most_digits,
                          bool ends_line)
{
    *most_digits = max_size(*most_digits, strlen(digits));
    append(text, ends_line ? digits : "");
    for (size_t i = strlen(digits); i < *most_digits; i++)
        append(text, FIGURE_SPACE);
    append(text, ends_line ? "" : digits);
}

enum status caption_template_expand(struct caption_template *template,
                                    const struct pattern *pattern, char text[CAPTION_TEXT_SIZE],
                                    struct error *err)
{
    uint128 count = 0;
    if (template->has_population)
        TRY(cells_population(pattern->cells, &count, err));
    char generation[UINT128_TEXT_SIZE], population[UINT128_TEXT_SIZE];
    snprintf(generation, sizeof generation, "%" PRId64, pattern->generation);
    uint128_text(count, population);
    *text = '\0';
    for (const char *at = template->text; *at; at++) {
        const int field = *at == '%' ? *++at : 0;
        const bool ends_line = strcspn(at + 1, "\r\n") == 0;
        if (field == 'g')
            append_number(text, generation, &template->generation_digits, ends_line);
        else if (field == 'p')
            append_number(text, population, &template->population_digits, ends_line);
        else if (field == 'n')
            append(text, template->name);
        else if (*at != '\r')
            append(text, (const char[]){*at, '\0'});
    }
    return STATUS_OK;
}
