/* Parses the lines above the body of an RLE: titles, comments and the header. */
#include "format/limits.h"
#include "format/rle.h"

#define BODY_BYTES "0123456789bo.A$!"
#define STATE_BYTES "BCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy"
#define KEY_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
#define HEADER_SEPARATORS " \t,"
#define FORUM_TAG "[code]" /* precedes a pattern that was copied from a forum post */

static bool is_header(struct span line)
{
    return span_take_word(&line, "x") && span_take_word(&line, "=");
}

static bool take_size(struct span *line, const char *name, int64_t *size)
{
    if (!span_take_word(line, name) || !span_take_word(line, "=") || !span_take_integer(line, size))
        return false;
    (void)span_take_word(line, ",");
    return true;
}

bool rle_is_valid_header(struct span line)
{
    struct size size;
    (void)span_take_word(&line, FORUM_TAG);
    return take_size(&line, "x", &size.width) && take_size(&line, "y", &size.height);
}

bool rle_starts_pattern(struct span line)
{
    (void)span_take_word(&line, FORUM_TAG);
    return rle_is_valid_header(line) || span_starts_with(line, "#CXRLE") ||
           (span_has_only(line, BODY_BYTES) && span_has_any(line, "o") &&
            span_has_any(line, "0123456789$!"));
}

bool rle_shows_in(struct span line)
{
    (void)span_take_word(&line, FORUM_TAG);
    /* "x = [[0, 1]]" is an array. */
    return rle_is_valid_header(line) || (is_header(line) && !span_has_any(line, "[({")) ||
           span_starts_with(line, "#CXRLE") || (rle_resembles_runs(line) && line.end[-1] == '!');
}

bool rle_resembles_runs(struct span line)
{
    return span_has_only(line, BODY_BYTES) && span_has_any(line, "boA$");
}

static enum status read_position(struct format_parser *parser, struct span *text,
                                 struct location location, struct point *origin, struct error *err)
{
    if (!span_take_integer(text, &origin->x) || !span_take_word(text, ",") ||
        !span_take_integer(text, &origin->y) || (text->at < text->end && !is_blank(*text->at)))
        return fail_at(err, STATUS_BAD_INPUT, location, "the position must be written Pos=X,Y");
    if (!rect_has(WHOLE_PLANE, *origin))
        return fail_at(err, STATUS_LIMIT, location, "the position passes coordinate 2^62");
    parser->pattern->positioned = true;
    return STATUS_OK;
}

static bool take_key(struct span *text, const char *key)
{
    struct span rest = *text;
    if (!span_take_word(&rest, key) || !span_take_word(&rest, "="))
        return false;
    *text = rest;
    return true;
}

/* Reads Pos= and Gen=, and skips unknown keys. Only the first group of consecutive #CXRLE lines is
 * used, because Golly leaves stale ones further down. */
static enum status read_cxrle_line(struct format_parser *parser, struct span text,
                                   struct location location, struct rle_preamble *preamble,
                                   struct error *err)
{
    if (preamble->cxrle_line != 0 && location.line != preamble->cxrle_line + 1)
        return STATUS_OK;
    preamble->cxrle_line = location.line;
    for (span_skip_blanks(&text); text.at < text.end; span_skip_blanks(&text)) {
        if (take_key(&text, "Pos"))
            TRY(read_position(parser, &text, location, &preamble->origin, err));
        else if (take_key(&text, "Gen"))
            TRY(parser_set_generation(parser, &text, location, err));
        (void)span_take_until(&text, " \t");
    }
    return STATUS_OK;
}

static enum status read_hash_line(struct format_parser *parser, struct rle_preamble *preamble,
                                  struct error *err)
{
    const struct location location = parser->scanner->location;
    struct span line;
    TRY(scanner_take_line(parser->scanner, &line, err));
    if (span_take_word(&line, "#CXRLE"))
        return read_cxrle_line(parser, line, location, preamble, err);
    if (take_marker(&line, 'r'))
        return parser_set_rule(parser, line, location, err);
    /* Some programs put a position in #P or #R. Such lines are ignored, since they disagree on what
     * it means. */
    struct span rest = line;
    if ((take_marker(&rest, 'P') || take_marker(&rest, 'R')) && span_has_only(rest, "0123456789+-"))
        return STATUS_OK;
    rest = line;
    if (take_marker(&rest, 'R') && is_known_rule(rest))
        return parser_set_rule(parser, rest, location, err);
    return parser_add_hash_comment(parser, line, err);
}

/* Finds where the rule ends. It may contain blanks ("Day & Night"), and the body may follow on the
 * same line. So this takes the most words that make a known rule, or else the first word. */
