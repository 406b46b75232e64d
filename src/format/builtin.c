#include "format/builtin.h"

#include "base/number.h"
#include "base/spelling.h"

struct builtin_entry builtin_at(size_t index)
{
    const struct builtin_row *row = &builtin_rows[index];
    return (struct builtin_entry){builtin_strings + row->name, builtin_strings + row->title,
                                  builtin_strings + row->text};
}

static enum status suggest_nearest(const char *name, struct error *err)
{
    size_t least = SPELLING_UNRELATED;
    const char *nearest = NULL;
    for (size_t i = 0; i < builtin_count; i++) {
        const struct builtin_entry entry = builtin_at(i);
        const size_t distance =
            min_size(spelling_distance(name, entry.name), spelling_distance(name, entry.title));
        if (distance < least) {
            least = distance;
            nearest = entry.name;
        }
    }
    if (!nearest)
        return fail(err, STATUS_BAD_INPUT,
                    "no such built-in pattern; life --list shows all, and others need a file");
    return fail(err, STATUS_BAD_INPUT,
                "no such built-in pattern; the nearest is @%s, and life --list shows all", nearest);
}

enum status builtin_find(struct builtin_entry *out, const char *name, struct error *err)
{
    for (size_t i = 0; i < builtin_count; i++) {
        *out = builtin_at(i);
        if (spelling_matches(name, out->name) || spelling_matches(name, out->title))
            return STATUS_OK;
    }
    return suggest_nearest(name, err);
}
