liblife_a_SOURCES += \
    src/job/driver.c src/job/driver.h \
    src/job/frame_loop.c \
    src/job/host.h \
    src/job/job.c src/job/job.h \
    src/job/loop.c src/job/loop.h \
    src/job/schedule.c src/job/schedule.h \
    src/job/watch.c src/job/watch.h
