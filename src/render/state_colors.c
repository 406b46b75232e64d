#include "render/state_colors.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "rule/rule_file.h"

/* How far a colour that the background would hide is moved towards black or white. */
enum { CONTRAST_SHARE = 90 };
static const double min_luma_difference = 0.1;

/* The part of a theme's ramp that states use. The rest is too close to the background. */
static const double decay_span = 0.9;

/* These are Golly's defaults, by which people know the rules. */
static const uint32_t default_background = 0x303030;
static const uint32_t history_colors[HISTORY_STATES - 1] = {0x00ff00, 0x000080, 0xd8ffd8,
                                                            0xff0000, 0xffff00, 0x606060};
static const uint32_t super_colors[SUPER_STATES - 1] = {
    0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff,
    0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3,
    0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f};

static struct color own_color(const struct rule *rule, unsigned state)
{
    if (rule->family == FAMILY_FILE && rule_file_of(rule)->has_color[state])
        return (struct color)RGB(rule_file_of(rule)->colors[state]);
    if (state == 0)
        return (struct color)RGB(default_background);
    if (rule->family == FAMILY_HISTORY)
        return (struct color)RGB(history_colors[state - 1]);
    if (rule->family == FAMILY_SUPER)
        return (struct color)RGB(super_colors[state - 1]);
    /* From red to yellow, or the reverse. */
    const unsigned steps = rule_states(rule) > 2 ? rule_states(rule) - 2 : 1;
    const unsigned step = rule->family == FAMILY_LONG_RANGE ? steps - (state - 1) : state - 1;
    return (struct color){UINT8_MAX, (uint8_t)((step * UINT8_MAX + steps / 2) / steps), 0};
}

/* The rule's own colour, unless a background other than the rule's would hide it. */
static struct color own_color_on(struct color background, const struct rule *rule, unsigned state)
{
    const struct color color = own_color(rule, state), own_background = own_color(rule, 0);
    const bool hidden = colors_look_alike(color, background) ||
                        fabs(color_luma(color) - color_luma(background)) < min_luma_difference;
    if (hidden && memcmp(&background, &own_background, sizeof background) != 0)
        return color_mix(color, color_contrast(background), CONTRAST_SHARE);
    return color;
}

struct theme theme_for_rule(const struct style *style, const struct rule *rule)
{
    struct theme theme = theme_for(style);
    if (!style->has_theme && rule->family != FAMILY_TWO_STATE) {
        if (!style->has_background)
            theme.background = own_color(rule, 0);
        if (!style->has_live)
            theme.live = own_color_on(theme.background, rule, 1);
        else if (!style->has_background && colors_look_alike(theme.live, theme.background))
            theme.background = color_contrast(theme.live);
    }
    if (rule_states(rule) > 2) {
        theme.heat_bits = 0;
        theme.born.count = theme.died.count = 0;
    }
    return theme;
}

/* A ramp suits the rules whose states are ages. A theme of one colour has nothing else to offer
 * to any rule. */
static bool uses_ramp(const struct style *style, const struct theme *theme, const struct rule *rule)
{
    return style->has_theme && (rule->family == FAMILY_GENERATIONS ||
                                rule->family == FAMILY_LONG_RANGE || theme->decay.count == 1);
}

static void fill_cells(struct palette *palette, const struct style *style, const struct rule *rule)
{
    const struct theme theme = theme_for_rule(style, rule);
    const unsigned states = rule_states(rule);
    struct ramp ramp = theme.decay;
    if (style->has_live || colors_look_alike(ramp.stops[0], theme.background))
        ramp.stops[0] = theme.live;
    *palette = (struct palette){states, theme.transparent, {theme.background}};
    for (unsigned state = 1; state < states; state++)
        palette->colors[state] =
            uses_ramp(style, &theme, rule)
                ? ramp_color(&ramp, theme.background, 1 - decay_span * (state - 1) / (states - 1))
                : own_color_on(theme.background, rule, state);
    if (style->has_live)
        palette->colors[1] = theme.live;
}

/* If there is room, every state's colour is a hue, with the same number between each two. */
static void choose_hues(struct state_colors *colors)
{
    const struct color *first = &colors->cells.colors[1];
    const int gaps = (int)colors->cells.count - 2, max_steps = MAX_STATE_HUES - 1;
    assert(gaps > 0);
    const int steps = gaps <= max_steps ? max_steps / gaps * gaps : max_steps;
    for (int step = 0; step < steps; step++) {
        const int position = step * gaps * FULL_SHARE / steps, gap = position / FULL_SHARE;
        colors->hues[step] = color_mix(first[gap], first[gap + 1], position % FULL_SHARE);
    }
    colors->hues[steps] = first[gaps];
    colors->hue_count = steps + 1;
}

void state_colors_init(struct state_colors *colors, const struct style *style,
                       const struct rule *rule)
{
    fill_cells(&colors->cells, style, rule);
    choose_hues(colors);
    const struct color background = colors->cells.colors[0];
    struct palette *palette = &colors->zoomed_out;
    *palette = (struct palette){1, style->transparent, {background}};
    for (int hue = 0; hue < colors->hue_count; hue++)
        for (int step = 0; step < STATE_SHADES; step++)
            palette->colors[palette->count++] =
                theme_shade(background, colors->hues[hue], step, STATE_SHADES);
}

int state_colors_nearest_hue(const struct state_colors *colors, struct color color)
{
    int nearest = 0, least = INT_MAX;
    for (int i = 0; i < colors->hue_count; i++) {
        const struct color hue = colors->hues[i];
        const int red = hue.red - color.red, green = hue.green - color.green;
        const int blue = hue.blue - color.blue, distance = red * red + green * green + blue * blue;
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
