/* The lines above an RLE body: titles, comments and the header. */
#include "format/limits.h"
#include "format/rle.h"

#define BODY_BYTES "0123456789bo.A$!"
#define FORUM_TAG "[code]"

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

bool rle_starts_pattern(struct span line)
{
    struct size size;
    (void)span_take_word(&line, FORUM_TAG);
    if (is_header(line))
        return take_size(&line, "x", &size.width) && take_size(&line, "y", &size.height);
    return span_starts_with(line, "#CXRLE") ||
           (span_has_only(line, BODY_BYTES) && span_has_any(line, "o") &&
            span_has_any(line, "0123456789$!"));
}

static enum status read_position(struct reading *reading, struct span *text,
                                 struct location location, struct point *origin, struct error *err)
{
    if (!span_take_integer(text, &origin->x) || !span_take_word(text, ",") ||
        !span_take_integer(text, &origin->y) || (text->at < text->end && !is_blank(*text->at)))
        return fail_at(err, STATUS_BAD_INPUT, location, "the position must be written Pos=X,Y");
    if (!rect_has(WHOLE_PLANE, *origin))
        return fail_at(err, STATUS_LIMIT, location, "the position passes coordinate 2^62");
    reading->pattern->positioned = true;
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

/* Only the first unbroken group of #CXRLE lines counts: Golly leaves stale ones further down.
 * Unknown keys are passed over. */
static enum status read_extension(struct reading *reading, struct span text,
                                  struct location location, struct rle_head *head,
                                  struct error *err)
{
    if (head->extension_line != 0 && location.line != head->extension_line + 1)
        return STATUS_OK;
    head->extension_line = location.line;
    for (span_skip_blanks(&text); text.at < text.end; span_skip_blanks(&text)) {
        if (take_key(&text, "Pos"))
            TRY(read_position(reading, &text, location, &head->origin, err));
        else if (take_key(&text, "Gen"))
            TRY(reading_set_generation(reading, &text, location, err));
        while (text.at < text.end && !is_blank(*text.at))
            text.at++;
    }
    return STATUS_OK;
}

static enum status read_hash_line(struct reading *reading, struct rle_head *head, struct error *err)
{
    const struct location location = reading->scanner->location;
    struct span line;
    TRY(scanner_take_line(reading->scanner, &line, err));
    if (span_take_word(&line, "#CXRLE"))
        return read_extension(reading, line, location, head, err);
    if (take_marker(&line, 'r'))
        return reading_set_rule(reading, line, location, err);
    /* Other programs keep their own idea of a position in these two. */
    struct span rest = line;
    if ((take_marker(&rest, 'P') || take_marker(&rest, 'R')) && span_has_only(rest, "0123456789+-"))
        return STATUS_OK;
    rest = line;
    if (take_marker(&rest, 'R') && is_known_rule(rest))
        return reading_set_rule(reading, rest, location, err);
    return reading_add_hash_comment(reading, line, err);
}

/* A rule may hold blanks ("Day & Night"), and the body may follow it on the same line: so it is
 * as many words as make a rule, and otherwise the first. */
static struct span rule_at_start(struct span text)
{
    struct span rule = {text.at, text.at};
    const size_t reach = min_size(span_length(text), NOTATION_SIZE);
    for (size_t length = 1; length <= reach; length++) {
        const struct span words = {text.at, text.at + length};
        if (is_blank(words.end[-1]) || (length < reach && !is_blank(*words.end)))
            continue;
        const struct span bare = {words.at, words.end - (words.end[-1] == ',')};
        if (span_length(rule) == 0 || is_known_rule(bare))
            rule = bare;
    }
    return rule;
}

static enum status read_header(struct reading *reading, struct span line, struct rle_head *head,
                               struct error *err)
{
    struct scanner *scanner = reading->scanner;
    if (!take_size(&line, "x", &head->size.width) || !take_size(&line, "y", &head->size.height))
        return fail_at(err, STATUS_BAD_INPUT, scanner_location_of(scanner, line.at),
                       "the header must be written x = WIDTH, y = HEIGHT");
    if (span_take_word(&line, "rule")) {
        if (!span_take_word(&line, "="))
            return fail_at(err, STATUS_BAD_INPUT, scanner_location_of(scanner, line.at),
                           "'=' must follow \"rule\"");
        span_skip_blanks(&line);
        const struct span rule = rule_at_start(line);
        if (span_length(rule) > 0)
            TRY(reading_set_rule(reading, rule, scanner_location_of(scanner, rule.at), err));
        line.at = rule.end;
        (void)span_take_word(&line, ",");
    }
    head->has_header = true;
    scanner_advance_to(scanner, line.at);
    return STATUS_OK;
}

/* Lines that are no RLE. They are titles if a header follows, and otherwise the error. */
struct titles {
    int count;
    struct location stray_place;
    int stray_byte;
};

static enum status fail_on_titles(const struct titles *titles, struct error *err)
{
    char name[BYTE_NAME_SIZE];
    return fail_at(err, STATUS_BAD_INPUT, titles->stray_place,
                   "this is not a pattern: unexpected %s, and no RLE header",
                   byte_name(titles->stray_byte, name));
}

static enum status skip_title(struct scanner *scanner, struct span line, struct titles *titles,
                              struct error *err)
{
    if (titles->count++ == 0) {
        const char *stray = line.at + span_count_leading(line, BODY_BYTES);
        titles->stray_place = scanner_location_of(scanner, stray);
        titles->stray_byte = (uint8_t)*stray;
    }
    if (titles->count > MAX_TITLE_LINES)
        return fail_on_titles(titles, err);
    return scanner_take_line(scanner, &line, err);
}

static enum status read_head(struct reading *reading, struct rle_head *head, struct error *err)
{
    struct scanner *scanner = reading->scanner;
    for (struct titles titles = {0};;) {
        int byte;
        struct span line;
        TRY(scanner_skip_space(scanner, &byte, err));
        if (byte == END_OF_INPUT && titles.count > 0)
            return fail_on_titles(&titles, err);
        if (byte == END_OF_INPUT)
            return fail_at(err, STATUS_BAD_INPUT, scanner->location,
                           "there is no pattern, only comments");
        TRY(scanner_look(scanner, 0, TO_END_MARK, &line, err));
        if (is_header(line))
            return read_header(reading, line, head, err);
        if (titles.count == 0 && span_has_only(line, BODY_BYTES))
            return STATUS_OK;
        if (byte == '#')
            TRY(read_hash_line(reading, head, err));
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

static struct point origin_on_grid(struct size hint, struct size grid)
{
    const bool hint_fits = fits(hint.width, grid.width) && fits(hint.height, grid.height);
    const struct rect rect = rect_centred(hint_fits ? hint : grid);
    return (struct point){rect.left, rect.top};
}

enum status rle_read(struct reading *reading, struct error *err)
{
    const struct pattern *pattern = reading->pattern;
    struct rle_head head = {0};
    TRY(read_head(reading, &head, err));
    if (!pattern->positioned && grid_has_edges(&pattern->grid))
        head.origin = origin_on_grid(head.size, pattern->grid.size);
    return rle_read_body(reading, &head, err);
}
