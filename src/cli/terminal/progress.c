#include "cli/terminal/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/terminal/message.h"
#include "cli/terminal/screen.h"

enum { LINE_SIZE = 160, BAR_WIDTH = 20 };

static const double bar_delay = 1, bar_interval = 0.1, line_interval = 1; /* seconds */

struct progress progress_start(const char *label, int64_t first, int64_t last, bool quiet,
                               bool forced)
{
    const double now = seconds_now();
    struct progress progress = {PROGRESS_NONE, label, first, last, now, now};
    if (quiet || first == last)
        return progress;
    if (isatty(STDERR_FILENO) && !screen_is_dumb())
        progress.style = PROGRESS_BAR;
    else if (forced)
        progress.style = PROGRESS_LINES;
    if (!forced)
        progress.due += bar_delay;
    return progress;
}

static double share_done(const struct progress *progress, int64_t position)
{
    return (double)(position - progress->first) / (double)(progress->last - progress->first);
}

static void print_line(const struct progress *progress, int64_t position)
{
    message(NULL, "%s %" PRId64 " of %" PRId64 " (%d%%)", progress->label, position, progress->last,
            (int)(100 * share_done(progress, position)));
}

static void draw_bar(const struct progress *progress, int64_t position, double now)
{
    const double share = share_done(progress, position);
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "[%-*.*s] %3d%%  %.0f s  %s %" PRId64 " of %" PRId64, BAR_WIDTH,
             (int)(share * BAR_WIDTH), "####################", (int)(100 * share),
             now - progress->started, progress->label, position, progress->last);
    /* A line that wraps could not be erased. */
    struct winsize window;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 &&
        window.ws_col <= LINE_SIZE)
        line[window.ws_col - 1] = '\0';
    message_transient(line);
}

void progress_update(struct progress *progress, int64_t position)
{
    if (progress->style == PROGRESS_NONE)
        return;
    const double now = seconds_now();
    if (now < progress->due)
        return;
    if (progress->style == PROGRESS_BAR)
        draw_bar(progress, position, now);
    else
        print_line(progress, position);
    progress->due = now + (progress->style == PROGRESS_BAR ? bar_interval : line_interval);
}

void progress_end(struct progress *progress, int64_t position)
{
    if (progress->style == PROGRESS_LINES)
        print_line(progress, position);
    message_erase();
}
