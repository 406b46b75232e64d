#include "render/encode/picture_formats.h"

#include "render/encode/gif_encoder.h"
#include "render/encode/png_encoder.h"
#include "render/encode/svg_encoder.h"
#include "render/encode/term_encoder.h"
#include "render/encode/y4m_encoder.h"

enum { ANIMATION_FPS = 10, VIDEO_FPS = 30 };

/* The most that libx264 and libvpx take. Some builds of libvpx stop at 16384 too. */
enum { MP4_MAX_SIDE = 16384, WEBM_MAX_SIDE = 65536 };

const struct picture_format picture_formats[] = {
    {"png", "png", .binary = true, .shares_stream = true, .encode = encode_png},
    {"svg", "svg", .encode = encode_svg},
    {"gif", "gif", .binary = true, .movie = &gif_encoder, .default_fps = ANIMATION_FPS,
     .max_fps = GIF_MAX_FPS, .max_side = GIF_MAX_SIDE},
    {"y4m", "y4m", .binary = true, .movie = &y4m_encoder, .default_fps = VIDEO_FPS},
    {"mp4", "mp4", .binary = true, .movie = &y4m_encoder, .default_fps = VIDEO_FPS,
     .container = CONTAINER_MP4, .max_side = MP4_MAX_SIDE},
    {"webm", "webm", .binary = true, .movie = &y4m_encoder, .default_fps = VIDEO_FPS,
     .container = CONTAINER_WEBM, .max_side = WEBM_MAX_SIDE},
    {"term", NULL, .shares_stream = true, .shares_file = true, .encode = encode_term,
     .default_fps = ANIMATION_FPS, .separator = "\n"},
};

const size_t picture_format_count = COUNT_OF(picture_formats);
