#include "format/builtin.h"

#include <ctype.h>
#include <string.h>

#include "base/number.h"

enum { KEY_SIZE = 64, SHORTEST_PART = 3 };

/* What counts of a name. It is cut at a length that no built-in name reaches. */
struct key {
    char text[KEY_SIZE];
    size_t length;
};

static struct key key_of(const char *name)
{
    struct key key = {0};
    for (; *name && key.length < KEY_SIZE - 1; name++)
        if (!strchr("-_ '", *name))
            key.text[key.length++] = (char)tolower((unsigned char)*name);
    return key;
}

/* Levenshtein's distance. */
static size_t count_typos(const struct key *a, const struct key *b)
{
    size_t row[KEY_SIZE] = {0};
    for (size_t j = 0; j <= b->length; j++)
        row[j] = j;
    for (size_t i = 0; i < a->length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b->length; j++) {
            const size_t replaced = diagonal + (a->text[i] != b->text[j]);
            diagonal = row[j + 1];
            row[j + 1] = min_size(replaced, min_size(row[j], diagonal) + 1);
        }
    }
    return row[b->length];
}

/* 0 for a match. A part of the name, such as "gun", ranks between one typo and two. */
static size_t distance(const struct key *wanted, const char *name)
{
    const struct key key = key_of(name);
    const size_t typos = count_typos(wanted, &key);
    const bool is_part = wanted->length >= SHORTEST_PART && strstr(key.text, wanted->text);
    return is_part && typos > 1 ? 3 : 2 * typos;
}

enum status builtin_find(const struct builtin_entry **out, const char *name, struct error *err)
{
    const struct key wanted = key_of(name);
    size_t least = SIZE_MAX;
    *out = builtin_entries;
    for (const struct builtin_entry *entry = builtin_entries; entry->name; entry++) {
        const size_t gap =
            min_size(distance(&wanted, entry->name), distance(&wanted, entry->title));
        if (gap < least) {
            least = gap;
            *out = entry;
        }
    }
    if (least == 0)
        return STATUS_OK;
    return fail(err, STATUS_BAD_INPUT,
                "no such built-in pattern; the nearest is @%s, and life --list shows all",
                (*out)->name);
}
