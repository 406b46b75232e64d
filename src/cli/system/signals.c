#include "cli/system/signals.h"

#include <assert.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/number.h"

enum { GRACE_MICROSECONDS = 500000, MAX_GUARDED_FILES = 4 };

static atomic_int caught, holds;
static atomic_bool grace_is_over, forced;
static const char *_Atomic guarded_files[MAX_GUARDED_FILES];
static void (*_Atomic cleanup_hook)(void);

/* SA_RESTART is left out so that a signal interrupts a blocked read or write. */
static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void signals_raise_again(void)
{
    if (!caught)
        return;
    handle(caught, SIG_DFL);
    raise(caught);
}

static void on_grace_over(int number)
{
    (void)number;
    grace_is_over = true;
    if (holds > 0 && !forced)
        return;
    for (size_t i = 0; i < MAX_GUARDED_FILES; i++) {
        const char *path = guarded_files[i];
        if (path)
            unlink(path);
    }
    void (*const cleanup)(void) = cleanup_hook;
    if (cleanup)
        cleanup();
    signals_raise_again();
}

/* Records the signal and starts a timer. The program may miss the flag during a long computation,
 * or if it is set just before a read blocks, so the timer ends the process after a grace period.
 * During signals_hold, its ticks only interrupt blocked calls. A second signal forces an exit only
 * after the grace period, because timeout(1) sends its signal twice in a row. */
static void on_signal(int number)
{
    if (grace_is_over && (number == SIGINT || number == SIGTERM))
        forced = true;
    int none = 0;
    if (!atomic_compare_exchange_strong(&caught, &none, number))
        return;
    handle(SIGALRM, on_grace_over);
    const struct timeval grace = {.tv_usec = GRACE_MICROSECONDS};
    setitimer(ITIMER_REAL, &(struct itimerval){grace, grace}, NULL);
}

void signals_install(void)
{
    static const int stop_signals[] = {SIGHUP, SIGINT, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction inherited;
        sigaction(stop_signals[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) /* as under nohup */
            handle(stop_signals[i], on_signal);
    }
    /* With these ignored, the write returns an error that its caller handles. */
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
    handle(SIGCHLD, SIG_DFL); /* if it were ignored, a child would leave no exit status */
}

bool signals_caught(void)
{
    return caught != 0;
}

void signals_note_closed_pipe(void)
{
    on_signal(SIGPIPE);
}

void signals_hold(void)
{
    holds++;
}

void signals_release(void)
{
    holds--;
}

bool signals_held(void)
{
    return holds > 0;
}

static void replace_guarded(const char *old, const char *new)
{
    size_t slot = 0;
    while (guarded_files[slot] != old) {
        slot++;
        assert(slot < MAX_GUARDED_FILES);
    }
    guarded_files[slot] = new;
}

void signals_guard_file(const char *path)
{
    replace_guarded(NULL, path);
}

void signals_unguard_file(const char *path)
{
    replace_guarded(path, NULL);
}

void signals_set_cleanup(void (*cleanup)(void))
{
    cleanup_hook = cleanup;
}
