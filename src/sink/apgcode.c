/* The sink that writes the apgcode of each frame on a line. It is declared in sink/identify.h. */
#include <inttypes.h>

#include "analysis/identify/identify.h"
#include "base/clock.h"
#include "sink/identify.h"

struct apgcode_sink {
    struct sink sink;
    struct apgcode_limits limits;
    double deadline; /* of the search under way */
    struct engine_options options;
    struct destination *destination;
};

static bool keep_going(void *context, int64_t generation)
{
    const struct apgcode_sink *self = context;
    return watch_lets_go_on(&self->options.watch, generation) && !has_passed(self->deadline);
}

static enum status find_code(char **code, struct apgcode_sink *self, const struct pattern *pattern,
                             struct error *err)
{
    struct engine_options timed = self->options;
    timed.watch = (struct engine_watch){.keep_going = keep_going, .context = self};
    self->deadline = seconds_now() + self->limits.seconds;
    const struct identify_limits limits = {
        min64(self->limits.period, MAX_GENERATION - pattern->generation), .stops_if_large = true};
    struct verdict verdict;
    TRY(identify(&verdict, pattern, limits, &timed, err));
    if (verdict.kind == KIND_UNKNOWN)
        return fail(err, STATUS_LIMIT,
                    "no apgcode: the pattern does not come back in %" PRId64 " generations",
                    verdict.age);
    if (!kind_is_object(verdict.kind))
        return fail(err, STATUS_BAD_INPUT,
                    "no apgcode: this is no still life, oscillator or spaceship; "
                    "--census lists the objects in it");
    TRY(identify_apgcode(code, pattern, &verdict, &timed, err));
    if (!*code)
        return fail(err, STATUS_BAD_INPUT,
                    "no apgcode: without the edges of its grid this is not the same object");
    return STATUS_OK;
}

static enum status emit(struct sink *sink, const struct pattern *pattern, struct frame_id frame,
                        struct error *err)
{
    struct apgcode_sink *self = (struct apgcode_sink *)sink;
    char *code;
    enum status status = find_code(&code, self, pattern, err);
    if (status == STATUS_STOPPED && has_passed(self->deadline))
        return fail(err, STATUS_LIMIT, "no apgcode: the time limit ended the search for it");
    TRY(status);
    struct output *out;
    bool fresh;
    status = self->destination->open(self->destination, frame, &out, &fresh, err);
    if (status == STATUS_OK) {
        output_text(out, code);
        output_text(out, "\n");
        status = self->destination->close(self->destination, status, err);
    }
    budget_free(code);
    return status;
}

enum status apgcode_sink_new(struct sink **out, struct apgcode_limits limits,
                             const struct engine_options *options, struct destination *destination,
                             struct error *err)
{
    static const struct sink_ops ops = {.emit = emit};
    struct apgcode_sink *self = budget_alloc(options->budget, 1, sizeof *self, err);
    *out = (struct sink *)self;
    if (!self)
        return STATUS_LIMIT;
    *self = (struct apgcode_sink){{&ops}, limits, INFINITY, *options, destination};
    return STATUS_OK;
}
