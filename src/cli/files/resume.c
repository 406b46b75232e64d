#include "cli/files/resume.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RECORD_SIZE = 512 }; /* bytes; room for every number at its longest */

static const char prefix[] = "life checkpoint: format=";

/* The numbers that follow the format, in order, each behind its label. */
struct record_field {
    const char *label;
    int64_t *value;
    int64_t least;
};

enum { FIELDS = 11 };

static struct record_field field_at(struct resume_record *record, size_t index)
{
    const struct record_field fields[FIELDS] = {
        {" first=", &record->written.first_generation, 0},
        {" frames=", &record->written.count, 0},
        {" last=", &record->written.last_generation, -1},
        {" bytes=", &record->end.length, 0},
        {" crc=", &record->end.crc, 0},
        {" births=", &record->state.births, 0},
        {" deaths=", &record->state.deaths, 0},
        {" bounds=", &record->state.bounds.left, WHOLE_PLANE.left},
        {",", &record->state.bounds.top, WHOLE_PLANE.top},
        {",", &record->state.bounds.right, WHOLE_PLANE.left},
        {",", &record->state.bounds.bottom, WHOLE_PLANE.top},
    };
    return fields[index];
}

enum status resume_record_attach(const struct resume_record *record, struct pattern *pattern,
                                 struct budget *budget, struct error *err)
{
    struct resume_record copy = *record;
    char text[RECORD_SIZE];
    size_t length = (size_t)snprintf(text, sizeof text, "%s%s", prefix, record->format);
    for (size_t i = 0; i < FIELDS; i++) {
        const struct record_field field = field_at(&copy, i);
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%" PRId64, field.label,
                                   *field.value);
    }
    return pattern_add_comment(pattern, 'C', text, length, budget, err);
}

static bool skip(char **text, const char *expected)
{
    const size_t length = strlen(expected);
    if (strncmp(*text, expected, length) != 0)
        return false;
    *text += length;
    return true;
}

static bool parse(struct resume_record *record, char *text)
{
    if (!skip(&text, prefix))
        return false;
    const size_t length = strcspn(text, " ");
    snprintf(record->format, sizeof record->format, "%.*s", (int)length, text);
    text += length;
    for (size_t i = 0; i < FIELDS; i++) {
        const struct record_field field = field_at(record, i);
        if (!skip(&text, field.label))
            return false;
        *field.value = strtoll(text, &text, 10);
        if (*field.value < field.least || *field.value > MAX_GENERATION)
            return false;
    }
    return *text == '\0';
}

struct resume_record resume_record_detach(struct pattern *pattern)
{
    struct comments *comments = &pattern->comments;
    for (size_t start = 0, length; start < comments->length; start += length) {
        char *line = comments->lines + start, text[RECORD_SIZE];
        length = (size_t)((char *)memchr(line, '\n', comments->length - start) - line) + 1;
        snprintf(text, sizeof text, "%.*s", (int)length - 2, line + 1);
        struct resume_record record;
        if (parse(&record, text)) {
            comments->length -= length;
            memmove(line, line + length, comments->length - start);
            return record;
        }
    }
    return (struct resume_record){0};
}
