#include "report/chart_axis.h"

#include <string.h>

#include "base/text.h"

enum {
    GENERATION_INTERVALS = 8, /* at most */
    VALUE_INTERVALS = 6,
    LONGEST_IN_FULL = 9999999,
    MOST_STEPS_FROM_ORIGIN = 1000, /* keeps a mantissa to four or five digits */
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

/* The least of 1, 2, 5, 10, 20, ... that covers `range` in so many intervals. */
static int128 round_step(int128 range, int intervals)
{
    const int128 needed = (range + intervals - 1) / intervals;
    int128 power = 1;
    while (5 * power < needed)
        power *= 10;
    if (needed <= power)
        return power;
    return (needed <= 2 * power ? 2 : 5) * power;
}

static int128 largest_label(const struct axis *axis)
{
    const int128 low = magnitude(axis->low - axis->origin);
    const int128 high = magnitude(axis->high - axis->origin);
    return low > high ? low : high;
}

static struct axis make_axis(int128 low, int128 high, int128 step)
{
    struct axis axis = {low, high, round_up(low, step), step, 0};
    const int128 largest = largest_label(&axis);
    if (largest > LONGEST_IN_FULL && largest / step > MOST_STEPS_FROM_ORIGIN)
        axis.origin = axis.first_tick;
    return axis;
}

struct axis axis_for_generations(int128 first, int128 last)
{
    return make_axis(first, last, round_step(last - first, GENERATION_INTERVALS));
}

struct axis axis_for_values(int128 least, int128 most)
{
    const int128 range = most - least;
    if (least > 0 && (range == 0 || least / 3 <= range))
        least = 0;
    if (most < 0 && (range == 0 || -most / 3 <= range))
        most = 0;
    if (range == 0) /* a flat line along the top would look like a frame */
        most++;
    const int128 step = round_step(most - least, VALUE_INTERVALS);
    return make_axis(round_down(least, step), round_up(most, step), step);
}

double axis_fraction(const struct axis *axis, int128 value)
{
    if (axis->low == axis->high)
        return 0.5;
    return (double)(value - axis->low) / (double)(axis->high - axis->low);
}

static void write_in_full(struct output *out, int128 value)
{
    char digits[UINT128_TEXT_SIZE];
    const size_t count = strlen(uint128_text((uint128)magnitude(value), digits));
    output_text(out, value < 0 ? "−" : "");
    for (size_t i = 0; i < count; i++)
        output_printf(out, "%s%c", i > 0 && (count - i) % 3 == 0 ? "," : "", digits[i]);
}

/* With the same power of ten along the whole axis. */
static void write_scientific(struct output *out, int128 value, int128 largest)
{
    int exponent = 0;
    int128 power = 1;
    for (; largest / power >= 10; power *= 10)
        exponent++;
    output_printf(out, "%s%g×10<tspan dy=\"-5\" font-size=\"9\">%d</tspan>", value < 0 ? "−" : "",
                  (double)magnitude(value) / (double)power, exponent);
}

void axis_write_label(struct output *out, const struct axis *axis, int128 tick)
{
    const int128 value = tick - axis->origin;
    output_text(out, axis->origin != 0 ? "+" : "");
    if (value == 0 || largest_label(axis) <= LONGEST_IN_FULL)
        write_in_full(out, value);
    else
        write_scientific(out, value, largest_label(axis));
}

void axis_write_title(struct output *out, const struct axis *axis, const char *quantity)
{
    text_write_xml(out, quantity);
    if (axis->origin != 0) {
        output_text(out, ", counted from ");
        write_in_full(out, axis->origin);
    }
}
