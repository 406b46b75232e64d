#include "format/parser.h"

#include <stdio.h>
#include <string.h>

void parser_warn(const struct format_parser *parser, struct location location, const char *message)
{
    if (parser->options->warn)
        parser->options->warn(parser->options->context, location, message);
}

enum status parser_start_blocks(struct format_parser *parser, struct blocks **blocks,
                                struct error *err)
{
    TRY(blocks_new(blocks, parser->options->budget, err));
    parser->pattern->cells = blocks_cells(*blocks);
    return STATUS_OK;
}

enum status parser_next_line(struct format_parser *parser, const char *signature, struct span *line,
                             struct error *err)
{
    for (;; parser->seen_signature = true) {
        int byte;
        TRY(scanner_skip_space(parser->scanner, &byte, err));
        TRY(scanner_peek_line(parser->scanner, 0, TO_LINE_END, line, err));
        if (byte != *signature || !span_starts_with(*line, signature))
            return STATUS_OK;
        if (parser->seen_signature) {
            line->end = line->at;
            return STATUS_OK;
        }
        TRY(scanner_take_line(parser->scanner, line, err));
    }
}

static enum status parse_notation(struct notation *notation, const char *prefix, struct span text,
                                  struct error *err)
{
    /* This holds one byte more than the longest rule, so that notation_parse refuses one that is
     * too long instead of seeing it truncated. */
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
    return notation_is_long_range(text) ||
           parse_notation(&notation, "", text, &ignored) == STATUS_OK;
}

enum status parser_find_rule(struct format_parser *parser, struct error *err)
{
    const struct read_options *options = parser->options;
    if (parser->holds_rule) {
        const char *held = parser->embedded_rule->data->text;
        if (!span_equals(span_of(held), parser->rule_name.text))
            return fail_at(err, STATUS_BAD_INPUT, parser->rule_location,
                           "the rule is \"%s\", but the file holds \"@RULE %s\"",
                           parser->rule_name.text, held);
        return pattern_keep_rule(parser->pattern, parser->embedded_rule, options->budget, err);
    }
    struct rule rule = {0};
    *err = parser->rule_name.refusal;
    enum status status = options->find_rule
                             ? options->find_rule(options->context, &parser->rule_name, &rule, err)
                             : STATUS_BAD_INPUT;
    if (status == STATUS_OK)
        status = pattern_keep_rule(parser->pattern, &rule, options->budget, err);
    else
        err->location = parser->rule_location;
    rule_release(&rule);
    return status;
}

/* For `text` that is no notation, as `err` says. */
static enum status set_rule_name(struct format_parser *parser, struct span text,
                                 struct location location, struct error *err)
{
    const enum status status = rule_name_parse(&parser->rule_name, text, err, err);
    if (status != STATUS_OK) {
        err->location = location;
        return status;
    }
    parser->rule_location = location;
    parser->pattern->grid = parser->rule_name.grid;
    parser->history_rule = false;
    parser->awaits_rule = parser->may_hold_rule && !parser->rule_name.resembles_notation;
    return parser->awaits_rule ? STATUS_OK : parser_find_rule(parser, err);
}

enum status parser_set_rule(struct format_parser *parser, struct span text,
                            struct location location, struct error *err)
{
    struct notation notation;
    text = span_trimmed(text);
    const bool is_long_range = notation_is_long_range(text);
    enum status status =
        is_long_range ? notation_parse_long_range(&notation, text, parser->options->budget, err)
                      : parse_notation(&notation, "", text, err);
    parser->awaits_rule = false;
    if (status == STATUS_BAD_INPUT && !is_long_range && !parser->options->rule)
        return set_rule_name(parser, text, location, err);
    if (status == STATUS_BAD_INPUT && parser->options->rule) {
        /* The caller replaces the rule, so it may be unknown. Its grid still applies. */
        (void)span_take_until(&text, ":");
        status = parse_notation(&notation, "Life", text, err);
    }
    if (status != STATUS_OK) {
        err->location = location;
        return status;
    }
    if (notation.has_dash && !parser->options->rule)
        parser_warn(parser, location, NOTATION_DASH_WARNING);
    if (notation.history && parser->options->marks && !parser->options->rule)
        TRY(notation_add_marks(&notation.rule, FAMILY_HISTORY, err));
    parser->rule_location = location;
    parser->pattern->grid = notation.grid;
    parser->history_rule = notation.history;
    status = pattern_keep_rule(parser->pattern, &notation.rule, parser->options->budget, err);
    rule_release(&notation.rule);
    return status;
}

enum status parser_set_generation(struct format_parser *parser, struct span *text,
                                  struct location location, struct error *err)
{
    int64_t generation;
    if (!span_take_integer(text, &generation) || generation < 0 ||
        (text->at < text->end && !is_blank(*text->at)))
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "the generation must be a whole number, 0 or more");
    if (generation > MAX_GENERATION)
        return fail_at(err, STATUS_LIMIT, location, "the generation passes 2^62");
    parser->pattern->generation = generation;
    return STATUS_OK;
}

bool parser_take_parity(struct format_parser *parser, struct span text)
{
    if (!span_equals(span_trimmed(text), ODD_GENERATION_COMMENT) || is_blank(*text.at))
        return false;
    parser->pattern->generation = 1;
    return true;
}

bool is_hash_line(struct span line)
{
    return span_take_word(&line, "#");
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

enum status parser_add_comment(struct format_parser *parser, char kind, struct span text,
                               struct error *err)
{
    if (text.at < text.end && is_blank(*text.at))
        text.at++;
    text.end = span_is_blank(text) ? text.at : span_trimmed(text).end;
    /* Comments do not count as filler, or a file that was written with the most comments
     * allowed (MAX_COMMENT_BYTES) might not open again. */
    scanner_discount_filler(parser->scanner, sizeof "#C\r\n" + span_length(text));
    return pattern_add_comment(parser->pattern, kind, text.at, span_length(text),
                               parser->options->budget, err);
}

enum status parser_add_hash_comment(struct format_parser *parser, struct span line,
                                    struct error *err)
{
    static const struct {
        char letter, kind;
    } markers[] = {{'C', 'C'}, {'c', 'C'}, {'D', 'C'}, {'N', 'N'}, {'O', 'O'}};
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        if (take_marker(&line, markers[i].letter))
            return parser_add_comment(parser, markers[i].kind, line, err);
    /* In "#CThis" the C is a marker, but in "#Created" it is not. */
    const bool marked =
        span_length(line) > 2 && line.at[1] == 'C' && (line.at[2] < 'a' || line.at[2] > 'z');
    line.at += marked ? 2 : 1;
    return parser_add_comment(parser, 'C', line, err);
}

const char *byte_name(int byte, char name[BYTE_NAME_SIZE])
{
    if (byte > ' ' && byte <= '~')
        (void)snprintf(name, BYTE_NAME_SIZE, "'%c'", byte);
    else
        (void)snprintf(name, BYTE_NAME_SIZE, "byte 0x%02X", (unsigned)(uint8_t)byte);
    return name;
}
