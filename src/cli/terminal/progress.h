/* Shows how far a long job has come. */
#ifndef LIFE_CLI_TERMINAL_PROGRESS_H
#define LIFE_CLI_TERMINAL_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

enum progress_style { PROGRESS_NONE, PROGRESS_BAR, PROGRESS_LINES };

struct progress {
    enum progress_style style;
    const char *label; /* stands before the position, as in "at generation" */
    int64_t first, last;
    /* `due` is when the display is next updated. */
    double started, due; /* seconds */
};

/* `forced`, which --progress sets, shows progress at once, and even without a terminal. */
struct progress progress_start(const char *label, int64_t first, int64_t last, bool quiet,
                               bool forced);
void progress_update(struct progress *progress, int64_t position);
void progress_end(struct progress *progress, int64_t position);

#endif
