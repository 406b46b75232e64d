#include "base/output.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void output_init(struct output *out, output_write_fn *write, void *target)
{
    out->used = 0;
    out->status = STATUS_OK;
    out->write = write;
    out->target = target;
}

static void write_unbuffered(struct output *out, const uint8_t *bytes, size_t count)
{
    if (out->status == STATUS_OK && count > 0)
        out->status = out->write(out->target, bytes, count, &out->error);
}

static void drain(struct output *out)
{
    write_unbuffered(out, out->buffer, out->used);
    out->used = 0;
}

uint8_t *output_reserve(struct output *out, size_t count)
{
    if (count > sizeof out->buffer - out->used)
        drain(out);
    return out->buffer + out->used;
}

void output_bytes(struct output *out, const void *bytes, size_t count)
{
    if (count >= sizeof out->buffer) {
        drain(out);
        write_unbuffered(out, bytes, count);
    } else if (count > 0) {
        memcpy(output_reserve(out, count), bytes, count);
        out->used += count;
    }
}

void output_text(struct output *out, const char *text)
{
    output_bytes(out, text, strlen(text));
}

void output_printf(struct output *out, const char *format, ...)
{
    char *room = (char *)output_reserve(out, MAX_PRINTF_BYTES);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(room, MAX_PRINTF_BYTES, format, arguments);
    va_end(arguments);
    assert(length >= 0 && length < MAX_PRINTF_BYTES);
    out->used += (size_t)length;
}

enum status output_check(const struct output *out, struct error *err)
{
    if (out->status != STATUS_OK)
        *err = out->error;
    return out->status;
}

enum status output_flush(struct output *out, struct error *err)
{
    drain(out);
    return output_check(out, err);
}
