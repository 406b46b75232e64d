/* The formats that spell rows out, and users' text in them. */
#include "../support/table_support.h"

#include "base/text.h"

static const struct column columns[] = {{"name", COLUMN_TEXT, NULL, 6},
                                        {"n", COLUMN_NUMBER, NULL, 0},
                                        {"kind", COLUMN_TEXT, NULL, 0},
                                        {0}};

static const struct {
    const struct table_format *format;
    const char *empty, *full;
} spellings[] = {
    {&csv_format, "name,n,kind\n",
     "name,n,kind\n日本,-100,a\n,,\noverflow,1,b\nc,21267647932558653966460912964485513216,d\n"},
    {&json_format, "",
     "{\"name\":\"日本\",\"n\":-100,\"kind\":\"a\"}\n"
     "{\"name\":null,\"n\":null,\"kind\":\"\"}\n"
     "{\"name\":\"overflow\",\"n\":1,\"kind\":\"b\"}\n"
     "{\"name\":\"c\",\"n\":21267647932558653966460912964485513216,\"kind\":\"d\"}\n"},
    {&aligned_format, "name    n  kind\n",
     "name       n  kind\n"
     "日本    -100  a\n"
     "-          -  -\n"
     "overflow   1  b\n"
     "c       21267647932558653966460912964485513216  d\n"},
};

START_TEST(rows_are_spelled)
{
    const struct value rows[][3] = {
        {{.text = "日本"}, {.number = -100}, {.text = "a"}},
        {{.missing = true}, {.missing = true}, {.text = ""}},
        {{.text = "overflow"}, {.number = 1}, {.text = "b"}},
        {{.text = "c"}, {.number = (int128)1 << 124}, {.text = "d"}},
    };
    capture_begin(spellings[_i].format, columns);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        capture_row(0, rows[i]);
    const char *full = capture_end();
    ck_assert_str_eq(full, spellings[_i].full);
    capture_begin(spellings[_i].format, columns);
    capture_row(0, NULL);
    const char *empty = capture_end();
    ck_assert_str_eq(empty, spellings[_i].empty);
}
END_TEST

static const struct {
    const char *text, *plain, *xml, *json;
    size_t width;
} texts[] = {
    {"Gödel", "Gödel", "Gödel", "\"Gödel\"", 5},
    {"G\xf6n", "Gön", "Gön", "\"Gön\"", 3},
    {"<&\"'>\\", "<&\"'>\\", "&#60;&#38;&#34;&#39;&#62;\\", "\"<&\\\"'>\\\\\"", 6},
    {"\033[m\n", "\\x1b[m\\x0a", "\\x1b[m\\x0a", "\"\\u001b[m\\u000a\"", 10},
    {"\xc2\x9b\x9b", "\\xc2\\x9b\\x9b", "\\xc2\\x9b\\x9b", "\"\\u009b\\u009b\"", 12},
    {"\xef\xbf\xbf", "\\xef\\xbf\\xbf", "\\xef\\xbf\\xbf", "\"\\uffff\"", 12},
    {"\xed\xb0\xb0", "í°°", "í°°", "\"í°°\"", 3}, /* a surrogate */
    {"x\xe2", "xâ", "xâ", "\"xâ\"", 2},           /* cut short */
};

static void assert_writes(void (*write)(struct output *, const char *), const char *text,
                          const char *expected)
{
    static struct output out;
    output_init(&out, NULL, NULL);
    write(&out, text);
    out.buffer[out.used] = '\0';
    ck_assert_str_eq((const char *)out.buffer, expected);
}

START_TEST(text_stays_text)
{
    assert_writes(text_write_plain, texts[_i].text, texts[_i].plain);
    assert_writes(text_write_xml, texts[_i].text, texts[_i].xml);
    assert_writes(text_write_json, texts[_i].text, texts[_i].json);
    ck_assert_uint_eq(text_width(texts[_i].text), texts[_i].width);
}
END_TEST

static const struct {
    const char *text, *abridged;
} abridgements[] = {{"", ""}, {"1234567", "1234567"}, {"12345678", "1234…"}, {"123ö5678", "123…"}};

START_TEST(text_is_cut_between_characters)
{
    char copy[8];
    text_abridge(copy, sizeof copy, abridgements[_i].text);
    ck_assert_str_eq(copy, abridgements[_i].abridged);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, rows_are_spelled, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, text_stays_text, 0, COUNT_OF(texts));
    tcase_add_loop_test(tests, text_is_cut_between_characters, 0, COUNT_OF(abridgements));
}
