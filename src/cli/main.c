#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/batch.h"
#include "cli/files/outfile.h"
#include "cli/options/help.h"
#include "cli/options/options.h"
#include "cli/system/machine.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"

/* Bytes that --max-memory must cover although no budget sees them: code, libraries and stacks. */
enum { PROGRAM_ALLOWANCE = 3 << 20 };

static const int exit_statuses[] = {
    [STATUS_OK] = 0,    [STATUS_BAD_INPUT] = 1, [STATUS_IO] = 1,
    [STATUS_USAGE] = 2, [STATUS_LIMIT] = 3,     [STATUS_STOPPED] = 1,
};

static void prepare_standard_error(void)
{
    /* If standard error is closed, the output file could be opened as descriptor 2 and receive the
     * messages. */
    if (fcntl(STDERR_FILENO, F_GETFD) < 0)
        dup2(open("/dev/null", O_RDONLY), STDERR_FILENO);
    /* One write for each line, so that the messages of parallel runs do not mingle. */
    setvbuf(stderr, NULL, _IOLBF, 0);
}

/* zlib allocates and frees some 300 KiB for each picture. By default glibc would give that back to
 * the system every time, and fault it in again. */
static void keep_freed_heap(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_TRIM_THRESHOLD, 512 << 10);
#endif
}

/* glibc reserves 64 MiB of address space for each thread's heap. Under an address space limit, make
 * all threads share one heap. */
static void share_heap_if_address_space_is_limited(void)
{
#ifdef M_ARENA_MAX
    if (machine_address_space() != SIZE_MAX)
        mallopt(M_ARENA_MAX, 1);
#endif
}

static enum status print_text(const struct settings *settings)
{
    struct outfile file;
    struct error err;
    enum status status = outfile_open(&file, NULL, &err);
    if (status == STATUS_OK) {
        if (settings->action == ACTION_HELP)
            write_help(&file.output, settings->help_topic);
        else if (settings->action == ACTION_VERSION)
            write_version(&file.output);
        else
            write_builtins(&file.output);
        status = outfile_close(&file, status, &err);
    }
    message_failure(NULL, status, &err);
    return status;
}

static enum status act(const struct settings *settings, struct budget *budget)
{
    if (settings->action != ACTION_RUN)
        return print_text(settings);
    if (settings->sources.count == 0 && settings->report.kind != REPORT_SOUPS) {
        print_short_usage();
        return STATUS_USAGE;
    }
    budget->limit = settings->run.max_memory;
    return batch_run(settings, budget);
}

int main(int argc, char **argv)
{
    prepare_standard_error();
    keep_freed_heap();
    share_heap_if_address_space_is_limited();
    signals_install();
    struct budget budget = {.limit = SIZE_MAX, .used = PROGRAM_ALLOWANCE};
    struct settings settings;
    struct error err;
    enum status status = options_parse(&settings, argc, argv, &budget, &err);
    message_failure(NULL, status, &err);
    if (status == STATUS_OK)
        status = act(&settings, &budget);
    options_release(&settings);
    signals_raise_again();
    return exit_statuses[status];
}
