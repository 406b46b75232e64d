/* File names, and what the file system says about them. */
#ifndef LIFE_CLI_FILES_PATH_H
#define LIFE_CLI_FILES_PATH_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "base/path_parts.h"

/* Writes a name for the folder that holds `path` into `folder`, and returns that. */
const char *path_folder(const char *path, char folder[PATH_MAX]);

/* Follows symbolic links to the name of a file, which need not exist. */
MUST_CHECK enum status path_follow_links(const char *path, char resolved[PATH_MAX],
                                         struct error *err);

/* Whether both paths name the same directory entry, after following symbolic links. Neither file
 * need exist. */
MUST_CHECK enum status path_same_entry(bool *same, const char *a, const char *b, struct error *err);

/* Makes the missing folders above the file `path`. */
MUST_CHECK enum status path_make_folders(const char *path, struct error *err);

/* Whether `path` is a device, a pipe or anything else that a rename must not replace. */
bool path_is_stream(const char *path);

/* Fails if `path` is neither a stream that can be written nor a name that a new file can be renamed
 * to. Changes nothing, so that a run can be refused before it starts. */
MUST_CHECK enum status path_check_writable(const char *path, struct error *err);

/* Like path_check_writable, for a path whose missing folders will be created. */
MUST_CHECK enum status path_check_writable_with_folders(const char *path, struct error *err);

#endif
