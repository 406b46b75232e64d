/* The colours of states: from the rule's file, its family or the theme. */
#ifndef LIFE_RENDER_STATE_COLORS_H
#define LIFE_RENDER_STATE_COLORS_H

#include "render/theme.h"
#include "rule/rule.h"

/* A movie has one palette, which must be chosen before its frames are known. So zoomed-out samples
 * are rounded to hues along the line from each state's colour to the next, in a few shades each. */
enum { MAX_STATE_HUES = 25, STATE_SHADES = 10 };

struct state_colors {
    struct palette cells; /* the index is the state */
    struct palette zoomed_out;
    int hue_count;
    struct color hues[MAX_STATE_HUES];
};

/* As theme_for, but the rule's own colours replace the default theme's. Under a rule of more than
 * two states, no colour depends on earlier generations. */
struct theme theme_for_rule(const struct style *style, const struct rule *rule);

/* For a rule of more than two states. */
void state_colors_init(struct state_colors *colors, const struct style *style,
                       const struct rule *rule);

int state_colors_nearest_hue(const struct state_colors *colors, struct color color);

/* The index in `zoomed_out`, for a shade from 1 to DENSITY_SHADES. */
static inline uint8_t index_of_state_sample(int shade, int hue)
{
    return (uint8_t)(1 + hue * STATE_SHADES + (shade - 1) * STATE_SHADES / DENSITY_SHADES);
}

#endif
