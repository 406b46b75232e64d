#include "format/builtin.h"

#include "base/number.h"
#include "base/spelling.h"

enum status builtin_find(const struct builtin_entry **out, const char *name, struct error *err)
{
    size_t least = SPELLING_UNRELATED;
    *out = builtin_entries;
    for (const struct builtin_entry *entry = builtin_entries; entry->name; entry++) {
        const size_t distance =
            min_size(spelling_distance(name, entry->name), spelling_distance(name, entry->title));
        if (distance < least) {
            least = distance;
            *out = entry;
        }
    }
    if (least == 0)
        return STATUS_OK;
    if (least == SPELLING_UNRELATED)
        return fail(err, STATUS_BAD_INPUT,
                    "no such built-in pattern; life --list shows all, and others need a file");
    return fail(err, STATUS_BAD_INPUT,
                "no such built-in pattern; the nearest is @%s, and life --list shows all",
                (*out)->name);
}
