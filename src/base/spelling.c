#include "base/spelling.h"

#include <ctype.h>
#include <string.h>

#include "base/number.h"

#define IGNORED "-_ '"

enum { KEY_SIZE = 64, MIN_SUBSTRING = 3, MIN_PREFIX = 4, LETTERS_PER_EDIT = 3 };

/* A name in lower case, without blanks, hyphens, underscores and apostrophes. It is truncated at a
 * length that no known name reaches. */
struct name_key {
    char text[KEY_SIZE];
    size_t length;
};

static struct name_key key_of(const char *name)
{
    struct name_key key = {0};
    for (; *name && key.length < KEY_SIZE - 1; name++)
        if (!strchr(IGNORED, *name))
            key.text[key.length++] = (char)tolower((unsigned char)*name);
    return key;
}

bool spelling_matches(const char *typed, const char *name)
{
    for (;; typed++, name++) {
        typed += strspn(typed, IGNORED);
        name += strspn(name, IGNORED);
        if (tolower((unsigned char)*typed) != tolower((unsigned char)*name))
            return false;
        if (*name == '\0')
            return true;
    }
}

/* An edit inserts, deletes or replaces a letter, or swaps two that are adjacent. */
static size_t edit_distance(const struct name_key *a, const struct name_key *b)
{
    uint8_t edits[KEY_SIZE][KEY_SIZE] = {0}; /* between the first i of `a` and the first j of `b` */
    for (size_t i = 0; i < KEY_SIZE; i++)
        edits[i][0] = edits[0][i] = (uint8_t)i;
    for (size_t i = 1; i <= a->length; i++)
        for (size_t j = 1; j <= b->length; j++) {
            size_t least = min_size(edits[i - 1][j], edits[i][j - 1]) + 1;
            least =
                min_size(least, (size_t)edits[i - 1][j - 1] + (a->text[i - 1] != b->text[j - 1]));
            if (i > 1 && j > 1 && a->text[i - 1] == b->text[j - 2] &&
                a->text[i - 2] == b->text[j - 1])
                least = min_size(least, (size_t)edits[i - 2][j - 2] + 1);
            edits[i][j] = (uint8_t)least;
        }
    return edits[a->length][b->length];
}

/* The distance is twice the number of edits, so that text that is only a part of the name, such as
 * "gun", can get 3 and rank between one edit and two. Too many edits make the names unrelated,
 * unless the text is the name with an ending, such as "pulsar.rle". */
size_t spelling_distance(const char *typed, const char *name)
{
    const struct name_key wanted = key_of(typed), key = key_of(name);
    const size_t edits = edit_distance(&wanted, &key);
    if (wanted.length >= MIN_SUBSTRING && strstr(key.text, wanted.text))
        return min_size(2 * edits, 3);
    const bool has_ending =
        key.length >= MIN_PREFIX && strncmp(wanted.text, key.text, key.length) == 0;
    return has_ending || edits <= wanted.length / LETTERS_PER_EDIT ? 2 * edits : SPELLING_UNRELATED;
}
