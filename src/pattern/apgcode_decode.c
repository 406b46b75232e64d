#include "pattern/apgcode_decode.h"

#include <stdlib.h>
#include <string.h>

#include "pattern/blocks.h"
#include "pattern/edit.h"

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

static enum status read_digits(struct blocks *blocks, const char *rest, size_t *population,
                               struct error *err)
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
            for (unsigned rows = (unsigned)digit_value(*rest); rows; rows &= rows - 1) {
                TRY(blocks_add_run(blocks, (struct point){at.x, at.y + __builtin_ctz(rows)}, 1,
                                   err));
                ++*population;
            }
            at.x++;
        }
    }
    return STATUS_OK;
}

static enum status decode(struct cells **cells, const char *text, struct budget *budget,
                          struct error *err)
{
    const char *rest = after_prefix(text);
    if (!rest)
        return fail(err, STATUS_BAD_INPUT, "an apgcode starts like xs4_, xp2_ or xq4_");
    size_t population = 0;
    TRY(read_digits(cells_blocks(*cells), rest, &population, err));
    if (text[1] == 's' && strtoull(text + 2, NULL, 10) != population)
        return fail(err, STATUS_BAD_INPUT, "the apgcode has %zu cells, so it should start xs%zu_",
                    population, population);
    struct rect box;
    TRY(cells_bounds(*cells, &box, err));
    return cells_move(cells, (struct point){-box.left, -box.top}, budget, err);
}

enum status apgcode_decode(struct cells **out, const char *text, struct budget *budget,
                           struct error *err)
{
    *out = NULL;
    struct blocks *blocks;
    TRY(blocks_new(&blocks, budget, err));
    struct cells *cells = blocks_cells(blocks);
    const enum status status = decode(&cells, text, budget, err);
    return cells_hand_over(out, cells, status);
}
