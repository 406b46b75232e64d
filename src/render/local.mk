liblife_a_SOURCES += \
    src/render/camera.c src/render/camera.h \
    src/render/density.c src/render/density.h \
    src/render/picture.c src/render/picture.h \
    src/render/png_encoder.c src/render/png_encoder.h \
    src/render/scan.c src/render/scan.h \
    src/render/theme.c src/render/theme.h \
    src/sink/frames.c src/sink/frames.h \
    src/sink/frames_batch.c src/sink/frames_batch.h
