#include "cli/files/template.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WIDTH_DIGITS = 3 };

/* A % field, or one literal character. */
struct template_token {
    enum { TOKEN_LITERAL, TOKEN_INDEX, TOKEN_GENERATION, TOKEN_JOB, TOKEN_SOURCE, TOKEN_BAD } kind;
    char literal;
    int width;
};

static struct template_token take_token(const char **text)
{
    const char first = *(*text)++;
    if (first != '%')
        return (struct template_token){TOKEN_LITERAL, first, 0};
    const size_t digits = strspn(*text, "0123456789");
    const int width = digits > 0 ? (int)strtol(*text, NULL, 10) : 0;
    const char letter = (*text)[digits];
    *text += digits + (letter != '\0');
    if (digits <= MAX_WIDTH_DIGITS && (letter == 'd' || letter == 'g'))
        return (struct template_token){letter == 'd' ? TOKEN_INDEX : TOKEN_GENERATION, 0, width};
    if (digits <= MAX_WIDTH_DIGITS && letter == 'i')
        return (struct template_token){TOKEN_JOB, 0, width};
    if (digits == 0 && (letter == 'n' || letter == '%'))
        return (struct template_token){letter == 'n' ? TOKEN_SOURCE : TOKEN_LITERAL, '%', 0};
    return (struct template_token){TOKEN_BAD, 0, 0};
}

static bool is_of_frame(struct template_token token)
{
    return token.kind == TOKEN_INDEX || token.kind == TOKEN_GENERATION;
}

static bool is_unpadded(struct template_token token)
{
    return (is_of_frame(token) || token.kind == TOKEN_JOB) && token.width <= 1;
}

static bool run_together(struct template_token source, struct template_token number)
{
    return source.kind == TOKEN_SOURCE && is_unpadded(number);
}

enum status template_parse(struct name_template *out, const char *text, struct error *err)
{
    *out = (struct name_template){.text = strcmp(text, "-") == 0 ? NULL : text};
    if (*text == '\0')
        return fail(err, STATUS_USAGE, "the name is empty");
    for (struct template_token previous = {0}; *text;) {
        const struct template_token token = take_token(&text);
        if (token.kind == TOKEN_BAD)
            return fail(err, STATUS_USAGE,
                        "a name can hold %%d, %%05d, %%g, %%08g, %%i and %%n; write %%%% for a "
                        "percent sign");
        if (is_unpadded(previous) && is_unpadded(token) &&
            (previous.kind == TOKEN_JOB) != (token.kind == TOKEN_JOB))
            return fail(err, STATUS_USAGE,
                        "names could clash; set the numbers apart, as in %%i-%%d");
        out->by_frame |= is_of_frame(token);
        out->by_job |= token.kind == TOKEN_JOB;
        out->by_index |= token.kind == TOKEN_INDEX;
        out->by_source |= token.kind == TOKEN_SOURCE;
        out->source_meets_number |= run_together(previous, token) || run_together(token, previous);
        previous = token;
    }
    return STATUS_OK;
}

/* Expands one token, and returns its length as snprintf does. */
static int print_token(char *buffer, size_t size, struct template_token token,
                       struct frame_id frame)
{
    if (token.kind == TOKEN_INDEX)
        return snprintf(buffer, size, "%0*" PRIu64, token.width, frame.index);
    if (token.kind == TOKEN_GENERATION)
        return snprintf(buffer, size, "%0*" PRId64, token.width, frame.generation);
    if (token.kind == TOKEN_JOB)
        return snprintf(buffer, size, "%0*" PRIu64, token.width, frame.labels->index);
    const struct span text = token.kind == TOKEN_SOURCE
                                 ? path_split(frame.source).stem
                                 : (struct span){&token.literal, &token.literal + 1};
    return snprintf(buffer, size, "%.*s", (int)span_length(text), text.at);
}

enum status template_expand(const struct name_template *template, struct frame_id frame,
                            char path[PATH_MAX], struct error *err)
{
    size_t length = 0;
    for (const char *text = template->text; *text;) {
        length += (size_t)print_token(path + length, PATH_MAX - length, take_token(&text), frame);
        if (length >= PATH_MAX)
            return fail(err, STATUS_IO, "%.60s...: the output's name is too long", path);
    }
    return STATUS_OK;
}

bool template_may_name(const struct name_template *template, const char *file, const char *source)
{
    struct name_template last;
    struct error err;
    char text[PATH_MAX];
    if (template_parse(&last, template->text + path_folder_length(template->text), &err) !=
            STATUS_OK ||
        !last.text)
        return true;
    /* Sources have different stems, so a name that is this one's is no other's. */
    if (last.by_source && !last.by_frame && !last.by_job &&
        template_expand(&last, (struct frame_id){.source = source}, text, &err) == STATUS_OK &&
        strcmp(text, file) == 0)
        return false;
    char *end = text;
    for (const char *rest = last.text; *rest;) {
        const struct template_token token = take_token(&rest);
        const char literal[] = {'\\', token.literal, '\0'};
        const char *glob = token.kind == TOKEN_LITERAL  ? literal
                           : token.kind == TOKEN_SOURCE ? "*"
                                                        : "[0-9]*";
        if (end + strlen(glob) >= text + sizeof text)
            return true;
        end = stpcpy(end, glob);
    }
    return fnmatch(text, file, 0) != FNM_NOMATCH;
}

const char *template_suggest(const struct name_template *template, const char *fields,
                             char suggestion[PATH_MAX])
{
    const char *rest = path_split(template->text).stem.end;
    snprintf(suggestion, PATH_MAX, "%.*s%s%s", (int)(rest - template->text), template->text, fields,
             rest);
    return suggestion;
}
