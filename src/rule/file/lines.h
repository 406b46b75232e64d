/* The numbered lines of a text in memory. They end in LF, CRLF or CR. */
#ifndef LIFE_RULE_FILE_LINES_H
#define LIFE_RULE_FILE_LINES_H

#include "base/error.h"
#include "base/number.h"
#include "base/span.h"

struct rule_lines {
    struct span rest;
    uint64_t number; /* of the line before `rest`, which is the one last taken */
};

/* Takes the next line, without the blanks around it. Returns false at the end. */
static inline bool rule_lines_next(struct rule_lines *lines, struct span *line)
{
    struct span *rest = &lines->rest;
    if (rest->at == rest->end)
        return false;
    *line = span_trimmed(span_take_until(rest, "\r\n"));
    rest->at += rest->at < rest->end && *rest->at == '\r';
    rest->at += rest->at < rest->end && *rest->at == '\n';
    lines->number++;
    return true;
}

/* Takes the next line that holds more than a comment, without its comment. */
static inline bool rule_lines_next_statement(struct rule_lines *lines, struct span *statement)
{
    for (struct span line; rule_lines_next(lines, &line);) {
        *statement = span_trimmed(span_take_until(&line, "#"));
        if (span_length(*statement) > 0)
            return true;
    }
    return false;
}

#define fail_on_line(err, lines, ...)                                                              \
    fail_at(err, STATUS_BAD_INPUT, ((struct location){(lines)->number, 0}), __VA_ARGS__)

/* The arguments of "%.*s" for a word that a message quotes. */
#define QUOTED(word) (int)min_size(span_length(word), 40), (word).at

#endif
