/* Full-screen mode for the terminal on standard output. The terminal is restored at the end, before
 * a signal ends the process, and while Ctrl-Z suspends it. */
#ifndef LIFE_CLI_TERMINAL_SCREEN_H
#define LIFE_CLI_TERMINAL_SCREEN_H

#include "base/geometry.h"

/* Whether TERM says that the terminal understands no control codes. */
bool screen_is_dumb(void);

void screen_enter(void);
void screen_restore(void);

/* The size of the window in characters, or 80x24 if it is unknown. */
struct size screen_size(void);

#endif
