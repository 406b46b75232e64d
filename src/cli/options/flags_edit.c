#include "cli/options/options.h"

#include "cli/options/values.h"

static struct pattern_edit *add_edit(struct settings *settings, enum edit_kind kind)
{
    struct pattern_edit *edit = &settings->edits.list[settings->edits.count++].geometric;
    edit->kind = kind;
    return edit;
}

static const char *angle_choice(size_t index)
{
    static const char *const angles[] = {"90", "180", "270", NULL};
    return angles[index];
}

static enum status take_rotate(struct settings *settings, const char *value, struct error *err)
{
    static const enum orientation turns[] = {ORIENT_TURN_90, ORIENT_TURN_180, ORIENT_TURN_270};
    const bool anticlockwise = *value == '-';
    size_t choice;
    TRY(parse_choice(&choice, value + anticlockwise, angle_choice, err));
    add_edit(settings, EDIT_ORIENT)->orientation =
        turns[anticlockwise ? COUNT_OF(turns) - 1 - choice : choice];
    return STATUS_OK;
}

static const char *axis_choice(size_t index)
{
    static const char *const axes[] = {"x", "y", NULL};
    return axes[index];
}

static enum status take_flip(struct settings *settings, const char *value, struct error *err)
{
    size_t choice;
    TRY(parse_choice(&choice, value, axis_choice, err));
    add_edit(settings, EDIT_ORIENT)->orientation = choice == 0 ? ORIENT_FLIP_X : ORIENT_FLIP_Y;
    return STATUS_OK;
}

static enum status take_move(struct settings *settings, const char *value, struct error *err)
{
    return parse_point(&add_edit(settings, EDIT_MOVE)->offset, value, err);
}

static enum status take_center(struct settings *settings, const char *value, struct error *err)
{
    (void)value, (void)err;
    add_edit(settings, EDIT_CENTRE);
    return STATUS_OK;
}

static enum status take_crop(struct settings *settings, const char *value, struct error *err)
{
    return parse_rect(&add_edit(settings, EDIT_CROP)->window, value, err);
}

static enum status take_rewind(struct settings *settings, const char *value, struct error *err)
{
    struct edit *edit = &settings->edits.list[settings->edits.count++];
    edit->rewinds = true;
    return parse_count(&edit->generations, value, 0, MAX_GENERATION, err);
}

static const struct flag flags[] = {
    {0, "rotate", "90|180|270", "turn clockwise, keeping the top left corner", .take = take_rotate},
    {0, "flip", "x|y", "mirror in place; x swaps left and right", .take = take_flip},
    {0, "move", "DX,DY", "move right by DX and down by DY", .take = take_move},
    {0, "center", NULL, "centre the pattern's box on the origin", .take = take_center},
    {0, "crop", "X,Y,W,H", "keep only the cells in this rectangle", .take = take_crop},
    {0, "rewind", "N", "take every object back N generations", .take = take_rewind},
};

const struct flag_group edit_flags = {"editing", "Editing, in the order given and before the run",
                                      flags, COUNT_OF(flags), NULL};
