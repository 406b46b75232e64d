#include "format/npy.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "format/rectangle.h"
#include "pattern/planes.h"

/* Values are converted to states this many at a time. */
enum { BATCH_SIZE = BLOCK_SIDE };

/* IEEE 754's binary16, for which C has no type. */
static double half_value(uint64_t bits)
{
    const int exponent = (int)(bits >> 10 & 31);
    const double fraction = (double)(bits & 1023);
    double magnitude = exponent == 0 ? ldexp(fraction, -24) : ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31)
        magnitude = fraction == 0 ? INFINITY : NAN;
    return bits >> 15 ? -magnitude : magnitude;
}

/* As in NumPy, the layout of the longest floats is that of the machine that reads them. */
static double long_double_value(struct npy_type type, const uint8_t *bytes)
{
    const bool reversed = type.big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    union {
        uint8_t bytes[sizeof(long double)];
        long double value;
    } native;
    for (size_t i = 0; i < sizeof native; i++)
        native.bytes[i] = bytes[reversed ? sizeof native - 1 - i : i];
    return (double)native.value;
}

static double value_at(struct npy_type type, const uint8_t *bytes)
{
    if (type.size > sizeof(uint64_t))
        return long_double_value(type, bytes);
    uint64_t bits = 0;
    for (size_t i = 0; i < type.size; i++)
        bits = bits << 8 | bytes[type.big_endian ? i : type.size - 1 - i];
    const int64_t width = 8 * (int64_t)type.size;
    if (type.kind == 'i' && bits > low_bits(width) / 2)
        return -(double)(-bits & low_bits(width));
    if (type.kind != 'f')
        return (double)bits;
    if (type.size == 2)
        return half_value(bits);
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return type.size == sizeof narrow ? (double)narrow.value : wide.value;
}

/* Under a rule with many states, each value is a state. */
static enum status numbered_state_of(double value, unsigned states, uint8_t *state,
                                     struct error *err)
{
    if (!(value >= 0 && value < states) || value != floor(value))
        return fail(err, STATUS_BAD_INPUT, "the array holds %g, but the rule's states are 0 to %u",
                    value, states - 1);
    *state = (uint8_t)value;
    return STATUS_OK;
}

/* 0 is dead, and one other value is alive, be it 1 or 255. What a third value means is unknown. */
static enum status state_of(struct npy_array *array, double value, uint8_t *state,
                            struct error *err)
{
    *state = value != 0;
    if (value == 0 || value == array->live_value)
        return STATUS_OK;
    if (isnan(value))
        return fail(err, STATUS_BAD_INPUT, "the array holds NaN, which is neither dead nor alive");
    if (array->live_value != 0)
        return fail(err, STATUS_BAD_INPUT,
                    "the array holds both %g and %g, but only 0 and one other value can be "
                    "cells; save a comparison, such as a > 0, or give -r a rule with these states",
                    array->live_value, value);
    array->live_value = value;
    return STATUS_OK;
}

/* `count` is at most BATCH_SIZE. */
static enum status read_states(struct format_parser *parser, uint8_t *states, size_t count,
                               struct error *err)
{
    const struct npy_type type = parser->array->header.type;
    struct input *in = parser->scanner->in;
    TRY(input_fill(in, count * type.size, err));
    if (input_available(in) < count * type.size)
        return fail(err, STATUS_BAD_INPUT,
                    "the NPY data ends before the shape that its header claims");
    const unsigned state_count = parser_states(parser);
    for (size_t i = 0; i < count; i++) {
        const double value = value_at(type, in->next + i * type.size);
        TRY(state_count > 2 ? numbered_state_of(value, state_count, &states[i], err)
                            : state_of(parser->array, value, &states[i], err));
    }
    scanner_advance_to(parser->scanner, in->next + count * type.size);
    scanner_note_progress(parser->scanner);
    return STATUS_OK;
}

static bool is_interleaved(const struct npy_header *header)
{
    return header->fortran_order && header->frames > 1;
}

