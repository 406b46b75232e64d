liblife_a_SOURCES += \
    src/analysis/identify.c src/analysis/identify.h \
    src/analysis/period.c src/analysis/period.h \
    src/analysis/period_replay.c src/analysis/period_replay.h \
    src/analysis/period_torus.c src/analysis/period_torus.h
