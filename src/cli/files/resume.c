#include "cli/files/resume.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { RECORD_SIZE = 512 }; /* bytes; room for every number at its longest */

static const char prefix[] = "life checkpoint: format=";

/* One of the numbers that follow the format's name. A label starts with its separator. */
struct record_field {
    const char *label;
    int64_t *value;
    int64_t min;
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

static bool parse(struct resume_record *record, struct span text)
{
    if (!span_take_word(&text, prefix))
        return false;
    const struct span format = span_take_until(&text, " ");
    snprintf(record->format, sizeof record->format, "%.*s", (int)span_length(format), format.at);
    for (size_t i = 0; i < FIELDS; i++) {
        const struct record_field field = field_at(record, i);
        if (!span_take_word(&text, field.label + is_blank(*field.label)) ||
            !span_take_integer(&text, field.value) || *field.value < field.min ||
            *field.value > MAX_GENERATION)
            return false;
    }
    return span_is_blank(text);
}

struct resume_record resume_record_detach(struct pattern *pattern)
{
    struct comments *comments = &pattern->comments;
    for (size_t start = 0, length; start < comments->length; start += length) {
        char *line = comments->lines + start;
        length = (size_t)((char *)memchr(line, '\n', comments->length - start) - line) + 1;
        struct resume_record record;
        if (parse(&record, (struct span){line + 1, line + length - 1})) {
            comments->length -= length;
            memmove(line, line + length, comments->length - start);
            return record;
        }
    }
    return (struct resume_record){0};
}
