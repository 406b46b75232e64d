#include "format/npy_header.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "format/rectangle.h"

enum { SIGNATURE_SIZE = sizeof NPY_SIGNATURE - 1, VERSION_SIZE = 2, MAX_DIMENSIONS = 3 };

static enum status fail_damaged(struct error *err)
{
    return fail(err, STATUS_BAD_INPUT, "the NPY header is damaged");
}

static bool take_string(struct span *text, struct span *string)
{
    const char *quote = span_take_word(text, "'") ? "'" : span_take_word(text, "\"") ? "\"" : NULL;
    if (!quote)
        return false;
    *string = span_take_until(text, quote);
    return span_take_word(text, quote);
}

static bool is_number_type(struct npy_type type)
{
    const bool fits_word = type.size == 1 || type.size == 2 || type.size == 4 || type.size == 8;
    if (type.kind == 'f')
        return (fits_word && type.size > 1) || type.size == sizeof(long double);
    return type.kind == 'b' ? type.size == 1 : fits_word && (type.kind == 'i' || type.kind == 'u');
}

/* A simple type is a string of byte order, kind and size, such as '<f8'. */
static enum status parse_type(struct npy_type *type, struct span *text, struct error *err)
{
    if (span_take_word(text, "["))
        return fail(err, STATUS_BAD_INPUT, "this is a structured array; save one of its fields");
    struct span name;
    if (!take_string(text, &name))
        return fail_damaged(err);
    type->big_endian = span_starts_with(name, ">");
    name.at += span_count_leading(name, "<>|=");
    if (span_length(name) == 0)
        return fail_damaged(err);
    type->kind = *name.at++;
    if (type->kind == 'O')
        return fail(err, STATUS_BAD_INPUT,
                    "this array holds pickled Python objects; save it with .astype('uint8')");
    int64_t size;
    type->size = span_take_integer(&name, &size) ? (size_t)size : 0;
    if (span_length(name) > 0 || !is_number_type(*type))
        return fail(err, STATUS_BAD_INPUT,
                    "this array holds neither booleans, integers nor floats; save it with "
                    ".astype('uint8')");
    return STATUS_OK;
}

static enum status parse_shape(struct npy_header *header, struct span *text, struct error *err)
{
    int64_t sides[MAX_DIMENSIONS] = {1, 1, 1};
    size_t count = 0;
    if (!span_take_word(text, "("))
        return fail_damaged(err);
    for (; !span_take_word(text, ")"); count++) {
        /* The last side is always the width, and the one before it the height. */
        memmove(sides, sides + 1, sizeof sides - sizeof *sides);
        if (!span_take_integer(text, &sides[2]) || sides[2] < 0)
            return fail_damaged(err);
        (void)span_take_word(text, "L"); /* Python 2 marks long integers */
        (void)span_take_word(text, ",");
    }
    if (count < 2 || count > MAX_DIMENSIONS)
        return fail(err, STATUS_BAD_INPUT,
                    "the array is %zu-dimensional; its shape must be (height, width) or (frames, "
                    "height, width)",
                    count);
    header->frames = sides[0];
    header->size = (struct size){sides[2], sides[1]};
    if (min64(sides[0], min64(sides[1], sides[2])) == 0)
        return fail(err, STATUS_BAD_INPUT, "there is no pattern: the array is empty");
    return rectangle_check_readable(header->size, err);
}

static enum status parse_dictionary(struct npy_header *header, struct span text, struct error *err)
{
    bool has_order = false;
    if (!span_take_word(&text, "{"))
        return fail_damaged(err);
    while (!span_take_word(&text, "}")) {
        struct span key;
        if (!take_string(&text, &key) || !span_take_word(&text, ":"))
            return fail_damaged(err);
        if (span_equals(key, "descr")) {
            TRY(parse_type(&header->type, &text, err));
        } else if (span_equals(key, "shape")) {
            TRY(parse_shape(header, &text, err));
        } else {
            header->fortran_order = span_take_word(&text, "True");
            has_order = header->fortran_order || span_take_word(&text, "False");
            if (!has_order || !span_equals(key, "fortran_order"))
                return fail_damaged(err);
        }
        (void)span_take_word(&text, ",");
    }
    return has_order && header->type.size != 0 && header->frames != 0 ? STATUS_OK
                                                                      : fail_damaged(err);
}

/* Consumes `count` bytes, which stay valid until the scanner next reads. */
static enum status take_bytes(struct scanner *scanner, size_t count, const uint8_t **bytes,
                              struct error *err)
{
    TRY(input_fill(scanner->in, count, err));
    *bytes = scanner->in->next;
    if (input_available(scanner->in) < count)
        return fail(err, STATUS_BAD_INPUT, "the NPY header ends early: the file was cut");
    scanner_advance_to(scanner, *bytes + count);
    return STATUS_OK;
}

enum status npy_header_read(struct npy_header *header, struct scanner *scanner, struct error *err)
{
    *header = (struct npy_header){0};
    const uint8_t *bytes;
    TRY(take_bytes(scanner, SIGNATURE_SIZE + VERSION_SIZE, &bytes, err));
    const int major = bytes[SIGNATURE_SIZE], minor = bytes[SIGNATURE_SIZE + 1];
    if (major < 1 || major > 3 || minor != 0)
        return fail(err, STATUS_BAD_INPUT, "NPY version %d.%d is not supported, only 1.0 to 3.0",
                    major, minor);
    const size_t length_size = major == 1 ? 2 : 4;
    TRY(take_bytes(scanner, length_size, &bytes, err));
    size_t length = 0;
    for (size_t i = 0; i < length_size; i++)
        length |= (size_t)bytes[i] << 8 * i;
    if (length > MAX_LOOKAHEAD)
        return fail(err, STATUS_BAD_INPUT,
                    "the NPY header claims %zu bytes, too many for an array of numbers", length);
    TRY(take_bytes(scanner, length, &bytes, err));
    const char *text = (const char *)bytes;
    return parse_dictionary(header, (struct span){text, text + length}, err);
}

void npy_header_make(uint8_t bytes[NPY_HEADER_SIZE], uint64_t frames, struct rect area)
{
    enum {
        PREFIX_SIZE = SIGNATURE_SIZE + VERSION_SIZE + 2,
        LENGTH = NPY_HEADER_SIZE - PREFIX_SIZE
    };
    char first_side[UINT128_TEXT_SIZE] = "";
    if (frames != 0)
        snprintf(first_side, sizeof first_side, "%" PRIu64 ", ", frames);
    const size_t used = (size_t)snprintf(
        (char *)bytes, NPY_HEADER_SIZE,
        NPY_SIGNATURE "%c%c%c%c{'descr': '|u1', 'fortran_order': False, 'shape': (%.22s%d, %d), }",
        1, 0, LENGTH, 0, first_side, (int)rect_height(area), (int)rect_width(area));
    memset(bytes + used, ' ', NPY_HEADER_SIZE - used);
    bytes[NPY_HEADER_SIZE - 1] = '\n';
}
