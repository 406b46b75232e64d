#include "format/parser.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void reading_warn(const struct reading *reading, struct location location, const char *message)
{
    if (reading->options->warn)
        reading->options->warn(reading->options->warn_context, location, message);
}

enum status reading_start_blocks(struct reading *reading, struct blocks **blocks, struct error *err)
{
    TRY(blocks_new(blocks, reading->options->budget, err));
    reading->pattern->cells = blocks_cells(*blocks);
    return STATUS_OK;
}

static enum status parse_notation(struct notation *notation, const char *prefix, struct span text,
                                  struct error *err)
{
    /* One byte more than a rule may have, so that the parser sees when it is too long. */
    char copy[NOTATION_SIZE + 1];
    if (memchr(text.at, '\0', span_length(text)))
        return fail(err, STATUS_BAD_INPUT, "the rule holds a zero byte");
    (void)snprintf(copy, sizeof copy, "%s%.*s", prefix,
                   (int)min_size(span_length(text), NOTATION_SIZE), text.at);
    return notation_parse(notation, copy, err);
}

bool is_known_rule(struct span text)
{
    struct notation notation;
    struct error ignored;
    return parse_notation(&notation, "", text, &ignored) == STATUS_OK;
}

enum status reading_set_rule(struct reading *reading, struct span text, struct location location,
                             struct error *err)
{
    struct notation notation;
    text = span_trimmed(text);
    enum status status = parse_notation(&notation, "", text, err);
    if (status != STATUS_OK && reading->options->rule) {
        /* The rule is about to be replaced, but its grid still counts. */
        const char *colon = memchr(text.at, ':', span_length(text));
        text.at = colon ? colon : text.end;
        status = parse_notation(&notation, "Life", text, err);
    }
    if (status != STATUS_OK) {
        err->location = location;
        return status;
    }
    if (notation.history)
        reading_warn(reading, location, "the markings of a History rule are dropped");
    reading->pattern->grid = notation.grid;
    reading->history = notation.history;
    return pattern_keep_rule(reading->pattern, &notation.rule, reading->options->budget, err);
}

enum status reading_set_generation(struct reading *reading, struct span *text,
                                   struct location location, struct error *err)
{
    int64_t generation;
    if (!span_take_integer(text, &generation) || generation < 0 ||
        (text->at < text->end && !is_blank(*text->at)))
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "the generation must be a whole number, 0 or more");
    if (generation > MAX_GENERATION)
        return fail_at(err, STATUS_LIMIT, location, "the generation passes 2^62");
    reading->pattern->generation = generation;
    return STATUS_OK;
}

bool reading_take_parity(struct reading *reading, struct span text)
{
    if (!span_starts_with(text, ODD_GENERATION_NOTE) || is_blank(*text.at) ||
        span_length(span_trimmed(text)) != strlen(ODD_GENERATION_NOTE))
        return false;
    reading->pattern->generation = 1;
    return true;
}

bool take_marker(struct span *line, char letter)
{
    const size_t length = span_length(*line);
    if (length < 2 || line->at[0] != '#' || line->at[1] != letter ||
        (length > 2 && !is_blank(line->at[2])))
        return false;
    line->at += 2;
    return true;
}

enum status reading_add_comment(struct reading *reading, char kind, struct span text,
                                struct error *err)
{
    if (text.at < text.end && is_blank(*text.at))
        text.at++;
    text.end = span_is_blank(text) ? text.at : span_trimmed(text).end;
    /* Comments have a limit of their own, which must be the one that counts in a written file. */
    scanner_excuse(reading->scanner, sizeof "#C\r\n" + span_length(text));
    return pattern_add_comment(reading->pattern, kind, text.at, span_length(text),
                               reading->options->budget, err);
}

enum status reading_add_hash_comment(struct reading *reading, struct span line, struct error *err)
{
    static const struct {
        char letter, kind;
    } markers[] = {{'C', 'C'}, {'c', 'C'}, {'D', 'C'}, {'N', 'N'}, {'O', 'O'}};
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        if (take_marker(&line, markers[i].letter))
            return reading_add_comment(reading, markers[i].kind, line, err);
    /* In "#CThis" the C is a marker, but in "#Created" it is not. */
    const bool marked =
        span_length(line) > 2 && line.at[1] == 'C' && (line.at[2] < 'a' || line.at[2] > 'z');
    line.at += marked ? 2 : 1;
    return reading_add_comment(reading, 'C', line, err);
}

bool reading_allows_state(const struct reading *reading, int64_t state)
{
    return state >= 0 && state < (reading->history ? HISTORY_BOUNDARY_STATE : 2);
}

void reading_describe_bad_state(const struct reading *reading, int64_t state,
                                struct location location, struct error *err)
{
    if (reading->history && state == HISTORY_BOUNDARY_STATE)
        error_describe(err, location,
                       "state 6 of a History rule changes the evolution, and is not supported");
    else
        error_describe(err, location, "a cell has state %" PRId64 ", which the rule does not have",
                       state);
}

const char *byte_name(int byte, char name[BYTE_NAME_SIZE])
{
    if (byte > ' ' && byte <= '~')
        (void)snprintf(name, BYTE_NAME_SIZE, "'%c'", byte);
    else
        (void)snprintf(name, BYTE_NAME_SIZE, "byte 0x%02X", (unsigned)(uint8_t)byte);
    return name;
}
