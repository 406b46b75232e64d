liblife_a_SOURCES += \
    src/sink/apgcode.c \
    src/sink/array.c src/sink/array.h \
    src/sink/census.c src/sink/census.h \
    src/sink/changes.c src/sink/changes.h \
    src/sink/find.c src/sink/find.h \
    src/sink/frame_queue.c src/sink/frame_queue.h \
    src/sink/frames.c src/sink/frames.h \
    src/sink/identify.c src/sink/identify.h \
    src/sink/patterns.c src/sink/patterns.h \
    src/sink/sink.h \
    src/sink/stats.c src/sink/stats.h
