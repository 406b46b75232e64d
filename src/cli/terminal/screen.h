/* The terminal on standard output, taken over for an animation. It is given back as it was at the
 * end, before a signal ends the process, and for as long as Ctrl-Z suspends it. */
#ifndef LIFE_CLI_TERMINAL_SCREEN_H
#define LIFE_CLI_TERMINAL_SCREEN_H

#include "base/geometry.h"

/* Whether TERM says that the terminal understands no control codes. */
bool screen_is_dumb(void);

void screen_enter(void);
void screen_restore(void);

/* In characters. */
struct size screen_size(void);

#endif
