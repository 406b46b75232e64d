/* Decompresses gzip data as it arrives. It accepts any number of concatenated gzip streams, and
 * zero padding after the last. */
#ifndef LIFE_FORMAT_GUNZIP_H
#define LIFE_FORMAT_GUNZIP_H

#include "base/input.h"

struct gunzip;

/* `in` must not have been read yet. If it starts with the gzip signature, reading it gives the
 * decompressed bytes from now on. Otherwise, and on failure, *out is NULL. */
MUST_CHECK enum status gunzip_attach(struct gunzip **out, struct input *in, struct error *err);
void gunzip_free(struct gunzip *gunzip);

/* Decompresses what it can, which may be nothing. It reads compressed bytes once if
 * gunzip_needs_input is true, and otherwise not at all, so a caller can avoid waiting on a pipe.
 * Corrupt data is reported only after all the bytes before it have been returned. */
MUST_CHECK enum status gunzip_step(struct gunzip *gunzip, uint8_t *bytes, size_t capacity,
                                   size_t *count, struct error *err);

bool gunzip_needs_input(const struct gunzip *gunzip);
bool gunzip_has_ended(const struct gunzip *gunzip);

#endif
