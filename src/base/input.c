#include "base/input.h"

#include <string.h>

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
