#include "cli/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/message.h"

enum { MAX_LINKS = 40 };

size_t path_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

const char *path_folder(const char *path, char folder[PATH_MAX])
{
    snprintf(folder, PATH_MAX, "%.*s.", (int)path_folder_length(path), path);
    return folder;
}

bool substring_is(struct substring part, const char *text)
{
    return text && strlen(text) == part.length && strncasecmp(part.start, text, part.length) == 0;
}

/* Leading dots start no extension, so that a stem is never empty, "." or "..". */
static struct substring take_extension(struct substring *name)
{
    const size_t leading_dots = strspn(name->start, ".");
    for (size_t i = name->length; i-- > leading_dots;) {
        if (name->start[i] == '.') {
            const struct substring extension = {name->start + i + 1, name->length - i - 1};
            name->length = i;
            return extension;
        }
    }
    return (struct substring){"", 0};
}

struct path_parts path_split(const char *path)
{
    const char *name = path + path_folder_length(path);
    struct path_parts parts = {.stem = {name, strlen(name)}};
    parts.extension = take_extension(&parts.stem);
    parts.gzip = substring_is(parts.extension, "gz");
    if (parts.gzip)
        parts.extension = take_extension(&parts.stem);
    return parts;
}

enum status path_follow_links(const char *path, char resolved[PATH_MAX], struct error *err)
{
    snprintf(resolved, PATH_MAX, "%s", path);
    for (int links = 0; links < MAX_LINKS; links++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(resolved, target, sizeof target);
        if (length <= 0)
            return STATUS_OK;
        const size_t kept = target[0] == '/' ? 0 : path_folder_length(resolved);
        if (kept + (size_t)length >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return fail_on_file(err, path);
        }
        snprintf(resolved + kept, PATH_MAX - kept, "%.*s", (int)length, target);
    }
    errno = ELOOP;
    return fail_on_file(err, path);
}

enum status path_same_entry(bool *same, const char *a, const char *b, struct error *err)
{
    char first[PATH_MAX], second[PATH_MAX], folder[PATH_MAX];
    TRY(path_follow_links(a, first, err));
    TRY(path_follow_links(b, second, err));
    struct stat one, other;
    *same = strcmp(first + path_folder_length(first), second + path_folder_length(second)) == 0 &&
            stat(path_folder(first, folder), &one) == 0 &&
            stat(path_folder(second, folder), &other) == 0 && one.st_dev == other.st_dev &&
            one.st_ino == other.st_ino;
    return STATUS_OK;
}

enum status path_make_folders(const char *path, struct error *err)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return fail_on_file(err, folder);
    }
    return STATUS_OK;
}

enum status path_check_writable(const char *path, struct error *err)
{
    if (access(path, W_OK) == 0)
        return STATUS_OK;
    if (errno != ENOENT)
        return fail_on_file(err, path);
    char resolved[PATH_MAX], folder[PATH_MAX];
    TRY(path_follow_links(path, resolved, err));
    return access(path_folder(resolved, folder), W_OK) == 0 ? STATUS_OK : fail_on_file(err, path);
}
