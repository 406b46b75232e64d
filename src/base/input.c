#include "base/input.h"

#include <string.h>

#include "base/array.h"

void input_init(struct input *in, input_read_fn *read, void *context)
{
    in->next = in->end = in->buffer;
    in->exhausted = false;
    in->read = read;
    in->context = context;
}

void input_init_memory(struct input *in, const void *bytes, size_t size)
{
    input_init(in, NULL, NULL);
    in->next = bytes;
    in->end = in->next + size;
    in->exhausted = true;
}

enum status input_fill(struct input *in, size_t wanted, struct error *err)
{
    while (!in->exhausted && input_available(in) < wanted) {
        const size_t kept = input_available(in);
        memmove(in->buffer, in->next, kept);
        in->next = in->buffer;
        in->end = in->buffer + kept;
        size_t count = 0;
        TRY(in->read(in->context, in->buffer + kept, sizeof in->buffer - kept, &count, err));
        in->end += count;
        in->exhausted = count == 0;
    }
    return STATUS_OK;
}

enum status input_read_text(struct input *in, char **text, struct budget *budget, struct error *err)
{
    for (size_t length = 0, capacity = 0;; in->next = in->end) {
        TRY(input_fill(in, 1, err));
        const size_t count = input_available(in);
        /* New items are zeros, so a NUL follows the text. */
        TRY(ARRAY_RESERVE(budget, *text, capacity, length + count + 1, err));
        if (count == 0)
            return STATUS_OK;
        if (memchr(in->next, '\0', count))
            return fail(err, STATUS_BAD_INPUT, "this is binary data or UTF-16; save it as UTF-8");
        memcpy(*text + length, in->next, count);
        length += count;
    }
}
