#include "cli/options/placement.h"

#include <stdio.h>
#include <string.h>

#include "cli/options/values.h"

enum { FIELD_SIZE = 64 };

static const struct {
    const char *name;
    struct placement_step step;
} named_steps[] = {
    {"rot90", {.orientation = ORIENT_TURN_90}},
    {"rot180", {.orientation = ORIENT_TURN_180}},
    {"rot270", {.orientation = ORIENT_TURN_270}},
    {"flipx", {.orientation = ORIENT_FLIP_X}},
    {"flipy", {.orientation = ORIENT_FLIP_Y}},
    {"xor", {.mode = PLACE_XOR}},
    {"erase", {.mode = PLACE_ERASE}},
};

static const char *step_name(size_t index)
{
    return index < COUNT_OF(named_steps) ? named_steps[index].name : NULL;
}

/* Consumes a colon, and copies the text up to the next colon into `field`. */
static enum status take_field(char field[FIELD_SIZE], const char **text, struct error *err)
{
    const size_t length = strcspn(*text + 1, ":");
    if (length >= FIELD_SIZE)
        return fail(err, STATUS_USAGE, "a position or step has at most %d characters",
                    FIELD_SIZE - 1);
    snprintf(field, FIELD_SIZE, "%.*s", (int)length, *text + 1);
    *text += 1 + length;
    return STATUS_OK;
}

enum status placement_take_step(struct placement_step *out, const char **steps, struct error *err)
{
    char field[FIELD_SIZE], choices[CHOICES_TEXT_SIZE];
    *out = (struct placement_step){0};
    TRY(take_field(field, steps, err));
    if (*field == '+')
        return parse_count(&out->generations, field + 1, 0, MAX_GENERATION, err);
    size_t choice;
    if (parse_choice(&choice, field, step_name, err) != STATUS_OK)
        return fail(err, STATUS_USAGE, "'%s' is no step; expected one of %s, +GENERATIONS", field,
                    choices_text(step_name, choices));
    *out = named_steps[choice].step;
    return STATUS_OK;
}

enum status placement_parse(struct placement *out, const char *text, struct error *err)
{
    /* A source's name may contain colons and commas, but a step has no comma. So the last comma is
     * always the one in X,Y. */
    const char *rest = strrchr(text, ',');
    while (rest && rest > text && *rest != ':')
        rest--;
    if (!rest || rest == text)
        return fail(err, STATUS_USAGE,
                    "expected SOURCE:X,Y[:STEP]..., such as @glider:10,-5:rot90");
    out->source = (struct span){text, rest};
    char position[FIELD_SIZE];
    TRY(take_field(position, &rest, err));
    TRY(parse_point(&out->corner, position, err));
    out->steps = rest;
    out->mode = PLACE_ADD;
    for (struct placement_step step; *rest;) {
        TRY(placement_take_step(&step, &rest, err));
        if (step.mode == PLACE_ADD)
            continue;
        if (out->mode != PLACE_ADD)
            return fail(err, STATUS_USAGE, "give only one of xor and erase");
        out->mode = step.mode;
    }
    return STATUS_OK;
}
