#include "analysis/objects/apgcode.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/objects/apgcode_digits.h"

/* The text after a prefix such as "xs4_", or NULL if there is no such prefix. */
static const char *after_prefix(const char *text)
{
    if (text[0] != 'x' || !text[1] || !strchr("spq", text[1]))
        return NULL;
    const size_t digits = strspn(text + 2, "0123456789");
    return digits > 0 && text[2 + digits] == '_' ? text + 3 + digits : NULL;
}

bool apgcode_has_prefix(const char *text)
{
    return after_prefix(text) != NULL;
}

static int digit_value(char digit)
{
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static enum status read_digits(struct cell_list *list, const char *rest, struct error *err)
{
    if (!*rest || rest[strspn(rest, APGCODE_DIGITS)])
        return fail(err, STATUS_BAD_INPUT,
                    "an apgcode goes on with digits and small letters after its underscore");
    struct point at = {0, 0};
    for (; *rest; rest++) {
        if (*rest == 'z') {
            at = (struct point){0, at.y + STRIP_ROWS};
        } else if (*rest == 'y') {
            if (!*++rest)
                return fail(err, STATUS_BAD_INPUT, "the apgcode is cut short: y needs a digit");
            at.x += MIN_Y_RUN + digit_value(*rest);
        } else if (*rest >= 'w') {
            at.x += 2 + *rest - 'w';
        } else {
            TRY(cell_list_reserve(list, STRIP_ROWS, err));
            for (unsigned rows = (unsigned)digit_value(*rest); rows; rows &= rows - 1)
                list->points[list->count++] = (struct point){at.x, at.y + __builtin_ctz(rows)};
            at.x++;
        }
    }
    return STATUS_OK;
}

static enum status decode(struct cells **out, struct cell_list *list, const char *text,
                          struct error *err)
{
    const char *rest = after_prefix(text);
    if (!rest)
        return fail(err, STATUS_BAD_INPUT, "an apgcode starts like xs4_, xp2_ or xq4_");
    TRY(read_digits(list, rest, err));
    if (text[1] == 's' && strtoull(text + 2, NULL, 10) != list->count)
        return fail(err, STATUS_BAD_INPUT, "the apgcode has %zu cells, so it should start xs%zu_",
                    list->count, list->count);
    const struct rect box = points_bounds(list->points, list->count);
    points_move(list->points, list->count, (struct point){-box.left, -box.top});
    return cell_list_to_cells(out, list, err);
}

enum status apgcode_decode(struct cells **out, const char *text, struct budget *budget,
                           struct error *err)
{
    *out = NULL;
    struct cell_list list = {.budget = budget};
    const enum status status = decode(out, &list, text, err);
    cell_list_release(&list);
    return status;
}
