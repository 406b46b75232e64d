/* The sink of --play: it shows each frame at its time, in place of the one before. */
#ifndef LIFE_CLI_TERMINAL_PLAYER_H
#define LIFE_CLI_TERMINAL_PLAYER_H

#include "sink/frames.h"

/* The arguments are those of frames_sink_new. `terminal` must write to standard output. */
MUST_CHECK enum status player_new(struct sink **out, const struct picture_format *format,
                                  const struct picture_options *options,
                                  struct destination *terminal, struct budget *budget,
                                  struct error *err);

#endif
