liblife_a_SOURCES += \
    src/render/camera.c src/render/camera.h \
    src/render/camera_path.c src/render/camera_path.h \
    src/render/caption.c src/render/caption.h \
    src/render/caption_template.c src/render/caption_template.h \
    src/render/color.c src/render/color.h \
    src/render/density.c src/render/density.h \
    src/render/density_heat.c \
    src/render/density_states.c \
    src/render/draw.c src/render/draw.h \
    src/render/heat.c src/render/heat.h \
    src/render/keys.c src/render/keys.h \
    src/render/mipmap.c src/render/mipmap.h \
    src/render/picture.h \
    src/render/raster.c src/render/raster.h \
    src/render/renderer.c src/render/renderer.h \
    src/render/resample.c src/render/resample.h \
    src/render/sample_strip.c src/render/sample_strip.h \
    src/render/shot.c src/render/shot.h \
    src/render/shot_colors.c src/render/shot_colors.h \
    src/render/state_colors.c src/render/state_colors.h \
    src/render/theme.c src/render/theme.h \
    src/render/trajectory.c src/render/trajectory.h \
    src/render/encode/encoder.h \
    src/render/encode/gif_encoder.c \
    src/render/encode/picture_formats.c src/render/encode/picture_formats.h \
    src/render/encode/png_encoder.c \
    src/render/encode/svg_encoder.c \
    src/render/encode/term_encoder.c \
    src/render/encode/y4m_encoder.c
