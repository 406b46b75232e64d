/* A signal only sets a flag. The run unwinds with STATUS_STOPPED, removing its temporary files on
 * the way, and then the signal is raised again, so that the parent learns what ended it. */
#ifndef LIFE_CLI_SYSTEM_SIGNALS_H
#define LIFE_CLI_SYSTEM_SIGNALS_H

#include <stdbool.h>

void signals_install(void);
bool signals_caught(void);

/* Ends the run as SIGPIPE would. */
void signals_note_closed_pipe(void);

/* Dies of the signal that was caught, if there is one. */
void signals_raise_again(void);

/* Between these two, output is still written after a signal, and a run that is slow to unwind is
 * given all the time it needs, unless the user insists with another SIGINT or SIGTERM. They nest.
 */
void signals_hold(void);
void signals_release(void);
bool signals_held(void);

/* A guarded file is removed even if the run is too slow to unwind. `path` must stay valid. */
void signals_guard_file(const char *path);
void signals_unguard_file(const char *path);

/* `cleanup` runs in that case too, inside a signal handler. */
void signals_set_cleanup(void (*cleanup)(void));

#endif
