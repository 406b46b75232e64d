#include "cli/options/values.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each take_ function consumes what it recognises. Unlike those of base/span.h, they accept no
 * blanks or plus signs. Numbers saturate at INT64_MAX, which is past every limit. */

static bool take_char(const char **text, char wanted)
{
    if (**text != wanted)
        return false;
    ++*text;
    return true;
}

static bool take_digits(const char **text, int64_t *value)
{
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    *value = strtoll(*text, &end, 10);
    *text = end;
    return true;
}

static int64_t times_power(int64_t value, int64_t base, int64_t exponent)
{
    for (; exponent > 0 && value != 0; exponent--)
        if (__builtin_mul_overflow(value, base, &value))
            return INT64_MAX;
    return value;
}

/* Takes the rest of a number such as 15e2, 1.5e3 or 1.5E+03, after the digits that gave `value`. It
 * works in integers to be exact, and fails if a fraction remains. A point needs an exponent,
 * because 1.000 is a thousand in many countries. */
static bool take_scientific(const char **text, int64_t *value)
{
    const bool has_point = take_char(text, '.');
    const char *fraction = *text;
    *text += strspn(*text, "0123456789");
    if (has_point && *text == fraction)
        return false;
    if (!take_char(text, 'e') && !take_char(text, 'E'))
        return !has_point;
    take_char(text, '+');
    int64_t exponent;
    if (!take_digits(text, &exponent))
        return false;
    for (; exponent > 0 && isdigit((unsigned char)*fraction); exponent--)
        if (__builtin_add_overflow(times_power(*value, 10, 1), *fraction++ - '0', value))
            *value = INT64_MAX;
    *value = times_power(*value, 10, exponent);
    return !isdigit((unsigned char)fraction[strspn(fraction, "0")]);
}

static bool take_count(const char **text, int64_t *value)
{
    if (!take_digits(text, value))
        return false;
    if (*value != 2 || !take_char(text, '^'))
        return take_scientific(text, value);
    int64_t exponent;
    if (!take_digits(text, &exponent))
        return false;
    *value = times_power(1, 2, exponent);
    return true;
}

static bool take_signed(const char **text, int64_t *value)
{
    const bool negative = take_char(text, '-');
    if (!take_count(text, value))
        return false;
    *value = negative ? -*value : *value;
    return true;
}

static bool take_point(const char **text, struct point *point)
{
    return take_signed(text, &point->x) && take_char(text, ',') && take_signed(text, &point->y);
}

/* strtod alone would also take blanks, signs, hexadecimal, "inf" and "nan". */
static bool take_real(const char **text, double *value)
{
    char *end;
    *value = strtod(*text, &end);
    const size_t length = (size_t)(end - *text);
    const bool plain = strspn(*text, "0123456789.") > 0 && strspn(*text, "0123456789.e-") >= length;
    *text = end;
    return plain && length > 0;
}

static enum status check_range(const char *what, int64_t value, int64_t min, int64_t max,
                               struct error *err)
{
    if (value < min)
        return fail(err, STATUS_USAGE, "%s must be at least %" PRId64, what, min);
    if (value > max && max == MAX_GENERATION)
        return fail(err, STATUS_USAGE, "%s must be at most 2^62", what);
    if (value > max)
        return fail(err, STATUS_USAGE, "%s must be at most %" PRId64, what, max);
    return STATUS_OK;
}

enum status parse_count(int64_t *out, const char *text, int64_t min, int64_t max, struct error *err)
{
    if (!take_count(&text, out) || *text)
        return fail(err, STATUS_USAGE, "expected a whole number, written like 1000, 1e9 or 2^40");
    return check_range("it", *out, min, max, err);
}

enum status parse_size(struct size *out, const char *text, int64_t max, struct error *err)
{
    if (!take_count(&text, &out->width) || !(take_char(&text, 'x') || take_char(&text, 'X')) ||
        !take_count(&text, &out->height) || *text)
        return fail(err, STATUS_USAGE, "expected WxH, such as 640x480");
    TRY(check_range("the width", out->width, 1, max, err));
    return check_range("the height", out->height, 1, max, err);
}

enum status parse_point(struct point *out, const char *text, struct error *err)
{
    if (!take_point(&text, out) || *text)
        return fail(err, STATUS_USAGE, "expected two whole numbers, such as 10,-5");
    if (!rect_has(rect_grown(WHOLE_PLANE, 1), *out))
        return fail(err, STATUS_USAGE, "each number must be from -2^62 to 2^62");
    return STATUS_OK;
}

