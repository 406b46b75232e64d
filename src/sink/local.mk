liblife_a_SOURCES += \
    src/render/chart.c src/render/chart.h \
    src/render/chart_axis.c src/render/chart_axis.h \
    src/render/chart_history.c src/render/chart_history.h \
    src/sink/aligned.c \
    src/sink/apgcode.c \
    src/sink/census.c src/sink/census.h \
    src/sink/csv.c \
    src/sink/identify.c src/sink/identify.h \
    src/sink/json.c \
    src/sink/merge.c src/sink/merge.h \
    src/sink/patterns.c src/sink/patterns.h \
    src/sink/sink.h \
    src/sink/stats.c src/sink/stats.h \
    src/sink/table.c src/sink/table.h \
    src/sink/table_chart.c \
    src/sink/turnover.c src/sink/turnover.h
