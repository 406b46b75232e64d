/* Charts are read back as a viewer would: each point against the labels of the axes. */
#include "../support/table_support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/chart.h"
#include "report/chart_axis.h"

#define POWER(exponent) ((int128)1 << (exponent))

static const struct column one_series[] = {{"population", COLUMN_NUMBER, "cells", 0}, {0}};
static const struct column census[] = {{"apgcode", COLUMN_KEY, NULL, 0},
                                       {"name", COLUMN_LEGEND, NULL, 0},
                                       {"count", COLUMN_NUMBER, "objects", 0},
                                       {0}};

struct drawn_curve {
    size_t count;
    double generations[2 * CHART_BUCKETS], values[2 * CHART_BUCKETS];
};

static const char *after(const char *text, const char *mark)
{
    const char *found = strstr(text, mark);
    if (!found)
        ck_abort_msg("no %s", mark);
    return found + strlen(mark);
}

static double label_value(const char *element)
{
    double value = 0;
    const char *label = after(element, ">");
    for (const char *at = label; *at != '<'; at++)
        if (*at >= '0' && *at <= '9')
            value = 10 * value + (*at - '0');
    return strncmp(label, "−", strlen("−")) == 0 ? -value : value;
}

/* Converts a pixel coordinate to a value, using the first two axis labels of an SVG class. */
static double value_at_pixel(const char *svg, const char *class, const char *attribute,
                             double pixel)
{
    const char *first = after(svg, class);
    const char *second = after(first, class);
    const double from = strtod(after(first, attribute), NULL);
    const double to = strtod(after(second, attribute), NULL);
    return label_value(first) +
           (pixel - from) / (to - from) * (label_value(second) - label_value(first));
}

static void read_points(struct drawn_curve *curve, const char *svg, const char *at)
{
    for (char *end; *at != '"'; at = end, curve->count++) {
        ck_assert_uint_lt(curve->count, COUNT_OF(curve->values));
        curve->generations[curve->count] =
            value_at_pixel(svg, "\"generation\"", " x=\"", strtod(at, &end));
        curve->values[curve->count] =
            value_at_pixel(svg, "\"value\"", " y=\"", strtod(end + 1, &end));
    }
}

/* The points of the line that has the colour of `label` in the legend. A range gives its upper edge
 * and then its lower. */
static const struct drawn_curve *curve_of(const char *svg, const char *label)
{
    static struct drawn_curve curve;
    char mark[64];
    (void)snprintf(mark, sizeof mark, ">%s</text>", label);
    const char *color = after(svg, mark);
    while (strncmp(color, "stroke=", strlen("stroke=")) != 0)
        color--;
    (void)snprintf(mark, sizeof mark, "<polyline fill=\"none\" %.16s", color);
    curve.count = 0;
    for (const char *line = strstr(svg, mark); line; line = strstr(line + 1, mark))
        read_points(&curve, svg, after(line, "points=\""));
    return &curve;
}

static void assert_curve(const char *svg, const char *label, const int *values, size_t count)
{
    const struct drawn_curve *curve = curve_of(svg, label);
    ck_assert_uint_eq(curve->count, count);
    for (size_t i = 0; i < count; i++)
        ck_assert_msg(lround(curve->values[i]) == values[i] &&
                          lround(curve->generations[i]) == 10 * (long)i,
                      "%s, point %zu: %g at %g", label, i, curve->values[i], curve->generations[i]);
}

static const int shapes[][4] = {
    {5, 9, 2, 7},     {4, 4, 4, 4},     {0, 0, 0, 0},
    {-30, -1, 0, 12}, {-7, -7, -7, -7}, {1001, 1003, 1002, 1000},
};

START_TEST(values_are_drawn_where_the_axes_say)
{
    capture_begin(&chart_format, one_series);
    for (int64_t i = 0; i < 4; i++)
        capture_row(10 * i, &(struct value){.number = shapes[_i][i]});
    assert_curve(capture_end(), "population", shapes[_i], 4);
}
END_TEST

START_TEST(a_million_rows_keep_their_peaks)
{
    enum { PEAK = 123457, DIP = 876543 };
    capture_begin(&chart_format, one_series);
    for (int64_t i = 0; i < 1000000; i++)
        capture_row(i, &(struct value){.number = 50 + 40 * (i == PEAK) - 45 * (i == DIP)});
    ck_assert_uint_lt(budget.used, 1 << 20);
    const char *svg = capture_end();
    ck_assert_uint_lt(strlen(svg), 4 * CHART_BUCKETS * sizeof " 123.4,123.4");
    const struct drawn_curve *curve = curve_of(svg, "population");
    int unusual = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const long value = lround(curve->values[i]);
        if (i % (curve->count / 2) > 0)
            ck_assert_double_ge(curve->generations[i], curve->generations[i - 1]);
        if (value != 50) {
            unusual++;
            ck_assert_int_eq(value, unusual == 1 ? 90 : 5);
            ck_assert_double_eq_tol(curve->generations[i], unusual == 1 ? PEAK : DIP, 1000);
        }
    }
    ck_assert_int_eq(unusual, 2);
}
END_TEST