static struct span rule_at_start(struct span text)
{
    if (notation_is_long_range(text)) {
        text = span_trimmed(text);
        return (struct span){text.at, text.end - (text.end[-1] == ',')};
    }
    struct span rule = {text.at, text.at};
    const size_t max_length = min_size(span_length(text), NOTATION_SIZE);
    for (size_t length = 1; length <= max_length; length++) {
        const struct span words = {text.at, text.at + length};
        if (is_blank(words.end[-1]) || (length < max_length && !is_blank(*words.end)))
            continue;
        const struct span without_comma = {words.at, words.end - (words.end[-1] == ',')};
        if (span_length(rule) == 0 || is_known_rule(without_comma))
            rule = without_comma;
    }
    return rule;
}

/* Consumes a key of any name and its '='. A double one is the padding of a MAP rule. */
static bool take_any_key(struct span *line, struct span *key)
{
    struct span rest = *line;
    rest.at += span_count_leading(rest, HEADER_SEPARATORS);
    *key = span_take_until(&rest, HEADER_SEPARATORS "=");
    if (span_length(*key) == 0 || !span_has_only(*key, KEY_BYTES) || !span_take_word(&rest, "=") ||
        span_starts_with(rest, "="))
        return false;
    *line = rest;
    return true;
}

static bool is_runs(struct span word)
{
    return span_has_only(word, BODY_BYTES) && span_has_any(word, "$!");
}

/* Consumes a value, which may hold blanks and commas. It ends at the next key, or at a body that
 * starts on the header's line. */
static struct span take_value(struct span *line)
{
    span_skip_blanks(line);
    struct span value = {line->at, line->at};
    for (;;) {
        (void)span_take_until(line, HEADER_SEPARATORS);
        value.end = line->at;
        line->at += span_count_leading(*line, HEADER_SEPARATORS);
        struct span rest = *line, key;
        if (span_length(rest) == 0 || take_any_key(&rest, &key) ||
            is_runs(span_take_until(&rest, HEADER_SEPARATORS)))
            return value;
    }
}

/* A custom neighbourhood can make a rule longer than the scanner can look ahead. Such a rule takes
 * the rest of its line. */
static enum status read_long_rule(struct format_parser *parser, struct span *line,
                                  struct error *err)
{
    struct scanner *scanner = parser->scanner;
    scanner_advance_to(scanner, line->at);
    const struct location location = scanner->location;
    TRY(scanner_take_line(scanner, line, err));
    TRY(parser_set_rule(parser, *line, location, err));
    return scanner_peek_line(scanner, 0, TO_LINE_END, line, err);
}

/* Reads the "key = value" pairs after the size, and leaves in `line` what belongs to the body. */
static enum status read_pairs(struct format_parser *parser, struct span *line, struct error *err)
{
    const bool is_cut_off = line->end - (const char *)parser->scanner->in->next == MAX_LOOKAHEAD;
    for (struct span key; take_any_key(line, &key);) {
        const struct span value = take_value(line);
        const struct location location = scanner_location_of(parser->scanner, value.at);
        if (span_equals(key, "rule") || span_equals(key, "r")) {
            if (is_cut_off && line->at == line->end && notation_is_long_range(value)) {
                line->at = value.at;
                return read_long_rule(parser, line, err);
            }
            const struct span rule = rule_at_start(value);
            if (span_length(rule) > 0)
                TRY(parser_set_rule(parser, rule, location, err));
            line->at = rule.end;
            (void)span_take_word(line, ",");
        } else if (span_has_any(value, "/") && is_known_rule(value)) {
            parser_warn(parser, location, "this rule is ignored, since its key is not \"rule\"");
        }
    }
    if (span_take_word(line, "rule"))
        return fail_at(err, STATUS_BAD_INPUT, scanner_location_of(parser->scanner, line->at),
                       "'=' must follow \"rule\"");
    return STATUS_OK;
}

static struct span last_word(struct span line)
{
    struct span word = {line.end, line.end};
    while (word.at > line.at && !is_blank(word.at[-1]) && word.at[-1] != ',')
        word.at--;
    return word;
}

/* `line` stops at its first '!', which ends either the body or a sentence in a value. */
static enum status read_header(struct format_parser *parser, struct span line,
                               struct rle_preamble *preamble, struct error *err)
{
    struct scanner *scanner = parser->scanner;
    if (!is_runs(last_word(line)))
        TRY(scanner_peek_line(scanner, 0, TO_LINE_END, &line, err));
    if (!take_size(&line, "x", &preamble->size.width) ||
        !take_size(&line, "y", &preamble->size.height))
        return fail_at(err, STATUS_BAD_INPUT, scanner_location_of(scanner, line.at),
                       "the header must be written x = WIDTH, y = HEIGHT");
    TRY(read_pairs(parser, &line, err));
    preamble->has_header = true;
    scanner_advance_to(scanner, line.at);
    return STATUS_OK;
}

