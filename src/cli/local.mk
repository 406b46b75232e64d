bin_PROGRAMS += life
life_LDADD = $(PROGRAM_LIBS)
life_SOURCES = \
    src/cli/batch.c src/cli/batch.h \
    src/cli/host.c src/cli/host.h \
    src/cli/job_list.c src/cli/job_list.h \
    src/cli/load.c src/cli/load.h \
    src/cli/main.c \
    src/cli/merge.c src/cli/merge.h \
    src/cli/missing_source.c src/cli/missing_source.h \
    src/cli/output_format.c src/cli/output_format.h \
    src/cli/parameters.c src/cli/parameters.h \
    src/cli/place.c src/cli/place.h \
    src/cli/prepare.c src/cli/prepare.h \
    src/cli/soup_rows.c src/cli/soup_rows.h \
    src/cli/soups.c src/cli/soups.h \
    src/cli/files/checkpoint.c src/cli/files/checkpoint.h \
    src/cli/files/clashes.c src/cli/files/clashes.h \
    src/cli/files/ffmpeg.c src/cli/files/ffmpeg.h \
    src/cli/files/infile.c src/cli/files/infile.h \
    src/cli/files/outfile.c src/cli/files/outfile.h \
    src/cli/files/path.c src/cli/files/path.h \
    src/cli/files/permissions.c src/cli/files/permissions.h \
    src/cli/files/resume.c src/cli/files/resume.h \
    src/cli/files/router.c src/cli/files/router.h \
    src/cli/files/rule_search.c src/cli/files/rule_search.h \
    src/cli/files/template.c src/cli/files/template.h \
    src/cli/options/flags_edit.c \
    src/cli/options/flags_general.c \
    src/cli/options/flags_long_run.c \
    src/cli/options/flags_motion.c \
    src/cli/options/flags_output.c \
    src/cli/options/flags_picture.c \
    src/cli/options/flags_report.c \
    src/cli/options/flags_run.c \
    src/cli/options/flags_source.c \
    src/cli/options/flags_sweep.c \
    src/cli/options/help.c src/cli/options/help.h \
    src/cli/options/key_options.c src/cli/options/key_options.h \
    src/cli/options/options.c src/cli/options/options.h \
    src/cli/options/placement.c src/cli/options/placement.h \
    src/cli/options/settings.h \
    src/cli/options/values.c src/cli/options/values.h \
    src/cli/queue/playback.c src/cli/queue/playback.h \
    src/cli/queue/queue.c src/cli/queue/queue.h \
    src/cli/queue/recording.c src/cli/queue/recording.h \
    src/cli/queue/runner.c src/cli/queue/runner.h \
    src/cli/queue/workers.c src/cli/queue/workers.h \
    src/cli/system/machine.c src/cli/system/machine.h \
    src/cli/system/signals.c src/cli/system/signals.h \
    src/cli/terminal/message.c src/cli/terminal/message.h \
    src/cli/terminal/player.c src/cli/terminal/player.h \
    src/cli/terminal/progress.c src/cli/terminal/progress.h \
    src/cli/terminal/screen.c src/cli/terminal/screen.h

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = src/cli/completion/life

dist_man_MANS = man/life.1 man/life-formats.5
