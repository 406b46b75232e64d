#include "format/builtin.h"

#include <ctype.h>
#include <string.h>

#include "base/number.h"

enum { KEY_SIZE = 64, MIN_SUBSTRING = 3 };

/* A name in lower case, without blanks, hyphens, underscores and apostrophes. It is truncated at a
 * length that no built-in name reaches. */
struct name_key {
    char text[KEY_SIZE];
    size_t length;
};

static struct name_key key_of(const char *name)
{
    struct name_key key = {0};
    for (; *name && key.length < KEY_SIZE - 1; name++)
        if (!strchr("-_ '", *name))
            key.text[key.length++] = (char)tolower((unsigned char)*name);
    return key;
}

/* The Levenshtein distance. */
static size_t edit_distance(const struct name_key *a, const struct name_key *b)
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

/* Scores how badly `name` matches: 0 if exactly, and 2 for each edit. A substring of it, such as
 * "gun", ranks between one edit and two. */
static size_t mismatch(const struct name_key *wanted, const char *name)
{
    const struct name_key key = key_of(name);
    const size_t edits = edit_distance(wanted, &key);
    const bool is_substring = wanted->length >= MIN_SUBSTRING && strstr(key.text, wanted->text);
    return is_substring && edits > 1 ? 3 : 2 * edits;
}

enum status builtin_find(const struct builtin_entry **out, const char *name, struct error *err)
{
    const struct name_key wanted = key_of(name);
    size_t best_score = SIZE_MAX;
    *out = builtin_entries;
    for (const struct builtin_entry *entry = builtin_entries; entry->name; entry++) {
        const size_t score =
            min_size(mismatch(&wanted, entry->name), mismatch(&wanted, entry->title));
        if (score < best_score) {
            best_score = score;
            *out = entry;
        }
    }
    if (best_score == 0)
        return STATUS_OK;
    return fail(err, STATUS_BAD_INPUT,
                "no such built-in pattern; the nearest is @%s, and life --list shows all",
                (*out)->name);
}
