/* Telling the format of an input, and finding where its next pattern starts. */
#include <string.h>

#include "format/bitmap.h"
#include "format/life1.h"
#include "format/macrocell.h"
#include "format/plaintext.h"
#include "format/rle.h"
#include "pattern/edit.h"

struct pattern_reader {
    struct scanner scanner;
    struct read_options options;
    bool in_bad_rle; /* the last pattern failed, and its '!' is still to come */
    bool lost;       /* the last pattern failed, and there is no telling where it ends */
};

static const struct input_format input_formats[] = {
    {"macrocell", MACROCELL_SIGNATURE, NULL, macrocell_read},
    {"Life 1.05 or 1.06", LIFE1_SIGNATURE, NULL, life1_read},
    {"MCell", "#MCell", NULL, NULL},
    {"PNG", BITMAP_SIGNATURE, NULL, bitmap_read},
    {"plaintext", NULL, plaintext_recognises, plaintext_read},
};

static const struct input_format default_format = {"RLE", NULL, NULL, rle_read};

static const struct input_format *format_told_by(struct span line)
{
    for (size_t i = 0; i < COUNT_OF(input_formats); i++) {
        const struct input_format *format = &input_formats[i];
        if (format->signature ? span_starts_with(line, format->signature)
                              : format->recognises(line))
            return format;
    }
    return &default_format;
}

enum status pattern_reader_new(struct pattern_reader **out, struct input *in,
                               const struct read_options *options, struct error *err)
{
    *out = budget_alloc(options->budget, 1, sizeof **out, err);
    if (!*out)
        return STATUS_LIMIT;
    (*out)->scanner = (struct scanner){.in = in, .budget = options->budget, .location = {1, 1}};
    (*out)->options = *options;
    return STATUS_OK;
}

void pattern_reader_free(struct pattern_reader *reader)
{
    if (reader)
        scanner_release(&reader->scanner);
    budget_free(reader);
}

/* Skips space and byte order marks. The line is empty at the end of the input. */
static enum status find_text(struct scanner *scanner, struct span *line, struct error *err)
{
    static const char mark[] = "\xEF\xBB\xBF";
    const size_t mark_size = sizeof mark - 1;
    for (;;) {
        int byte;
        TRY(scanner_skip_space(scanner, &byte, err));
        if (byte == (uint8_t)mark[0])
            TRY(input_fill(scanner->in, mark_size, err));
        if (input_available(scanner->in) < mark_size ||
            memcmp(scanner->in->next, mark, mark_size) != 0)
            return scanner_look(scanner, 0, TO_END_MARK, line, err);
        scanner_advance_to(scanner, scanner->in->next + mark_size);
        scanner->location.column = 1;
    }
}

static bool is_utf16(struct span line)
{
    return span_starts_with(line, "\xFF\xFE") || span_starts_with(line, "\xFE\xFF") ||
           (span_length(line) >= 4 && !line.at[0] != !line.at[1] && !line.at[0] == !line.at[2] &&
            !line.at[1] == !line.at[3]);
}

/* Such a line may be a row of live cells or a comment: only a later one tells. */
static bool is_all_hashes(struct span line)
{
    return span_has_only(line, "#");
}

static enum status tell_format(struct scanner *scanner, const struct input_format **format,
                               struct error *err)
{
    struct span line;
    TRY(find_text(scanner, &line, err));
    if (span_length(line) == 0)
        return fail(err, STATUS_BAD_INPUT, "there is no pattern: the input is empty");
    if (is_utf16(line))
        return fail(err, STATUS_BAD_INPUT, "this is UTF-16 text; save it as UTF-8");
    TRY(scanner_look_past(scanner, is_all_hashes, &line, err));
    *format = format_told_by(line);
    if (!(*format)->read)
        return fail_at(err, STATUS_BAD_INPUT, scanner->location,
                       "the %s format is not supported; save the pattern as RLE", (*format)->name);
    return STATUS_OK;
}