/* Memory grows with the data that arrives, whatever the header claims. */
static enum status read_all_frames(struct format_parser *parser, struct error *err)
{
    struct npy_array *array = parser->array;
    const struct size size = array->header.size;
    const uint128 total = (uint128)array->header.frames * (uint128)(size.width * size.height);
    for (size_t done = 0; done < total; done += BATCH_SIZE) {
        const size_t count = total - done < BATCH_SIZE ? (size_t)(total - done) : BATCH_SIZE;
        TRY(ARRAY_RESERVE(parser->options->budget, array->states, array->state_capacity,
                          done + count, err));
        TRY(read_states(parser, array->states + done, count, err));
    }
    return STATUS_OK;
}

/* Gives `count` states of the current frame, from position `first` in the order of the file. */
static enum status next_states(struct format_parser *parser, int64_t first, uint8_t *states,
                               int64_t count, struct error *err)
{
    const struct npy_array *array = parser->array;
    if (!is_interleaved(&array->header))
        return read_states(parser, states, (size_t)count, err);
    const int64_t frames = array->header.frames, frame = frames - array->frames_left;
    for (int64_t i = 0; i < count; i++)
        states[i] = array->states[(first + i) * frames + frame];
    return STATUS_OK;
}

/* Stores one bit of each state. The cells run down a column or along a row from `start`, within one
 * block. */
static enum status add_cells(struct blocks *plane, unsigned bit, struct point start, bool down,
                             const uint8_t *states, int64_t count, struct error *err)
{
    uint64_t bits = 0;
    for (int64_t i = 0; i < count; i++)
        bits |= (uint64_t)(states[i] >> bit & 1) << i;
    if (bits == 0)
        return STATUS_OK;
    struct block *block;
    TRY(blocks_find_or_add(plane, block_corner(start), &block, err));
    if (down)
        for (; bits != 0; bits &= bits - 1)
            block->rows[__builtin_ctzll(bits)] |= UINT64_C(1) << start.x % BLOCK_SIDE;
    else
        block->rows[start.y % BLOCK_SIDE] = bits;
    return STATUS_OK;
}

static enum status read_planes(struct format_parser *parser, struct planes *planes,
                               struct error *err)
{
    const struct size size = parser->array->header.size;
    const bool down = parser->array->header.fortran_order;
    const int64_t lines = down ? size.width : size.height, length = down ? size.height : size.width;
    while (planes->count < planes_for(parser_states(parser))) {
        struct blocks *plane;
        TRY(blocks_new(&plane, parser->options->budget, err));
        planes->at[planes->count++] = blocks_cells(plane);
    }
    parser->pattern->canvas = rect_at((struct point){0, 0}, size);
    for (int64_t line = 0; line < lines; line++)
        for (int64_t along = 0; along < length; along += BATCH_SIZE) {
            uint8_t states[BATCH_SIZE];
            const int64_t count = min64(BATCH_SIZE, length - along);
            const struct point start =
                down ? (struct point){line, along} : (struct point){along, line};
            TRY(next_states(parser, line * length + along, states, count, err));
            for (unsigned bit = 0; bit < planes->count; bit++)
                TRY(add_cells(cells_blocks(planes->at[bit]), bit, start, down, states, count, err));
        }
    return STATUS_OK;
}

enum status npy_read(struct format_parser *parser, struct error *err)
{
    struct npy_array *array = parser->array;
    if (array->frames_left == 0) {
        TRY(npy_header_read(&array->header, parser->scanner, err));
        array->live_value = 0;
        if (is_interleaved(&array->header))
            TRY(read_all_frames(parser, err));
        array->frames_left = array->header.frames;
    }
    struct planes planes = {0};
    enum status status = read_planes(parser, &planes, err);
    if (status == STATUS_OK)
        status = planes_join(&parser->pattern->cells, &planes, parser->options->budget, err);
    planes_release(&planes);
    array->frames_left = status == STATUS_OK ? array->frames_left - 1 : 0;
    return status;
}

void npy_array_release(struct npy_array *array)
{
    budget_free(array->states);
}

enum status npy_write(struct output *out, const struct pattern *pattern,
                      const struct write_options *options, struct error *err)
{
    struct rect area;
    TRY(rectangle_choose(&area, pattern, options->view, "NPY", err));
    uint8_t header[NPY_HEADER_SIZE];
    npy_header_make(header, 0, area);
    output_bytes(out, header, sizeof header);
    return rectangle_write(out, pattern, area, BYTE_PER_CELL, options->budget, err);
}
