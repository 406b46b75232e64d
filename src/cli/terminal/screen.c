#include "cli/terminal/screen.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "cli/system/signals.h"

/* Entry switches to the alternate screen, hides the cursor and turns off line wrapping, which would
 * scroll a window that has shrunk. Exit undoes that, and also resets the colours and ends the
 * synchronized update, in case a frame was interrupted. */
static const char entry_codes[] = "\033[?1049h\033[?25l\033[?7l";
static const char exit_codes[] = "\033[?2026l\033[m\033[?7h\033[?25h\033[?1049l";

/* These signals are not caught by cli/system/signals.c, so they would end or suspend the process
 * without restoring the terminal. */
static const int abrupt_signals[] = {SIGTSTP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS,
                                     SIGILL,  SIGFPE,  SIGUSR1, SIGUSR2, SIGALRM};

static atomic_bool active;
static struct termios saved_modes;

static void send_codes(const char *codes)
{
    while (*codes) {
        const ssize_t written = write(STDOUT_FILENO, codes, strlen(codes));
        if (written <= 0)
            return;
        codes += written;
    }
}

/* In the background, tcdrain suspends the process until it has the terminal again. */
static void enter(void)
{
    tcdrain(STDOUT_FILENO);
    tcgetattr(STDOUT_FILENO, &saved_modes);
    struct termios modes = saved_modes;
    modes.c_lflag &= ~(tcflag_t)ECHO;
    active = true;
    tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    send_codes(entry_codes);
}

/* Also discards what was typed while echo was off, so that the shell does not run it. */
void screen_restore(void)
{
    if (!active)
        return;
    tcsetattr(STDOUT_FILENO, TCSANOW, &saved_modes);
    tcflush(STDOUT_FILENO, TCIFLUSH);
    send_codes(exit_codes);
    active = false;
}

static void on_abrupt_signal(int number)
{
    const int cause = errno;
    const bool was_active = active;
    screen_restore();
    struct sigaction ours;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(number); /* returns only after a suspension */
    sigaction(number, &ours, NULL);
    if (was_active && !signals_caught())
        enter();
    errno = cause;
}

bool screen_is_dumb(void)
{
    const char *name = getenv("TERM");
    return name && strcmp(name, "dumb") == 0;
}

void screen_enter(void)
{
    const struct sigaction ours = {.sa_handler = on_abrupt_signal,
                                   .sa_flags = SA_RESTART | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(abrupt_signals); i++) {
        struct sigaction inherited;
        sigaction(abrupt_signals[i], NULL, &inherited);
        if (inherited.sa_handler == SIG_DFL)
            sigaction(abrupt_signals[i], &ours, NULL);
    }
    signals_set_cleanup(screen_restore);
    enter();
}

struct size screen_size(void)
{
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0)
        return (struct size){80, 24};
    return (struct size){window.ws_col, window.ws_row};
}
