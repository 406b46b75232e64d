#include "sink/picture_formats.h"

#include "render/gif_encoder.h"
#include "render/png_encoder.h"
#include "render/y4m_encoder.h"

enum { GIF_FPS = 10, VIDEO_FPS = 30 };

const struct picture_format picture_formats[] = {
    {"png", "png", .binary = true, .shares_stream = true, .encode = encode_png},
    {"gif", "gif", .binary = true, .movie = &gif_encoder, .default_fps = GIF_FPS,
     .max_fps = GIF_MAX_FPS},
    {"y4m", "y4m", .binary = true, .movie = &y4m_encoder, .default_fps = VIDEO_FPS},
};

const size_t picture_format_count = COUNT_OF(picture_formats);
