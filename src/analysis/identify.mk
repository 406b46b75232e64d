liblife_a_SOURCES += \
    src/analysis/growth.c src/analysis/growth.h \
    src/analysis/growth_escape.c src/analysis/growth_escape.h \
    src/analysis/growth_trail.c src/analysis/growth_trail.h \
    src/analysis/identify.c src/analysis/identify.h \
    src/analysis/period.c src/analysis/period.h \
    src/analysis/period_torus.c src/analysis/period_torus.h
