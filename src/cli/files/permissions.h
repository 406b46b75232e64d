/* Carries ownership and permissions over to a file that replaces another. */
#ifndef LIFE_CLI_FILES_PERMISSIONS_H
#define LIFE_CLI_FILES_PERMISSIONS_H

#include <sys/stat.h>

/* Gives a new, private file the owner, group, mode and, on Linux, access ACL of the file at
 * `old_path`, which `old` describes. If the group or the ACL cannot be kept, the group gets no
 * rights. */
void permissions_inherit(int descriptor, const char *old_path, const struct stat *old);

#endif
