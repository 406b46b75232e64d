#include "cli/files/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/number.h"
#include "cli/terminal/message.h"

enum { MAX_LINKS = 40 };

const char *path_folder(const char *path, char folder[PATH_MAX])
{
    snprintf(folder, PATH_MAX, "%.*s.", (int)path_folder_length(path), path);
    return folder;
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

bool path_is_stream(const char *path)
{
    /* These may lead to a regular file, but stand for a descriptor that the shell has opened. */
    static const char *const prefixes[] = {"/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(path, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    struct stat found;
    return stat(path, &found) == 0 && !S_ISREG(found.st_mode);
}

/* A file that is bind-mounted may have its folder's device number, so stat cannot tell. */
static bool is_mount_point(const char *path)
{
#ifdef STATX_ATTR_MOUNT_ROOT
    struct statx found;
    return statx(AT_FDCWD, path, 0, 0, &found) == 0 &&
           (found.stx_attributes & STATX_ATTR_MOUNT_ROOT);
#else
    (void)path;
    return false;
#endif
}

/* In a sticky folder only root and the owners of the file and of the folder may replace it. */
static bool sticky_bit_forbids(const char *folder, const struct stat *file)
{
    const uid_t user = geteuid();
    struct stat found;
    return user != 0 && user != file->st_uid && stat(folder, &found) == 0 &&
           (found.st_mode & S_ISVTX) && user != found.st_uid;
}

static enum status fail_to_replace(struct error *err, const char *path, const char *cause)
{
    return fail(err, STATUS_IO, "%.400s: cannot be replaced, since %s", path, cause);
}

enum status path_check_writable(const char *path, struct error *err)
{
    struct stat file;
    const bool exists = stat(path, &file) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return fail_on_file(err, path);
    if (exists && S_ISDIR(file.st_mode)) {
        errno = EISDIR;
        return fail_on_file(err, path);
    }
    if (exists && path_is_stream(path))
        return STATUS_OK;
    char resolved[PATH_MAX], folder[PATH_MAX];
    TRY(path_follow_links(path, resolved, err));
    if (access(path_folder(resolved, folder), W_OK) != 0)
        return exists ? fail_to_replace(err, path, "its folder is not writable")
                      : fail_on_file(err, path);
    if (exists && sticky_bit_forbids(folder, &file))
        return fail_to_replace(err, path, "it is another user's, in a sticky folder");
    return is_mount_point(path) ? fail_to_replace(err, path, "it is a mount point") : STATUS_OK;
}

enum status path_check_writable_with_folders(const char *path, struct error *err)
{
    /* The first folder that is missing needs the same rights as a new file of its name. */
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (access(folder, F_OK) != 0)
            return path_check_writable(folder, err);
    }
    return path_check_writable(path, err);
}
