liblife_a_SOURCES += src/render/camera.h src/sink/frames.h
