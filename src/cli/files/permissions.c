#include "cli/files/permissions.h"

#include <errno.h>
#include <stdbool.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>

static bool means_no_acl(int cause)
{
    return cause == ENODATA || cause == ENOTSUP;
}

/* If the old file has no ACL, this removes the one that the new file inherited from its folder. */
static bool copy_acl(int descriptor, const char *old_path)
{
    static const char name[] = "system.posix_acl_access";
    char acl[XATTR_SIZE_MAX];
    const ssize_t size = getxattr(old_path, name, acl, sizeof acl);
    if (size >= 0)
        return fsetxattr(descriptor, name, acl, (size_t)size, 0) == 0;
    return means_no_acl(errno) && (fremovexattr(descriptor, name) == 0 || means_no_acl(errno));
}
#else
static bool copy_acl(int descriptor, const char *old_path)
{
    (void)descriptor, (void)old_path;
    return true;
}
#endif

/* Only root may change the owner, so fall back to changing just the group. On a file with an ACL,
 * the mode's group bits are the ACL's mask. Without that ACL they could give the group more rights
 * than it had, so they are then cleared. */
void permissions_inherit(int descriptor, const char *old_path, const struct stat *old)
{
    const bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                            fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    const bool keeps_group_bits = same_group && copy_acl(descriptor, old_path);
    fchmod(descriptor, old->st_mode & (keeps_group_bits ? 0777 : 0707));
}