enum status parse_rect(struct rect *out, const char *text, struct error *err)
{
    struct point corner;
    struct size size;
    if (!take_point(&text, &corner) || !take_char(&text, ',') || !take_count(&text, &size.width) ||
        !take_char(&text, ',') || !take_count(&text, &size.height) || *text)
        return fail(err, STATUS_USAGE, "expected X,Y,W,H, such as -20,-10,40,20");
    TRY(check_range("the width", size.width, 1, MAX_GENERATION, err));
    TRY(check_range("the height", size.height, 1, MAX_GENERATION, err));
    if (!rect_has(WHOLE_PLANE, corner) || !rect_contains(WHOLE_PLANE, rect_at(corner, size)))
        return fail(err, STATUS_USAGE, "the rectangle passes coordinate 2^62");
    *out = rect_at(corner, size);
    return STATUS_OK;
}

enum status parse_real(double *out, const char *text, double min, double max, struct error *err)
{
    if (!take_real(&text, out) || *text || *out < min || *out > max)
        return fail(err, STATUS_USAGE, "expected a number from %g to %g", min, max);
    return STATUS_OK;
}

enum status parse_shares(double *out, size_t *count, const char *text, struct error *err)
{
    if (strncmp(text, "0,", 2) == 0 && isdigit((unsigned char)text[2]) && !strchr(text, '.') &&
        strcmp(text, "0,1") != 0)
        return fail(err, STATUS_USAGE, "a comma separates numbers; write a fraction as in 0.5");
    *count = 0;
    do {
        text += strspn(text, " ");
        double *share = &out[(*count)++];
        if (!take_real(&text, share) || *share > 1 || (*text && *text != ','))
            return fail(err, STATUS_USAGE, "expected a number from 0 to 1, or a list of them");
    } while (take_char(&text, ','));
    return STATUS_OK;
}

enum status parse_range(int64_t *first, int64_t *last, const char *text, struct error *err)
{
    const char *dots = strstr(text, "..");
    char start[64];
    if (!dots ||
        snprintf(start, sizeof start, "%.*s", (int)(dots - text), text) >= (int)sizeof start)
        return fail(err, STATUS_USAGE, "expected A..B, such as 1..100");
    if (*text == '0' && isdigit((unsigned char)text[1]))
        return fail(err, STATUS_USAGE, "the numbers are not padded; leave out the leading zeros");
    TRY(parse_count(first, start, 0, MAX_GENERATION, err));
    TRY(parse_count(last, dots + 2, 0, MAX_GENERATION, err));
    return check_range("the last number", *last, *first, MAX_GENERATION, err);
}

/* Consumes any unit such as K or Mi, and returns its power of two: 10 for K, and 0 for none. */
static int take_binary_unit(const char **text)
{
    static const char units[] = "KMGT";
    const char *unit = **text ? strchr(units, toupper((unsigned char)**text)) : NULL;
    if (!unit)
        return 0;
    ++*text;
    take_char(text, 'i');
    return 10 * (int)(unit - units + 1);
}

enum status parse_bytes(size_t *out, const char *text, struct error *err)
{
    double number;
    const bool numeric = take_real(&text, &number);
    const double bytes = ldexp(number, take_binary_unit(&text));
    if (!numeric || (*text && strcasecmp(text, "B") != 0) || bytes < 1)
        return fail(err, STATUS_USAGE, "expected a size such as 512M or 4G");
    const size_t max = SIZE_MAX / 4;
    *out = bytes < (double)max ? (size_t)bytes : max;
    return STATUS_OK;
}

const char *choices_text(choice_name_fn *name_at, char text[CHOICES_TEXT_SIZE])
{
    text[0] = '\0';
    for (size_t i = 0; name_at(i); i++) {
        const size_t length = strlen(text);
        snprintf(text + length, CHOICES_TEXT_SIZE - length, "%s%s", i > 0 ? ", " : "", name_at(i));
    }
    return text;
}

enum status parse_choice(size_t *out, const char *text, choice_name_fn *name_at, struct error *err)
{
    for (*out = 0; name_at(*out); ++*out)
        if (strcasecmp(text, name_at(*out)) == 0)
            return STATUS_OK;
    char choices[CHOICES_TEXT_SIZE];
    return fail(err, STATUS_USAGE, "expected one of %s", choices_text(name_at, choices));
}
