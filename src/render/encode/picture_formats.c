#include "render/encode/picture_formats.h"

enum { ANIMATION_FPS = 10, VIDEO_FPS = 30 };

/* The longest sides that GIF, libx264 and libvpx allow. Some builds of libvpx stop at 16384. */
enum { MAX_GIF_SIDE = 65535, MAX_MP4_SIDE = 16384, MAX_WEBM_SIDE = 65536 };

/* Browsers turn a shorter delay between frames into a tenth of a second. */
enum { MAX_GIF_FPS = 50 };

const struct picture_format picture_formats[] = {
    {"png", "png", .binary = true, .shares_stream = true, .encode = encode_png},
    {"svg", "svg", .encode = encode_svg},
    {"gif", "gif", .binary = true, .movie = &gif_encoder, .default_fps = ANIMATION_FPS,
     .max_fps = MAX_GIF_FPS, .max_side = MAX_GIF_SIDE},
    {"y4m", "y4m", .binary = true, .movie = &y4m_encoder, .default_fps = VIDEO_FPS},
    {"mp4", "mp4", .binary = true, .movie = &y4m_encoder, .default_fps = VIDEO_FPS,
     .container = CONTAINER_MP4, .max_side = MAX_MP4_SIDE},
    {"webm", "webm", .binary = true, .movie = &y4m_encoder, .default_fps = VIDEO_FPS,
     .container = CONTAINER_WEBM, .max_side = MAX_WEBM_SIDE},
    {"term", NULL, .shares_stream = true, .shares_file = true, .is_text = true,
     .encode = encode_term, .default_fps = ANIMATION_FPS, .separator = "\n"},
};

const size_t picture_format_count = COUNT_OF(picture_formats);
