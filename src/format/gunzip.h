/* Gzip data, unpacked as its bytes arrive: any number of members, and then perhaps zeros. */
#ifndef LIFE_FORMAT_GUNZIP_H
#define LIFE_FORMAT_GUNZIP_H

#include "base/input.h"

struct gunzip;

/* `in` is fresh from input_init. If it starts as gzip data does, it gives the unpacked bytes from
 * now on. Otherwise, and on failure, *out is NULL. */
MUST_CHECK enum status gunzip_attach(struct gunzip **out, struct input *in, struct error *err);
void gunzip_free(struct gunzip *gunzip);

/* Unpacks what it can, which may be nothing. It reads from the source once if gunzip_needs_input,
 * and otherwise not at all. Bad data fails only after all that lies before it was given. */
MUST_CHECK enum status gunzip_step(struct gunzip *gunzip, uint8_t *bytes, size_t capacity,
                                   size_t *count, struct error *err);

bool gunzip_needs_input(const struct gunzip *gunzip);
bool gunzip_has_ended(const struct gunzip *gunzip);

#endif
