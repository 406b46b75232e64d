liblife_a_SOURCES += \
    src/report/aligned.c \
    src/report/chart.c src/report/chart.h \
    src/report/chart_axis.c src/report/chart_axis.h \
    src/report/chart_data.c src/report/chart_data.h \
    src/report/chart_jobs.c src/report/chart_jobs.h \
    src/report/chart_legend.c src/report/chart_legend.h \
    src/report/chart_panel.c src/report/chart_panel.h \
    src/report/csv.c \
    src/report/json.c \
    src/report/labels.c src/report/labels.h \
    src/report/merge.c src/report/merge.h \
    src/report/merge_csv.c src/report/merge_json.c src/report/merge_private.h \
    src/report/merger.c src/report/merger.h \
    src/report/table.c src/report/table.h \
    src/report/table_chart.c
