/* A signal only sets a flag. The run unwinds with STATUS_STOPPED, removing its temporary files on
 * the way, and then the signal is raised again, so that the parent learns what ended it. If that
 * takes longer than the grace period, which is half a second, a timer ends the process. */
#ifndef LIFE_CLI_SYSTEM_SIGNALS_H
#define LIFE_CLI_SYSTEM_SIGNALS_H

#include <stdbool.h>

void signals_install(void);
bool signals_caught(void);

/* Ends the run as SIGPIPE would. */
void signals_note_closed_pipe(void);

/* If a signal was caught, raises it again with its default action, which ends the process. */
void signals_raise_again(void);

/* Between hold and release, a signal neither stops output nor ends the process after the grace
 * period, so that a checkpoint or report can be finished. A second SIGINT or SIGTERM after that
 * period still ends it. Holds nest. */
void signals_hold(void);
void signals_release(void);
bool signals_held(void);

/* A guarded file is removed if the process is ended because it did not unwind within the grace
 * period after a signal. `path` must stay valid until it is unguarded. */
void signals_guard_file(const char *path);
void signals_unguard_file(const char *path);

/* `cleanup` is called when guarded files are removed, and must be async-signal-safe. */
void signals_set_cleanup(void (*cleanup)(void));

#endif
