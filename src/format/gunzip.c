#include "format/gunzip.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "format/limits.h"

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 }; /* the 16 asks zlib for gzip's header and trailer */

static const uint8_t magic[] = {0x1f, 0x8b};

/* A member is one compressed stream with its header and trailer (RFC 1952). */
enum gunzip_stage { IN_MEMBER, AFTER_MEMBER, IN_PADDING, ENDED };

struct gunzip {
    z_stream stream;
    enum gunzip_stage stage;
    bool has_pending;    /* zlib has output or an error to return without further input */
    size_t filler_bytes; /* compressed bytes read since the last output */
    struct input compressed;
};

bool gunzip_needs_input(const struct gunzip *gunzip)
{
    return !gunzip->has_pending && input_available(&gunzip->compressed) == 0;
}

bool gunzip_has_ended(const struct gunzip *gunzip)
{
    return gunzip->stage == ENDED;
}

static enum status inflate_member(struct gunzip *gunzip, uint8_t *bytes, size_t capacity,
                                  size_t *count, struct error *err)
{
    z_stream *stream = &gunzip->stream;
    stream->next_in = gunzip->compressed.next;
    stream->avail_in = (uInt)input_available(&gunzip->compressed);
    stream->next_out = bytes;
    stream->avail_out = (uInt)capacity;
    const int result = inflate(stream, Z_NO_FLUSH);
    gunzip->compressed.next = stream->next_in;
    *count = capacity - stream->avail_out;
    const bool damaged = result == Z_DATA_ERROR;
    gunzip->has_pending = damaged || (result == Z_OK && stream->avail_out == 0);
    if (result == Z_STREAM_END)
        gunzip->stage = AFTER_MEMBER;
    if (result == Z_MEM_ERROR)
        return fail_out_of_memory(err);
    /* Once zlib has found damage, every call reports it. */
    if (damaged && *count == 0)
        return fail(err, STATUS_BAD_INPUT, "the gzip data is damaged");
    if (result == Z_BUF_ERROR && gunzip->compressed.exhausted)
        return fail(err, STATUS_BAD_INPUT, "the gzip data ends early: the file was cut");
    return STATUS_OK;
}

static enum status read_after_member(struct gunzip *gunzip, struct error *err)
{
    struct input *compressed = &gunzip->compressed;
    if (input_available(compressed) == 0) {
        gunzip->stage = ENDED;
    } else if (gunzip->stage == AFTER_MEMBER && *compressed->next == magic[0]) {
        gunzip->stage = IN_MEMBER;
        inflateReset(&gunzip->stream);
    } else {
        gunzip->stage = IN_PADDING;
        for (; compressed->next < compressed->end; compressed->next++)
            if (*compressed->next != 0)
                return fail(err, STATUS_BAD_INPUT, "other bytes follow the end of the gzip data");
    }
    return STATUS_OK;
}

enum status gunzip_step(struct gunzip *gunzip, uint8_t *bytes, size_t capacity, size_t *count,
                        struct error *err)
{
    *count = 0;
    if (gunzip->filler_bytes > MAX_FILLER_BYTES)
        return fail(err, STATUS_LIMIT, "more than %d MiB of gzip data unpacks to nothing",
                    MAX_FILLER_BYTES >> 20);
    if (gunzip_needs_input(gunzip)) {
        TRY(input_fill(&gunzip->compressed, 1, err));
        gunzip->filler_bytes += input_available(&gunzip->compressed);
    }
    if (gunzip->stage != IN_MEMBER)
        return read_after_member(gunzip, err);
    TRY(inflate_member(gunzip, bytes, capacity, count, err));
    if (*count > 0)
        gunzip->filler_bytes = 0;
    return STATUS_OK;
}

static enum status read_decompressed(void *context, uint8_t *bytes, size_t capacity, size_t *count,
                                     struct error *err)
{
    for (*count = 0; *count == 0 && !gunzip_has_ended(context);)
        TRY(gunzip_step(context, bytes, capacity, count, err));
    return STATUS_OK;
}

enum status gunzip_attach(struct gunzip **out, struct input *in, struct error *err)
{
    *out = NULL;
    TRY(input_fill(in, sizeof magic, err));
    if (input_available(in) < sizeof magic || memcmp(in->next, magic, sizeof magic) != 0)
        return STATUS_OK;
    struct gunzip *gunzip = calloc(1, sizeof *gunzip);
    if (!gunzip || inflateInit2(&gunzip->stream, GZIP_WINDOW_BITS) != Z_OK) {
        free(gunzip);
        return fail_out_of_memory(err);
    }
    input_init(&gunzip->compressed, in->read, in->context);
    memcpy(gunzip->compressed.buffer, in->next, input_available(in));
    gunzip->compressed.end += input_available(in);
    input_init(in, read_decompressed, gunzip);
    *out = gunzip;
    return STATUS_OK;
}

void gunzip_free(struct gunzip *gunzip)
{
    if (gunzip)
        inflateEnd(&gunzip->stream);
    free(gunzip);
}
