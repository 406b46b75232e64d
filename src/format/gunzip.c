#include "format/gunzip.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "format/limits.h"

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 }; /* the 16 asks zlib for gzip's header and trailer */

static const uint8_t magic[] = {0x1f, 0x8b};

enum stage { IN_MEMBER, AFTER_MEMBER, IN_PADDING, ENDED };

struct gunzip {
    z_stream stream;
    enum stage stage;
    bool holds_more; /* zlib has bytes or a failure to give, even without further input */
    size_t filler;   /* bytes read since any were given */
    struct input packed;
};

bool gunzip_needs_input(const struct gunzip *gunzip)
{
    return !gunzip->holds_more && input_available(&gunzip->packed) == 0;
}

bool gunzip_has_ended(const struct gunzip *gunzip)
{
    return gunzip->stage == ENDED;
}

static enum status inflate_member(struct gunzip *gunzip, uint8_t *bytes, size_t capacity,
                                  size_t *count, struct error *err)
{
    z_stream *stream = &gunzip->stream;
    stream->next_in = gunzip->packed.next;
    stream->avail_in = (uInt)input_available(&gunzip->packed);
    stream->next_out = bytes;
    stream->avail_out = (uInt)capacity;
    const int result = inflate(stream, Z_NO_FLUSH);
    gunzip->packed.next = stream->next_in;
    *count = capacity - stream->avail_out;
    const bool damaged = result == Z_DATA_ERROR;
    gunzip->holds_more = damaged || (result == Z_OK && stream->avail_out == 0);
    if (result == Z_STREAM_END)
        gunzip->stage = AFTER_MEMBER;
    if (result == Z_MEM_ERROR)
        return fail_out_of_memory(err);
    /* Once zlib has found damage, every call reports it. */
    if (damaged && *count == 0)
        return fail(err, STATUS_BAD_INPUT, "the gzip data is damaged");
    if (result == Z_BUF_ERROR && gunzip->packed.exhausted)
        return fail(err, STATUS_BAD_INPUT, "the gzip data ends early: the file was cut");
    return STATUS_OK;
}

static enum status read_after_member(struct gunzip *gunzip, struct error *err)
{
    struct input *packed = &gunzip->packed;
    if (input_available(packed) == 0) {
        gunzip->stage = ENDED;
    } else if (gunzip->stage == AFTER_MEMBER && *packed->next == magic[0]) {
        gunzip->stage = IN_MEMBER;
        inflateReset(&gunzip->stream);
    } else {
        gunzip->stage = IN_PADDING;
        for (; packed->next < packed->end; packed->next++)
            if (*packed->next != 0)
                return fail(err, STATUS_BAD_INPUT, "other bytes follow the end of the gzip data");
    }
    return STATUS_OK;
}

enum status gunzip_step(struct gunzip *gunzip, uint8_t *bytes, size_t capacity, size_t *count,
                        struct error *err)
{
    *count = 0;
    if (gunzip->filler > MAX_FILLER_BYTES)
        return fail(err, STATUS_LIMIT, "more than %d MiB of gzip data unpacks to nothing",
                    MAX_FILLER_BYTES >> 20);
    if (gunzip_needs_input(gunzip)) {
        TRY(input_fill(&gunzip->packed, 1, err));
        gunzip->filler += input_available(&gunzip->packed);
    }
    if (gunzip->stage != IN_MEMBER)
        return read_after_member(gunzip, err);
    TRY(inflate_member(gunzip, bytes, capacity, count, err));
    if (*count > 0)
        gunzip->filler = 0;
    return STATUS_OK;
}

static enum status read_unpacked(void *source, uint8_t *bytes, size_t capacity, size_t *count,
                                 struct error *err)
{
    for (*count = 0; *count == 0 && !gunzip_has_ended(source);)
        TRY(gunzip_step(source, bytes, capacity, count, err));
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
    input_init(&gunzip->packed, in->read, in->source);
    memcpy(gunzip->packed.buffer, in->next, input_available(in));
    gunzip->packed.end += input_available(in);
    input_init(in, read_unpacked, gunzip);
    *out = gunzip;
    return STATUS_OK;
}

void gunzip_free(struct gunzip *gunzip)
{
    if (gunzip)
        inflateEnd(&gunzip->stream);
    free(gunzip);
}
