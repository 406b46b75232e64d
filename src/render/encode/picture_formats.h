/* The formats that pictures can be written in. */
#ifndef LIFE_RENDER_ENCODE_PICTURE_FORMATS_H
#define LIFE_RENDER_ENCODE_PICTURE_FORMATS_H

#include "render/encode/encoder.h"

/* MP4 and WebM are encoded as y4m, which the destination pipes through ffmpeg. */
enum container { CONTAINER_NONE, CONTAINER_MP4, CONTAINER_WEBM };

struct picture_format {
    const char *name;
    const char *extension; /* without the dot, or NULL */
    enum container container;
    bool binary;        /* must not be written to a terminal */
    bool shares_stream; /* several pictures may follow each other on standard output */
    bool shares_file;   /* several may also follow each other in a named file */
    bool is_text;       /* a caption is written as characters, not drawn */
    /* Exactly one of these two is set: `encode` for still pictures, and `movie` for animation. */
    picture_encoder *encode;
    const struct movie_encoder *movie;
    double default_fps, max_fps; /* 0 where there is none */
    int64_t max_side;            /* pixels; 0 where the camera's limit is the only one */
    const char *separator;       /* goes between two pictures in one stream; may be NULL */
};

extern const struct picture_format picture_formats[];
extern const size_t picture_format_count;

#endif
