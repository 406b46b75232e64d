/* Error handling: a status for the caller, and one sentence for the user. */
#ifndef LIFE_BASE_ERROR_H
#define LIFE_BASE_ERROR_H

#include <stdbool.h>
#include <stdint.h>

#define MUST_CHECK __attribute__((warn_unused_result))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

enum status {
    STATUS_OK,
    STATUS_BAD_INPUT,
    STATUS_IO,
    STATUS_USAGE,
    STATUS_LIMIT,
    STATUS_STOPPED, /* the caller asked the work to stop; there is no message */
};

/* A position in an input file. Each number counts from 1, and is 0 if it is not known. */
struct location {
    uint64_t line, column;
};

struct error {
    struct location location;
    bool over_budget; /* --max-memory was the cause, so a retry with less memory may succeed */
    char message[512];
};

void error_describe(struct error *err, struct location location, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* These are macros so that the compiler and the linter can see which status they yield. */
#define fail_at(err, status, location, ...) (error_describe(err, location, __VA_ARGS__), (status))
#define fail(err, status, ...) fail_at(err, status, ((struct location){0, 0}), __VA_ARGS__)
#define fail_out_of_memory(err) fail(err, STATUS_LIMIT, "the system is out of memory")

/* Returns from the calling function if `call` fails. Use it only where nothing needs releasing. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const enum status tried = (call);                                                          \
        if (tried != STATUS_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

#endif
