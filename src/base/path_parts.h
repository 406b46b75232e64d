/* The parts of a path, from its text alone. */
#ifndef LIFE_BASE_PATH_PARTS_H
#define LIFE_BASE_PATH_PARTS_H

#include "base/span.h"

/* "in/gun.rle.gz" has the stem "gun" and the extension "rle". */
struct path_parts {
    struct span stem, extension;
    bool gzip;
};

struct path_parts path_split(const char *path);

/* The length of the directory part of `path`, including its last slash. */
size_t path_folder_length(const char *path);

#endif
