#include "format/pbm.h"

#include <inttypes.h>
#include <string.h>

#include "format/bitmap.h"
#include "format/rectangle.h"
#include "format/rle.h"

enum { MAGIC_SIZE = 2, CRLF_SIZE = 2 };

/* Prose around an RLE may start with a period, as in "P4 oscillator" or "P46". So only a comment
 * or the size may follow the magic number. */
bool pbm_recognises(struct span line)
{
    if (span_length(line) < MAGIC_SIZE || line.at[0] != 'P' ||
        (line.at[1] != '1' && line.at[1] != '4'))
        return false;
    line.at += MAGIC_SIZE;
    line = span_take_until(&line, "#");
    if (span_length(line) > 0 && !is_blank(*line.at))
        return false;
    int64_t side;
    return span_is_blank(line) || (span_take_integer(&line, &side) &&
                                   (span_is_blank(line) || span_take_integer(&line, &side)));
}

/* Skips a comment if one comes next, and peeks at the byte after it. */
static enum status skip_comment(struct scanner *scanner, int *byte, struct error *err)
{
    TRY(scanner_peek(scanner, byte, err));
    if (*byte != '#')
        return STATUS_OK;
    struct span comment;
    TRY(scanner_take_line(scanner, &comment, err));
    return scanner_peek(scanner, byte, err);
}

static enum status skip_space_and_comments(struct scanner *scanner, int *byte, struct error *err)
{
    do {
        TRY(scanner_skip_space(scanner, byte, err));
        TRY(skip_comment(scanner, byte, err));
    } while (is_line_break(*byte));
    return STATUS_OK;
}

/* Stops at the white space that ends the number. A number too large becomes INT64_MAX. */
static enum status read_side(struct scanner *scanner, int64_t *side, struct error *err)
{
    int byte;
    TRY(skip_space_and_comments(scanner, &byte, err));
    for (*side = 0; is_digit(byte);) {
        *side = *side < INT64_MAX / 10 ? *side * 10 + (byte - '0') : INT64_MAX;
        scanner_skip_byte(scanner);
        TRY(skip_comment(scanner, &byte, err));
    }
    if (*side == 0 || !(is_blank(byte) || is_line_break(byte)))
        return fail_at(err, STATUS_BAD_INPUT, scanner->location,
                       "a PBM header needs a width and a height of at least 1");
    return STATUS_OK;
}

static enum status fail_cut(struct error *err)
{
    return fail(err, STATUS_BAD_INPUT, "the PBM data ends before the size that its header claims");
}

/* Reads `count` pixels, at most 64. Bit 0 of the result is the leftmost. */
typedef enum status pixel_reader(struct scanner *scanner, int64_t count, uint64_t *bits,
                                 struct error *err);

static enum status read_digits(struct scanner *scanner, int64_t count, uint64_t *bits,
                               struct error *err)
{
    for (int64_t x = 0; x < count; x++) {
        int byte;
        char name[BYTE_NAME_SIZE];
        TRY(skip_space_and_comments(scanner, &byte, err));
        if (byte == END_OF_INPUT)
            return fail_cut(err);
        if (byte != '0' && byte != '1')
            return fail_at(err, STATUS_BAD_INPUT, scanner->location,
                           "a pixel of a PBM is 0 or 1, not %s", byte_name(byte, name));
        *bits |= (uint64_t)(byte == '1') << x;
        scanner_skip_byte(scanner);
    }
    return STATUS_OK;
}

static enum status read_bits(struct scanner *scanner, int64_t count, uint64_t *bits,
                             struct error *err)
{
    const size_t size = (size_t)(count + 7) / 8;
    TRY(input_fill(scanner->in, size, err));
    if (input_available(scanner->in) < size)
        return fail_cut(err);
    const uint8_t *bytes = scanner->in->next;
    for (int64_t x = 0; x < count; x++)
        *bits |= (uint64_t)(bytes[x / 8] >> (7 - x % 8) & 1) << x;
    scanner_advance_to(scanner, bytes + size);
    return STATUS_OK;
}

