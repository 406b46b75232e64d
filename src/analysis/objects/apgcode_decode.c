#include "analysis/objects/apgcode.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/objects/apgcode_digits.h"

/* What follows the prefix, or NULL. */
static const char *body_of(const char *text)
{
    if (text[0] != 'x' || !text[1] || !strchr("spq", text[1]))
        return NULL;
    const size_t digits = strspn(text + 2, "0123456789");
    return digits > 0 && text[2 + digits] == '_' ? text + 3 + digits : NULL;
}

bool apgcode_has_prefix(const char *text)
{
    return body_of(text) != NULL;
}

static int digit_value(char digit)
{
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static enum status read_body(struct shape *shape, const char *body, struct error *err)
{
    if (!*body || body[strspn(body, APGCODE_DIGITS)])
        return fail(err, STATUS_BAD_INPUT,
                    "an apgcode goes on with digits and small letters after its underscore");
    struct point at = {0, 0};
    for (; *body; body++) {
        if (*body == 'z') {
            at = (struct point){0, at.y + BAND_ROWS};
        } else if (*body == 'y') {
            if (!*++body)
                return fail(err, STATUS_BAD_INPUT, "the apgcode is cut short: y needs a digit");
            at.x += SHORTEST_Y_RUN + digit_value(*body);
        } else if (*body >= 'w') {
            at.x += 2 + *body - 'w';
        } else {
            TRY(shape_reserve(shape, BAND_ROWS, err));
            for (unsigned rows = (unsigned)digit_value(*body); rows; rows &= rows - 1)
                shape->cells[shape->count++] = (struct point){at.x, at.y + __builtin_ctz(rows)};
            at.x++;
        }
    }
    return STATUS_OK;
}

static enum status decode(struct cells **out, struct shape *shape, const char *text,
                          struct error *err)
{
    const char *body = body_of(text);
    if (!body)
        return fail(err, STATUS_BAD_INPUT, "an apgcode starts like xs4_, xp2_ or xq4_");
    TRY(read_body(shape, body, err));
    if (text[1] == 's' && strtoull(text + 2, NULL, 10) != shape->count)
        return fail(err, STATUS_BAD_INPUT, "the apgcode has %zu cells, so it should start xs%zu_",
                    shape->count, shape->count);
    const struct rect box = points_bounds(shape->cells, shape->count);
    for (size_t i = 0; i < shape->count; i++)
        shape->cells[i] = (struct point){shape->cells[i].x - box.left, shape->cells[i].y - box.top};
    return shape_store(out, shape, err);
}

enum status apgcode_decode(struct cells **out, const char *text, struct budget *budget,
                           struct error *err)
{
    *out = NULL;
    struct shape shape = {.budget = budget};
    const enum status status = decode(out, &shape, text, err);
    shape_release(&shape);
    return status;
}
