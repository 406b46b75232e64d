/* Users' text on a system that has no UTF-8 locale installed. */
#include "../unit/support/support.h"

#include <locale.h>

#include "base/text.h"

/* Stands in front of the C library's. */
locale_t newlocale(int mask, const char *locale, locale_t base)
{
    (void)mask, (void)locale, (void)base;
    return (locale_t)0;
}

static const struct {
    const char *text, *json;
    size_t width;
} texts[] = {
    {"Gödel", "\"Gödel\"", 5},
    {"生命𝄞", "\"生命𝄞\"", 3}, /* a locale would give 5 */
    {"G\xf6n", "\"Gön\"", 3},
    {"\xc2\x9b", "\"\\u009b\"", 8},
    {"\xe2\x80\xa8", "\"\\u2028\"", 12},
    {"\xef\xb7\x90\xef\xbf\xbe", "\"\\ufdd0\\ufffe\"", 24},
    {"\xc1\xbf", "\"Á¿\"", 2},           /* longer than its code needs */
    {"\xed\xb0\xb0", "\"í°°\"", 3},      /* a surrogate */
    {"\xf4\xb0\xb0\xb0", "\"ô°°°\"", 4}, /* past the last code */
    {"\xe2\xb0", "\"â°\"", 2},           /* cut short */
};

START_TEST(utf8_is_read_without_a_locale)
{
    static struct output out;
    output_init(&out, NULL, NULL);
    text_write_json(&out, texts[_i].text);
    out.buffer[out.used] = '\0';
    ck_assert_str_eq((const char *)out.buffer, texts[_i].json);
    ck_assert_uint_eq(text_width(texts[_i].text), texts[_i].width);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, utf8_is_read_without_a_locale, 0, COUNT_OF(texts));
}