static enum status read_raster(struct format_parser *parser, struct size size,
                               pixel_reader *read_pixels, struct error *err)
{
    bool light;
    struct blocks *blocks;
    TRY(bitmap_light_is_live(parser->options, &light, err));
    TRY(parser_start_blocks(parser, &blocks, err));
    parser->pattern->canvas = rect_at((struct point){0, 0}, size);
    for (struct point at = {0, 0}; at.y < size.height; at.y++)
        for (at.x = 0; at.x < size.width; at.x += BLOCK_SIDE) {
            const int64_t count = min64(BLOCK_SIDE, size.width - at.x);
            uint64_t bits = 0;
            TRY(read_pixels(parser->scanner, count, &bits, err));
            scanner_note_progress(parser->scanner);
            if (light)
                bits ^= low_bits(count);
            if (bits == 0)
                continue;
            struct block *block;
            TRY(blocks_find_or_add(blocks, block_corner(at), &block, err));
            block->rows[at.y % BLOCK_SIDE] = bits;
        }
    return STATUS_OK;
}

/* Too small a size would otherwise give wrong cells without a word. A stream is not checked, since
 * each of its patterns must be answered before more input arrives. */
static enum status refuse_extra_digits(struct format_parser *parser, struct error *err)
{
    int byte = END_OF_INPUT;
    if (parser->is_only)
        TRY(scanner_skip_space(parser->scanner, &byte, err));
    if (byte == '0' || byte == '1')
        return fail_at(err, STATUS_BAD_INPUT, parser->scanner->location,
                       "the PBM has more pixels than its header says");
    return STATUS_OK;
}

/* Exactly one byte ends the header of a P4, since the bits after it may look like white space. The
 * exception is the CRLF of a header whose first line ends so too. */
static enum status skip_header_end(struct scanner *scanner, bool has_crlf, struct error *err)
{
    if (has_crlf && *scanner->in->next == '\r')
        return scanner_skip_break(scanner, err);
    scanner_skip_byte(scanner);
    return STATUS_OK;
}

static bool is_magic_or_comment(struct span line)
{
    return span_starts_with(line, "#") ||
           ((span_take_word(&line, "P1") || span_take_word(&line, "P4")) && span_is_blank(line));
}

enum status pbm_read(struct format_parser *parser, struct error *err)
{
    struct scanner *scanner = parser->scanner;
    /* Directly above an RLE header, "P4" is a title that gives the period. */
    struct span line;
    TRY(scanner_peek_past(scanner, is_magic_or_comment, &line, err));
    if (rle_is_valid_header(line))
        return rle_read(parser, err);
    int byte;
    TRY(skip_space_and_comments(scanner, &byte, err));
    TRY(input_fill(scanner->in, MAGIC_SIZE + CRLF_SIZE, err));
    if (input_available(scanner->in) < MAGIC_SIZE + CRLF_SIZE)
        return fail_cut(err);
    const bool is_plain = scanner->in->next[1] == '1';
    const bool has_crlf = memcmp(scanner->in->next + MAGIC_SIZE, "\r\n", CRLF_SIZE) == 0;
    scanner_advance_to(scanner, scanner->in->next + MAGIC_SIZE);
    struct size size;
    TRY(read_side(scanner, &size.width, err));
    TRY(read_side(scanner, &size.height, err));
    TRY(rectangle_check_readable(size, err));
    if (is_plain) {
        TRY(read_raster(parser, size, read_digits, err));
        return refuse_extra_digits(parser, err);
    }
    TRY(skip_header_end(scanner, has_crlf, err));
    return read_raster(parser, size, read_bits, err);
}

enum status pbm_write(struct output *out, const struct pattern *pattern,
                      const struct write_options *options, struct error *err)
{
    struct rect area;
    TRY(rectangle_choose(&area, pattern, options->view, "PBM", err));
    output_printf(out, "P4\n%" PRId64 " %" PRId64 "\n", rect_width(area), rect_height(area));
    return rectangle_write(out, pattern, area, BIT_PER_CELL, options->budget, err);
}
