/* The formats that pictures can be written in. */
#ifndef LIFE_SINK_PICTURE_FORMATS_H
#define LIFE_SINK_PICTURE_FORMATS_H

#include "render/movie.h"

struct picture_format {
    const char *name;
    const char *extension; /* without the dot, or NULL */
    bool binary;           /* not for a terminal */
    bool shares_stream;    /* several results may follow each other on standard output */
    bool shares_file;      /* and in one named file */
    /* One of these two is set. All the frames of a movie are one result. */
    picture_encoder *encode;
    const struct movie_encoder *movie;
    double default_fps, max_fps; /* of a movie; 0 if it has no limit of its own */
};

extern const struct picture_format picture_formats[];
extern const size_t picture_format_count;

#endif
