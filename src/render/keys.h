/* The keys of a film, and which generation each of its frames shows. Time is counted in frames. */
#ifndef LIFE_RENDER_KEYS_H
#define LIFE_RENDER_KEYS_H

#include <stddef.h>

#include "base/geometry.h"

enum key_view { KEY_FIT, KEY_CORE, KEY_WINDOW };

struct key {
    const char *text; /* as the user gave it, for messages */
    double seconds;
    uint64_t frame; /* the nearest to `seconds` */
    int64_t generation;
    enum key_view view;
    struct rect window; /* for KEY_WINDOW */
};

/* From key to key the frames rise, and the generations do not fall. The film starts at frame 0,
 * holds its first key until that is due, and ends with its last. */
struct keys {
    struct key *list;
    size_t count;
};

/* The index of the first key at or after `frame`, or `count` if there is none. */
size_t keys_next(struct keys keys, uint64_t frame);

/* It never falls from one frame to the next, and is that of the key at a key's frame. */
int64_t keys_generation(struct keys keys, uint64_t frame);

/* The distance covered by `time` at a speed of 1, if the speed rises smoothly from 0 for the first
 * `ramp_in` of `duration`, and falls to 0 for the last `ramp_out`. Either may be 0. */
double eased_distance(double time, double duration, double ramp_in, double ramp_out);

#endif
