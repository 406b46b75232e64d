#include <inttypes.h>

#include "analysis/identify.h"
#include "sink/identify.h"

struct apgcode_sink {
    struct sink sink;
    int64_t longest;
    struct engine_options options;
    struct destination *destination;
};

static enum status find_code(char **code, const struct apgcode_sink *self,
                             const struct pattern *pattern, struct error *err)
{
    const struct patience patience = {min64(self->longest, MAX_GENERATION - pattern->generation),
                                      .minds_growth = true};
    struct verdict verdict;
    TRY(identify(&verdict, pattern, patience, &self->options, err));
    if (verdict.kind == KIND_UNKNOWN)
        return fail(err, STATUS_LIMIT,
                    "no apgcode: the pattern does not come back in %" PRId64 " generations",
                    verdict.age);
    if (!kind_is_object(verdict.kind))
        return fail(err, STATUS_BAD_INPUT,
                    "no apgcode: this is no still life, oscillator or spaceship; "
                    "--census lists the objects in it");
    TRY(identify_apgcode(code, pattern, &verdict, &self->options, err));
    if (!*code)
        return fail(err, STATUS_BAD_INPUT,
                    "no apgcode: without the edges of its grid this is not the same object");
    return STATUS_OK;
}

static enum status emit(struct sink *sink, const struct pattern *pattern, struct frame_id frame,
                        struct error *err)
{
    const struct apgcode_sink *self = (struct apgcode_sink *)sink;
    char *code;
    TRY(find_code(&code, self, pattern, err));
    struct output *out;
    bool fresh;
    enum status status = self->destination->open(self->destination, frame, &out, &fresh, err);
    if (status == STATUS_OK) {
        output_text(out, code);
        output_text(out, "\n");
        status = self->destination->close(self->destination, status, err);
    }
    budget_free(code);
    return status;
}

enum status apgcode_sink_new(struct sink **out, int64_t longest,
                             const struct engine_options *options, struct destination *destination,
                             struct error *err)
{
    static const struct sink_ops ops = {.emit = emit};
    *out = NULL;
    struct apgcode_sink *self = budget_alloc(options->budget, 1, sizeof *self, err);
    if (!self)
        return STATUS_LIMIT;
    *self = (struct apgcode_sink){{&ops}, longest, *options, destination};
    *out = &self->sink;
    return STATUS_OK;
}
