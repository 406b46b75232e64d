#include "format/board/lines.h"

#include <ctype.h>

#include "format/board/symbols.h"

static bool is_command(struct span line)
{
    return span_length(line) >= 2 && line.end[-2] == '@' && line.end[-1] == '!' &&
           span_has_only(line, "0123456789hjkl@!");
}

/* Whether there is a character that is neither a usual symbol nor a separator. */
static bool has_unusual_character(struct span text)
{
    for (;;) {
        text.at += span_count_leading(text, "#.-_0,;|");
        if (text.at == text.end)
            return false;
        if (convention_of(take_character(&text)) == NO_CONVENTION)
            return true;
    }
}

/* A spreadsheet writes a failed formula as #DIV/0! or #N/A, with the row's other cells after it. */
static bool is_row_with_error(struct span line)
{
    const struct span first = span_take_until(&line, ",;\t");
    return !span_has_any(first, " ") && span_has_only(line, "0123456789,;") &&
           span_has_any(line, "0123456789");
}

/* A comment has a blank, a marker such as the P of "#P 0 0", or a word after its '#'. */
static bool is_hash_comment(struct span line)
{
    struct span text = line;
    while (text.at < text.end && *text.at == '#')
        text.at++;
    if (text.at == text.end || (!is_blank(*text.at) && !isalpha((uint8_t)*text.at)))
        return false;
    span_skip_blanks(&text);
    const bool has_two_symbols =
        span_has_any(text, "#") && span_has_only(text, (const char[]){'#', *text.at, '\0'});
    return has_unusual_character(text) && !has_two_symbols && !is_row_with_error(line);
}

enum line_kind kind_of_line(struct span line)
{
    line = span_trimmed(line);
    if (line.at == line.end)
        return LINE_ROW;
    if (*line.at == '!')
        return LINE_COMMENT;
    if (*line.at == '#' && is_hash_comment(line))
        return LINE_HASH_COMMENT;
    if (*line.at == '`' && span_starts_with(line, "```"))
        return LINE_FENCE;
    return is_command(line) ? LINE_COMMAND : LINE_ROW;
}

struct span take_line(struct span *text)
{
    struct span line = {text->at, text->at};
    while (line.end < text->end && !is_line_break(*line.end))
        line.end++;
    const bool is_crlf = text->end - line.end >= 2 && line.end[0] == '\r' && line.end[1] == '\n';
    text->at = line.end + (line.end < text->end) + is_crlf;
    return line;
}
