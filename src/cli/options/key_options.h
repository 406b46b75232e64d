/* Reads and checks --key. */
#ifndef LIFE_CLI_OPTIONS_KEY_OPTIONS_H
#define LIFE_CLI_OPTIONS_KEY_OPTIONS_H

#include "cli/options/settings.h"

MUST_CHECK enum status take_key(struct settings *settings, const char *value, struct error *err);

/* Refuses the options that keys or --view auto leave no room for. Call it before defaults hide
 * which options were given. */
MUST_CHECK enum status check_moving_camera(const struct settings *settings, struct error *err);

/* Once the frame rate is known: checks the order of the keys, and makes them the run's schedule and
 * camera. */
MUST_CHECK enum status complete_keys(struct settings *settings, struct error *err);

#endif
