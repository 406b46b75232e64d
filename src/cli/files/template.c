#include "cli/files/template.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WIDTH_DIGITS = 3 };

/* A field, or one character that stands for itself. */
struct piece {
    enum { PIECE_LITERAL, PIECE_INDEX, PIECE_GENERATION, PIECE_SOURCE, PIECE_BAD } kind;
    char literal;
    int width;
};

static struct piece take_piece(const char **text)
{
    const char first = *(*text)++;
    if (first != '%')
        return (struct piece){PIECE_LITERAL, first, 0};
    const size_t digits = strspn(*text, "0123456789");
    const int width = digits > 0 ? (int)strtol(*text, NULL, 10) : 0;
    const char letter = (*text)[digits];
    *text += digits + (letter != '\0');
    if (digits <= MAX_WIDTH_DIGITS && (letter == 'd' || letter == 'g'))
        return (struct piece){letter == 'd' ? PIECE_INDEX : PIECE_GENERATION, 0, width};
    if (digits == 0 && (letter == 'n' || letter == '%'))
        return (struct piece){letter == 'n' ? PIECE_SOURCE : PIECE_LITERAL, '%', 0};
    return (struct piece){PIECE_BAD, 0, 0};
}

static bool is_number(struct piece piece)
{
    return piece.kind == PIECE_INDEX || piece.kind == PIECE_GENERATION;
}

static bool run_together(struct piece source, struct piece number)
{
    return source.kind == PIECE_SOURCE && is_number(number) && number.width <= 1;
}

enum status template_parse(struct name_template *out, const char *text, struct error *err)
{
    *out = (struct name_template){.text = strcmp(text, "-") == 0 ? NULL : text};
    if (*text == '\0')
        return fail(err, STATUS_USAGE, "the name is empty");
    for (struct piece previous = {0}; *text;) {
        const struct piece piece = take_piece(&text);
        if (piece.kind == PIECE_BAD)
            return fail(
                err, STATUS_USAGE,
                "a name can hold %%d, %%05d, %%g, %%08g and %%n; write %%%% for a percent sign");
        out->by_frame |= is_number(piece);
        out->by_index |= piece.kind == PIECE_INDEX;
        out->by_source |= piece.kind == PIECE_SOURCE;
        out->source_meets_number |= run_together(previous, piece) || run_together(piece, previous);
        previous = piece;
    }
    return STATUS_OK;
}

/* Like snprintf. */
static int print_piece(char *room, size_t size, struct piece piece, struct frame_id frame)
{
    if (piece.kind == PIECE_INDEX)
        return snprintf(room, size, "%0*" PRIu64, piece.width, frame.index);
    if (piece.kind == PIECE_GENERATION)
        return snprintf(room, size, "%0*" PRId64, piece.width, frame.generation);
    const struct substring text = piece.kind == PIECE_SOURCE
                                      ? path_split(frame.source).stem
                                      : (struct substring){&piece.literal, 1};
    return snprintf(room, size, "%.*s", (int)text.length, text.start);
}

enum status template_expand(const struct name_template *template, struct frame_id frame,
                            char path[PATH_MAX], struct error *err)
{
    size_t length = 0;
    for (const char *text = template->text; *text;) {
        length += (size_t)print_piece(path + length, PATH_MAX - length, take_piece(&text), frame);
        if (length >= PATH_MAX)
            return fail(err, STATUS_IO, "%.60s...: the output's name is too long", path);
    }
    return STATUS_OK;
}

const char *template_suggest(const struct name_template *template, const char *fields,
                             char suggestion[PATH_MAX])
{
    const struct substring stem = path_split(template->text).stem;
    const char *rest = stem.start + stem.length;
    snprintf(suggestion, PATH_MAX, "%.*s%s%s", (int)(rest - template->text), template->text, fields,
             rest);
    return suggestion;
}
