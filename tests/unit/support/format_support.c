#include "format_support.h"

#include <stdio.h>
#include <string.h>

struct trickle trickle;
int write_warnings;

static enum status read_piece(void *source, uint8_t *bytes, size_t capacity, size_t *count,
                              struct error *error)
{
    (void)error;
    struct trickle *from = source;
    if (from->offset == from->length) {
        from->asked_for_more = true;
        const size_t length = from->endless ? strlen(from->endless) : 0;
        for (*count = 0; length > 0 && *count + length <= capacity; *count += length)
            memcpy(bytes + *count, from->endless, length);
        return STATUS_OK;
    }
    const size_t piece = 1 + random_next(&from->seed) % from->largest_piece;
    *count = min_size(min_size(piece, capacity), from->length - from->offset);
    memcpy(bytes, from->text + from->offset, *count);
    from->offset += *count;
    return STATUS_OK;
}

static void count_warning(void *context, struct location location, const char *message)
{
    (void)location;
    (void)message;
    ((struct trickle *)context)->warnings++;
}

struct pattern_reader *reader_of(const char *text, size_t largest_piece, const struct rule *rule)
{
    trickle =
        (struct trickle){.text = text, .length = strlen(text), .largest_piece = largest_piece};
    input_init(&trickle.in, read_piece, &trickle);
    const struct read_options options = {
        .budget = &budget, .rule = rule, .warn = count_warning, .context = &trickle};
    struct pattern_reader *reader;
    assert_ok(pattern_reader_new(&reader, &trickle.in, &options, &err));
    return reader;
}

enum status read_one(struct pattern_reader *reader, struct pattern *pattern)
{
    const enum status status = pattern_reader_next(reader, pattern, &err);
    pattern_reader_free(reader);
    return status;
}

enum status read_text(const char *text, size_t largest_piece, struct pattern *pattern)
{
    return read_one(reader_of(text, largest_piece, NULL), pattern);
}

static enum status append(void *target, const uint8_t *bytes, size_t count, struct error *error)
{
    (void)error;
    return fwrite(bytes, 1, count, target) == count ? STATUS_OK : STATUS_IO;
}

static void count_write_warning(void *context, const char *text)
{
    ck_assert_ptr_nonnull(strstr(text, "Golly"));
    ++*(int *)context;
}

enum status write_view(const char *format, const struct pattern *pattern, struct rect view,
                       char **text)
{
    size_t index = 0, size;
    while (strcmp(format_at(index)->name, format) != 0)
        index++;
    FILE *stream = open_memstream(text, &size);
    ck_assert_ptr_nonnull(stream);
    struct output out;
    output_init(&out, append, stream);
    write_warnings = 0;
    const struct write_options options = {.budget = &budget,
                                          .view = view,
                                          .warn = count_write_warning,
                                          .warn_context = &write_warnings};
    const enum status status = format_at(index)->write(&out, pattern, &options, &err);
    assert_ok(output_flush(&out, &err));
    ck_assert_int_eq(fclose(stream), 0);
    return status;
}

char *written(const char *format, const struct pattern *pattern)
{
    char *text;
    assert_ok(write_view(format, pattern, (struct rect){0}, &text));
    return text;
}
