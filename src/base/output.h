/* A buffered output stream. The first failure is remembered and later bytes are dropped, so a
 * writer need only check once per row or frame. */
#ifndef LIFE_BASE_OUTPUT_H
#define LIFE_BASE_OUTPUT_H

#include <stddef.h>

#include "base/error.h"

enum { OUTPUT_BUFFER_SIZE = 64 << 10, MAX_PRINTF_BYTES = 1024 };

/* Writes all of the bytes, or fails. */
typedef enum status output_write_fn(void *target, const uint8_t *bytes, size_t count,
                                    struct error *err);

struct output {
    size_t used;
    enum status status;
    struct error error;
    output_write_fn *write;
    void *target;
    uint8_t buffer[OUTPUT_BUFFER_SIZE];
};

void output_init(struct output *out, output_write_fn *write, void *target);
void output_bytes(struct output *out, const void *bytes, size_t count);
void output_text(struct output *out, const char *text);

/* For numbers and markup: the result must be shorter than MAX_PRINTF_BYTES. */
void output_printf(struct output *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns space for `count` bytes (at most OUTPUT_BUFFER_SIZE). The caller then adds the number
 * that it wrote to `used`. */
uint8_t *output_reserve(struct output *out, size_t count);

/* Both return the stream's first failure, if any. Only output_flush writes out the buffer first. */
MUST_CHECK enum status output_check(const struct output *out, struct error *err);
MUST_CHECK enum status output_flush(struct output *out, struct error *err);

#endif
