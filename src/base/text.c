#include "base/text.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

enum { MAX_CODE_POINT = 0x10ffff, MAX_BMP_CODE_POINT = 0xffff, FIRST_LATIN1_PRINTABLE = 0xa0 };

struct character {
    const char *bytes;
    size_t length;
    unsigned code;  /* the Unicode code point */
    int width;      /* in terminal columns; negative if it cannot be printed */
    bool is_latin1; /* it is a single byte that is not valid UTF-8, and is read as Latin-1 */
};

static locale_t utf8; /* set once; 0 on a system that has no such locale */

static void load_utf8(void)
{
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* The non-ASCII control codes, line separators and noncharacters. Unicode guarantees that these
 * never change, so no locale is needed. */
static bool is_never_printable(unsigned code)
{
    return code < FIRST_LATIN1_PRINTABLE || code == 0x2028 || code == 0x2029 ||
           (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe;
}

/* Only a locale knows which characters are wide, combining or not yet assigned. */
static int width_of(unsigned code)
{
    if (is_never_printable(code))
        return -1;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_utf8);
    if (!utf8)
        return 1;
#ifdef __NetBSD__ /* which has no uselocale */
    return wcwidth_l((wchar_t)code, utf8);
#else
    locale_t previous = uselocale(utf8);
    const int width = wcwidth((wchar_t)code);
    uselocale(previous);
    return width;
#endif
}

/* The length of the well-formed UTF-8 sequence of several bytes that starts `text`, or 0.
 * mbrtowc would need a locale to be installed, and iconv can fail for lack of memory. */
static size_t decode_utf8(const char *text, unsigned *code)
{
    static const unsigned least_of_length[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned lead = (unsigned char)*text;
    if (lead < 0xc0 || lead >= 0xf8)
        return 0;
    const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    *code = lead & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3f);
    }
    const bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least_of_length[length] && *code <= MAX_CODE_POINT && !is_surrogate ? length
                                                                                        : 0;
}

static struct character first_character(const char *text)
{
    const unsigned byte = (unsigned char)*text;
    if (byte <= SCHAR_MAX)
        return (struct character){text, 1, byte, byte >= ' ' && byte <= '~' ? 1 : -1, false};
    unsigned code;
    const size_t length = decode_utf8(text, &code);
    if (length != 0)
        return (struct character){text, length, code, width_of(code), false};
    return (struct character){text, 1, byte, byte >= FIRST_LATIN1_PRINTABLE ? 1 : -1, true};
}

/* Moves `*text` past its first character; false at the end. */
static bool next_character(const char **text, struct character *character)
{
    *character = first_character(*text);
    *text += character->length;
    return character->code != 0;
}

static void write_utf8(struct output *out, struct character character)
{
    if (character.is_latin1)
        output_printf(out, "%c%c", (int)(0xc0 | character.code >> 6),
                      (int)(0x80 | (character.code & 0x3f)));
    else
        output_bytes(out, character.bytes, character.length);
}

static void write_plain(struct output *out, struct character character)
{
    if (character.width >= 0)
        write_utf8(out, character);
    else
        for (size_t i = 0; i < character.length; i++)
            output_printf(out, "\\x%02x", (unsigned char)character.bytes[i]);
}

size_t text_printable_length(const char *text)
{
    const struct character character = first_character(text);
    return character.width >= 0 && !character.is_latin1 ? character.length : 0;
}

void text_write_plain(struct output *out, const char *text)
{
    for (struct character character; next_character(&text, &character);)
        write_plain(out, character);
}

void text_write_xml(struct output *out, const char *text)
{
    for (struct character character; next_character(&text, &character);) {
        if (strchr("<>&\"'", *character.bytes))
            output_printf(out, "&#%u;", character.code);
        else
            write_plain(out, character);
    }
}

void text_write_json(struct output *out, const char *text)
{
    output_text(out, "\"");
    for (struct character character; next_character(&text, &character);) {
        if (character.code == '"' || character.code == '\\')
            output_text(out, "\\");
        if (character.width < 0 && character.code <= MAX_BMP_CODE_POINT)
            output_printf(out, "\\u%04x", character.code);
        else
            write_utf8(out, character);
    }
    output_text(out, "\"");
}

size_t text_width(const char *text)
{
    size_t width = 0;
    for (struct character character; next_character(&text, &character);)
        width +=
            character.width >= 0 ? (size_t)character.width : character.length * strlen("\\xNN");
    return width;
}

void text_abridge(char *copy, size_t size, const char *text)
{
    const char *ellipsis = strnlen(text, size) < size ? "" : "…";
    const size_t room = size - 1 - strlen(ellipsis);
    size_t length = 0;
    while (text[length] && length + first_character(text + length).length <= room)
        length += first_character(text + length).length;
    (void)snprintf(copy, size, "%.*s%s", (int)length, text, ellipsis);
}
