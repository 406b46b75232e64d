#include "base/path_parts.h"

#include <string.h>

size_t path_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Leading dots start no extension, so that a stem is never empty, "." or "..". */
static struct span take_extension(struct span *name)
{
    const size_t leading_dots = strspn(name->at, ".");
    for (size_t i = span_length(*name); i-- > leading_dots;) {
        if (name->at[i] == '.') {
            const struct span extension = {name->at + i + 1, name->end};
            name->end = name->at + i;
            return extension;
        }
    }
    return span_of("");
}

struct path_parts path_split(const char *path)
{
    struct path_parts parts = {.stem = span_of(path + path_folder_length(path))};
    parts.extension = take_extension(&parts.stem);
    parts.gzip = span_equals(parts.extension, "gz");
    if (parts.gzip)
        parts.extension = take_extension(&parts.stem);
    return parts;
}
