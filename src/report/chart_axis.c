#include "report/chart_axis.h"

#include <string.h>

#include "base/text.h"

enum {
    MAX_GENERATION_INTERVALS = 8,
    MAX_VALUE_INTERVALS = 6,
    MAX_PLAIN_LABEL = 9999999, /* larger labels use scientific notation */
    MAX_PLAIN_DECIMALS = 9,
    /* Labels in scientific notation that lie more steps than this from 0 would need over five
     * digits to differ, so they are counted from the first tick instead. */
    MAX_STEPS_FROM_ORIGIN = 1000,
};

static int128 magnitude(int128 value)
{
    return value < 0 ? -value : value;
}

static int128 round_down(int128 value, int128 step)
{
    return value - (value % step + step) % step;
}

static int128 round_up(int128 value, int128 step)
{
    return -round_down(-value, step);
}

/* The smallest step of 1, 2, 5, 10, 20, ... that covers `range` in at most `intervals` steps. */
static int128 tick_step(int128 range, int intervals)
{
    const int128 needed = (range + intervals - 1) / intervals;
    int128 power = 1;
    while (5 * power < needed)
        power *= 10;
    if (needed <= power)
        return power;
    return (needed <= 2 * power ? 2 : 5) * power;
}

static int128 largest_label(const struct chart_axis *axis)
{
    const int128 low = magnitude(axis->low - axis->origin);
    const int128 high = magnitude(axis->high - axis->origin);
    return low > high ? low : high;
}

static struct chart_axis make_axis(int128 low, int128 high, int128 step)
{
    struct chart_axis axis = {low, high, round_up(low, step), step, 0, false};
    const int128 largest = largest_label(&axis);
    if (largest > MAX_PLAIN_LABEL && largest / step > MAX_STEPS_FROM_ORIGIN)
        axis.origin = axis.first_tick;
    return axis;
}

struct chart_axis axis_for_generations(int128 first, int128 last)
{
    return make_axis(first, last, tick_step(last - first, MAX_GENERATION_INTERVALS));
}

struct chart_axis axis_for_values(int128 min, int128 max)
{
    const int128 range = max - min;
    if (min > 0 && (range == 0 || min / 3 <= range))
        min = 0;
    if (max < 0 && (range == 0 || -max / 3 <= range))
        max = 0;
    if (range == 0) /* a flat line along the top would look like a border */
        max++;
    const int128 step = tick_step(max - min, MAX_VALUE_INTERVALS);
    return make_axis(round_down(min, step), round_up(max, step), step);
}

struct chart_axis axis_for_fractions(int128 min, int128 max)
{
    struct chart_axis axis = axis_for_values(min, max == 0 ? FRACTION_ONE : max);
    axis.origin = 0;
    axis.is_fraction = true;
    return axis;
}

double axis_fraction(const struct chart_axis *axis, int128 value)
{
    if (axis->low == axis->high)
        return 0.5;
    return (double)(value - axis->low) / (double)(axis->high - axis->low);
}

static void write_with_commas(struct output *out, int128 value)
{
    char digits[UINT128_TEXT_SIZE];
    const size_t count = strlen(uint128_text((uint128)magnitude(value), digits));
    output_text(out, value < 0 ? "−" : "");
    for (size_t i = 0; i < count; i++)
        output_printf(out, "%s%c", i > 0 && (count - i) % 3 == 0 ? "," : "", digits[i]);
}

/* The exponent is that of `largest`, so that it is the same along the whole axis. */
static void write_scientific(struct output *out, int128 value, int128 largest)
{
    int exponent = 0;
    int128 power = 1;
    for (; largest / power >= 10; power *= 10)
        exponent++;
    output_printf(out, "%s%g×10<tspan dy=\"-5\" font-size=\"9\">%d</tspan>", value < 0 ? "−" : "",
                  (double)magnitude(value) / (double)power, exponent);
}

/* With as many decimals as the step has, unless that is too long for the margin. */
static void write_fraction(struct output *out, int128 value, int128 step)
{
    int decimals = FRACTION_DECIMALS;
    for (; step % 10 == 0 && decimals > 0; step /= 10)
        decimals--;
    const double fraction = (double)value / (double)FRACTION_ONE;
    if (decimals <= MAX_PLAIN_DECIMALS)
        output_printf(out, "%.*f", decimals, fraction);
    else
        output_printf(out, "%.9g", fraction);
}

void axis_write_label(struct output *out, const struct chart_axis *axis, int128 tick)
{
    const int128 value = tick - axis->origin;
    output_text(out, axis->origin != 0 ? "+" : "");
    if (axis->is_fraction)
        write_fraction(out, value, axis->step);
    else if (value == 0 || largest_label(axis) <= MAX_PLAIN_LABEL)
        write_with_commas(out, value);
    else
        write_scientific(out, value, largest_label(axis));
}

void axis_write_title(struct output *out, const struct chart_axis *axis, const char *quantity)
{
    text_write_xml(out, quantity);
    if (axis->origin != 0) {
        output_text(out, ", counted from ");
        write_with_commas(out, axis->origin);
    }
}