/* Lines that are neither RLE nor comments. If a header follows, they are taken for a title and
 * skipped. Otherwise the error points at the first byte in them that cannot be RLE. */
struct title_lines {
    int count;
    struct location first_location;
    int first_byte;
};

static enum status fail_on_titles(const struct title_lines *titles, struct error *err)
{
    char name[BYTE_NAME_SIZE];
    return fail_at(err, STATUS_BAD_INPUT, titles->first_location,
                   "this is not a pattern: unexpected %s, and no RLE header",
                   byte_name(titles->first_byte, name));
}

static enum status skip_title(struct scanner *scanner, struct span line, struct title_lines *titles,
                              struct error *err)
{
    if (titles->count++ == 0) {
        const char *unexpected = line.at + span_count_leading(line, BODY_BYTES);
        titles->first_location = scanner_location_of(scanner, unexpected);
        titles->first_byte = (uint8_t)*unexpected;
    }
    if (titles->count > MAX_TITLE_LINES)
        return fail_on_titles(titles, err);
    return scanner_take_line(scanner, &line, err);
}

/* Without a header, capitals are cells only if the user has given a rule with many states, and
 * there is a '$' or '!' to tell them from a title. */
static bool starts_body(const struct format_parser *parser, struct span line)
{
    const struct rule *rule = parser->options->rule;
    return span_has_only(line, BODY_BYTES) ||
           (rule && rule_states(rule) > 2 && span_has_only(line, BODY_BYTES STATE_BYTES) &&
            span_has_any(line, "$!"));
}

static enum status read_preamble(struct format_parser *parser, struct rle_preamble *preamble,
                                 struct error *err)
{
    struct scanner *scanner = parser->scanner;
    for (struct title_lines titles = {0};;) {
        int byte;
        struct span line;
        TRY(scanner_skip_space(scanner, &byte, err));
        if (byte == END_OF_INPUT && titles.count > 0)
            return fail_on_titles(&titles, err);
        if (byte == END_OF_INPUT)
            return fail_at(err, STATUS_BAD_INPUT, scanner->location,
                           "there is no pattern, only comments");
        TRY(scanner_peek_line(scanner, 0, TO_EXCLAMATION, &line, err));
        if (is_header(line))
            return read_header(parser, line, preamble, err);
        if (titles.count == 0 && starts_body(parser, line))
            return STATUS_OK;
        if (byte == '#')
            TRY(read_hash_line(parser, preamble, err));
        else if (span_take_word(&line, FORUM_TAG))
            scanner_advance_to(scanner, line.at);
        else
            TRY(skip_title(scanner, line, &titles, err));
    }
}

static bool fits(int64_t length, int64_t grid_length)
{
    return length > 0 && length <= (grid_length == 0 ? MAX_COORDINATE : grid_length);
}

/* Without a position, a pattern is centred on a bounded grid by the size in its header. If that
 * size does not fit, it starts at the grid's top left corner. */
static struct point origin_on_grid(struct size declared, struct size grid)
{
    const bool declared_fits =
        fits(declared.width, grid.width) && fits(declared.height, grid.height);
    const struct rect rect = rect_centred(declared_fits ? declared : grid);
    return (struct point){rect.left, rect.top};
}

enum status rle_read(struct format_parser *parser, struct error *err)
{
    const struct pattern *pattern = parser->pattern;
    struct rle_preamble preamble = {0};
    parser->may_hold_rule = true;
    TRY(read_preamble(parser, &preamble, err));
    if (!pattern->positioned && grid_has_edges(&pattern->grid))
        preamble.origin = origin_on_grid(preamble.size, pattern->grid.size);
    parser->in_body = true;
    return rle_read_body(parser, &preamble, err);
}

enum status rle_skip_rest(struct scanner *scanner, bool in_body, struct error *err)
{
    for (bool after_comment = false;;) {
        int byte;
        struct span line;
        TRY(scanner_skip_space(scanner, &byte, err));
        if (byte == END_OF_INPUT)
            return STATUS_OK;
        if (byte != '#' || !after_comment) {
            TRY(scanner_peek_past(scanner, is_hash_line, &line, err));
            if (in_body && rle_is_valid_header(line))
                return STATUS_OK;
        }
        after_comment = byte == '#';
        if (after_comment) {
            TRY(scanner_take_line(scanner, &line, err));
            continue;
        }
        TRY(scanner_peek_line(scanner, 0, TO_EXCLAMATION, &line, err));
        in_body = in_body || is_header(line);
        scanner_advance_to(scanner, line.end);
        if (line.end[-1] == '!')
            return STATUS_OK;
    }
}
