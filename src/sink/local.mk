liblife_a_SOURCES += \
    src/sink/csv.c \
    src/sink/patterns.c src/sink/patterns.h \
    src/sink/sink.h \
    src/sink/stats.c src/sink/stats.h \
    src/sink/table.c src/sink/table.h \
    src/sink/turnover.c src/sink/turnover.h