static enum status drop_cells_outside_grid(struct reading *reading, struct error *err)
{
    struct pattern *pattern = reading->pattern;
    if (!grid_has_edges(&pattern->grid))
        return STATUS_OK;
    struct rect bounds;
    TRY(cells_bounds(pattern->cells, &bounds, err));
    if (rect_contains(grid_rect(&pattern->grid), bounds))
        return STATUS_OK;
    reading_warn(reading, (struct location){0, 0}, "cells outside the grid are dropped");
    return cells_crop(&pattern->cells, grid_rect(&pattern->grid), reading->options->budget, err);
}

static enum status read_pattern(struct reading *reading, const struct input_format **format,
                                struct error *err)
{
    TRY(tell_format(reading->scanner, format, err));
    TRY((*format)->read(reading, err));
    scanner_note_progress(reading->scanner);
    if (reading->options->rule)
        reading->pattern->rule = reading->options->rule;
    return drop_cells_outside_grid(reading, err);
}

enum status pattern_reader_next(struct pattern_reader *reader, struct pattern *pattern,
                                struct error *err)
{
    pattern_init(pattern);
    struct reading reading = {&reader->scanner, &reader->options, pattern, false};
    const struct input_format *format = NULL;
    const enum status status = read_pattern(&reading, &format, err);
    /* A failure without a place is one of the input itself, and would only come again. */
    reader->in_bad_rle =
        status == STATUS_BAD_INPUT && format == &default_format && err->location.line != 0;
    reader->lost = status != STATUS_OK && !reader->in_bad_rle;
    if (status != STATUS_OK)
        pattern_release(pattern);
    return status;
}

static enum status skip_rest_of_rle(struct scanner *scanner, struct error *err)
{
    for (;;) {
        struct span line;
        TRY(find_text(scanner, &line, err));
        if (span_length(line) == 0)
            return STATUS_OK;
        if (*line.at == '#') {
            TRY(scanner_take_line(scanner, &line, err));
            continue;
        }
        scanner_advance_to(scanner, line.end);
        if (line.end[-1] == '!')
            return STATUS_OK;
    }
}

static bool starts_pattern(struct span line)
{
    return rle_starts_pattern(line) || format_told_by(line)->signature;
}

static bool is_mere_comment(struct span line)
{
    return span_starts_with(line, "#") && !starts_pattern(line);
}

/* Comments directly above a pattern belong to it. Others go to `previous`, unless that is NULL. */
static enum status find_pattern(struct scanner *scanner, struct reading *previous, bool *more,
                                struct error *err)
{
    for (bool in_prose_comments = false;;) {
        struct span line;
        TRY(find_text(scanner, &line, err));
        if (span_length(line) == 0)
            return STATUS_OK;
        const bool is_comment = is_mere_comment(line);
        if (is_comment && !in_prose_comments)
            TRY(scanner_look_past(scanner, is_mere_comment, &line, err));
        *more = starts_pattern(line);
        if (*more)
            return STATUS_OK;
        in_prose_comments = is_comment;
        TRY(scanner_take_line(scanner, &line, err));
        if (is_comment && previous)
            TRY(reading_add_hash_comment(previous, line, err));
    }
}

enum status pattern_reader_has_more(struct pattern_reader *reader, bool *more, struct error *err)
{
    *more = false;
    if (reader->lost)
        return STATUS_OK;
    if (reader->in_bad_rle)
        TRY(skip_rest_of_rle(&reader->scanner, err));
    reader->in_bad_rle = false;
    return find_pattern(&reader->scanner, NULL, more, err);
}

enum status pattern_reader_only(struct pattern_reader *reader, struct pattern *pattern, bool *more,
                                struct error *err)
{
    *more = false;
    TRY(pattern_reader_next(reader, pattern, err));
    const size_t own_length = pattern->comments.length;
    struct reading reading = {&reader->scanner, &reader->options, pattern, false};
    const enum status status = find_pattern(&reader->scanner, &reading, more, err);
    if (*more)
        pattern->comments.length = own_length;
    if (status != STATUS_OK)
        pattern_release(pattern);
    return status;
}
