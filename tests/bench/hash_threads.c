/* Usage: hash_threads THREADS GENERATIONS FILE
 *
 * Runs the hash engine. Prints the results that it computed, the seconds in which only one thread
 * had work, and the CPU seconds of all threads. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "engine/engine.h"
#include "format/format.h"
#include "pattern/tree/tree_private.h"

static enum status read_file(void *context, uint8_t *bytes, size_t capacity, size_t *count,
                             struct error *err)
{
    *count = fread(bytes, 1, capacity, context);
    return ferror(context) ? fail(err, STATUS_USAGE, "cannot read the pattern") : STATUS_OK;
}

/* The process ends after this, so it releases nothing. */
static enum status measure(size_t threads, int64_t generations, FILE *file, struct error *err)
{
    static struct budget budget = {.limit = (size_t)2 << 30};
    static struct input in;
    static struct pattern pattern;
    struct pattern_reader *reader;
    input_init(&in, read_file, file);
    const struct read_options read_options = {.budget = &budget};
    TRY(pattern_reader_new(&reader, &in, &read_options, err));
    TRY(pattern_reader_next(reader, &pattern, err));

    struct engine_options options = {ENGINE_HASH, .budget = &budget};
    struct engine *engine;
    TRY(pool_new(&options.pool, threads, &budget, err));
    TRY(engine_new(&engine, &pattern, &options, err));
    const double start = seconds_now(), cpu_start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    TRY(engine_advance(engine, pattern.generation + generations, err));
    const struct hash_tally tally = tree_of(pattern.cells)->tally;
    printf("%" PRIu64 " %f %f\n", tally.results, seconds_now() - start - tally.shared_seconds,
           seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu_start);
    return STATUS_OK;
}

int main(int argc, char **argv)
{
    struct error err = {.message = "usage: hash_threads THREADS GENERATIONS FILE"};
    FILE *file = argc == 4 ? fopen(argv[3], "rb") : NULL;
    if (file &&
        measure(strtoul(argv[1], NULL, 10), strtoll(argv[2], NULL, 10), file, &err) == STATUS_OK)
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", err.message);
    return EXIT_FAILURE;
}
