/* Buffered bytes from anywhere. Readers scan next..end themselves, and refill when it runs out. */
#ifndef LIFE_BASE_INPUT_H
#define LIFE_BASE_INPUT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/budget.h"

enum { INPUT_BUFFER_SIZE = 64 << 10 };

/* Like read(2), it delivers what is available without waiting for more. A count of 0 is the end. */
typedef enum status input_read_fn(void *context, uint8_t *bytes, size_t capacity, size_t *count,
                                  struct error *err);

struct input {
    const uint8_t *next, *end; /* the bytes not yet consumed */
    bool exhausted;            /* nothing follows `end` */
    input_read_fn *read;
    void *context;
    uint8_t buffer[INPUT_BUFFER_SIZE];
};

void input_init(struct input *in, input_read_fn *read, void *context);

/* The bytes must outlive the input. */
void input_init_memory(struct input *in, const void *bytes, size_t size);

/* Reads until `wanted` bytes (at most INPUT_BUFFER_SIZE) are available or the input has
 * ended. Unconsumed bytes are kept, but may move. */
MUST_CHECK enum status input_fill(struct input *in, size_t wanted, struct error *err);

/* Reads the rest of the input as a C string. *text must be NULL, and is to be freed even after a
 * failure. */
MUST_CHECK enum status input_read_text(struct input *in, char **text, struct budget *budget,
                                       struct error *err);

static inline size_t input_available(const struct input *in)
{
    return (size_t)(in->end - in->next);
}

#endif
