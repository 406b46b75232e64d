liblife_a_SOURCES += \
    src/render/camera.c src/render/camera.h \
    src/render/density.c src/render/density.h \
    src/render/gif_encoder.c src/render/gif_encoder.h \
    src/render/movie.h \
    src/render/history.c src/render/history.h \
    src/render/picture.c src/render/picture.h \
    src/render/png_encoder.c src/render/png_encoder.h \
    src/render/raster.c src/render/raster.h \
    src/render/scan.c src/render/scan.h \
    src/render/studio.c src/render/studio.h \
    src/render/svg_encoder.c src/render/svg_encoder.h \
    src/render/term_encoder.c src/render/term_encoder.h \
    src/render/theme.c src/render/theme.h \
    src/render/tint.c src/render/tint.h \
    src/render/track.c src/render/track.h \
    src/render/y4m_encoder.c src/render/y4m_encoder.h \
    src/sink/picture_formats.c src/sink/picture_formats.h \
    src/sink/frames.c src/sink/frames.h \
    src/sink/frames_batch.c src/sink/frames_batch.h