static void count_object(int64_t generation, int object, const char *name, int count)
{
    char code[32];
    (void)snprintf(code, sizeof code, "xs%d", object);
    capture_row(generation, (struct value[]){{.text = code}, {.text = name}, {.number = count}});
}

START_TEST(each_object_has_a_line_and_missing_means_zero)
{
    capture_begin(&chart_format, census);
    count_object(0, 4, "<block>", 3);
    count_object(10, 6, "", 9);
    count_object(10, 4, "<block>", 1);
    capture_row(20, NULL);
    count_object(30, 4, "<block>", 2);
    const char *svg = capture_end();
    assert_curve(svg, "&#60;block&#62;", (int[]){3, 1, 0, 2}, 4);
    assert_curve(svg, "xs6", (int[]){0, 9, 0, 0}, 4);
    ck_assert_ptr_nonnull(strstr(after(svg, ">xs6<"), "block"));
    ck_assert_ptr_null(strstr(svg, "other"));
}
END_TEST

START_TEST(rare_objects_add_up_and_make_way_for_a_common_one)
{
    enum { OBJECTS = 2 * CHART_MAX_SERIES };
    capture_begin(&chart_format, census);
    for (int i = 0; i < OBJECTS; i++)
        count_object(0, i, "", i < CHART_COLORS - 1 ? 20 : 1);
    count_object(10, OBJECTS, "late", 90);
    count_object(10, OBJECTS - 1, "", 3);
    const char *svg = capture_end();
    assert_curve(svg, "late", (int[]){0, 90}, 2);
    assert_curve(svg, "xs5", (int[]){20, 0}, 2);
    assert_curve(svg, "other", (int[]){OBJECTS - (CHART_COLORS - 1), 3}, 2);
}
END_TEST

START_TEST(the_sum_of_the_rest_is_exact_when_buckets_merge)
{
    uint64_t seed = 1;
    capture_begin(&chart_format, census);
    for (int generation = 0; generation < 5 * CHART_BUCKETS; generation++) {
        for (int i = 0; i < CHART_COLORS; i++)
            count_object(generation, i, "", (int)random_between(&seed, 20, 60));
        count_object(generation, CHART_COLORS, "", generation % 5);
        count_object(generation, CHART_COLORS + 1, "", 9 - generation % 5);
    }
    const struct drawn_curve *curve = curve_of(capture_end(), "other");
    ck_assert_uint_ge(curve->count, CHART_BUCKETS / 2);
    for (size_t i = 0; i < curve->count; i++)
        ck_assert_int_eq(lround(curve->values[i]), 9);
}
END_TEST

static const struct {
    int128 min, max;
    const char *labels;
} axes[] = {
    {0, 0, "0 1 v"},
    {5, 5, "0 1 2 3 4 5 6 v"},
    {7, 1057, "0 200 400 600 800 1,000 1,200 v"},
    {-250, 30, "−250 −200 −150 −100 −50 0 50 v"},
    {5001, 5003, "5,001 5,002 5,003 v"},
    {POWER(62) - 2, POWER(62), "+0 +1 +2 v, counted from 4,611,686,018,427,387,902"},
    {-POWER(62), 1 - POWER(62), "+0 +1 v, counted from −4,611,686,018,427,387,904"},
    {POWER(124), POWER(124),
     "0 0.5×10<tspan dy=\"-5\" font-size=\"9\">37</tspan> "
     "1×10<tspan dy=\"-5\" font-size=\"9\">37</tspan> "
     "1.5×10<tspan dy=\"-5\" font-size=\"9\">37</tspan> "
     "2×10<tspan dy=\"-5\" font-size=\"9\">37</tspan> "
     "2.5×10<tspan dy=\"-5\" font-size=\"9\">37</tspan> v"},
};

START_TEST(ticks_are_round_and_exact)
{
    static struct output out;
    output_init(&out, NULL, NULL);
    const struct chart_axis axis = axis_for_values(axes[_i].min, axes[_i].max);
    for (int128 tick = axis.first_tick; tick <= axis.high; tick += axis.step) {
        axis_write_label(&out, &axis, tick);
        output_text(&out, " ");
    }
    axis_write_title(&out, &axis, "v");
    out.buffer[out.used] = '\0';
    ck_assert_str_eq((const char *)out.buffer, axes[_i].labels);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, values_are_drawn_where_the_axes_say, 0, COUNT_OF(shapes));
    tcase_add_test(tests, a_million_rows_keep_their_peaks);
    tcase_add_test(tests, each_object_has_a_line_and_missing_means_zero);
    tcase_add_test(tests, rare_objects_add_up_and_make_way_for_a_common_one);
    tcase_add_test(tests, the_sum_of_the_rest_is_exact_when_buckets_merge);
    tcase_add_loop_test(tests, ticks_are_round_and_exact, 0, COUNT_OF(axes));
}
