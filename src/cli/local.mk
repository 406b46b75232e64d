bin_PROGRAMS += life
life_SOURCES = \
    src/cli/batch.c src/cli/batch.h \
    src/cli/checkpoint.c src/cli/checkpoint.h \
    src/cli/clashes.c src/cli/clashes.h \
    src/cli/driver.c src/cli/driver.h \
    src/cli/examine.c src/cli/examine.h \
    src/cli/ffmpeg.c src/cli/ffmpeg.h \
    src/cli/flags_edit.c \
    src/cli/flags_general.c \
    src/cli/flags_long_run.c \
    src/cli/flags_motion.c \
    src/cli/flags_output.c \
    src/cli/flags_picture.c \
    src/cli/flags_report.c \
    src/cli/flags_run.c \
    src/cli/flags_source.c \
    src/cli/help.c src/cli/help.h \
    src/cli/infile.c src/cli/infile.h \
    src/cli/job.c src/cli/job.h \
    src/cli/load.c src/cli/load.h \
    src/cli/machine.c src/cli/machine.h \
    src/cli/main.c \
    src/cli/message.c src/cli/message.h \
    src/cli/options.c src/cli/options.h \
    src/cli/outfile.c src/cli/outfile.h \
    src/cli/path.c src/cli/path.h \
    src/cli/permissions.c src/cli/permissions.h \
    src/cli/pieces.c src/cli/pieces.h \
    src/cli/placement.c src/cli/placement.h \
    src/cli/player.c src/cli/player.h \
    src/cli/prepare.c src/cli/prepare.h \
    src/cli/product.c src/cli/product.h \
    src/cli/progress.c src/cli/progress.h \
    src/cli/resume.c src/cli/resume.h \
    src/cli/screen.c src/cli/screen.h \
    src/cli/settings.h \
    src/cli/signals.c src/cli/signals.h \
    src/cli/soups.c src/cli/soups.h \
    src/cli/target.c src/cli/target.h \
    src/cli/template.c src/cli/template.h \
    src/cli/values.c src/cli/values.h

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = src/cli/completion/life

dist_man_MANS = man/life.1 man/life-formats.5
