#include "sink/patterns.h"

struct patterns_sink {
    struct sink sink;
    const struct format *format;
    struct write_options options;
    struct destination *destination;
};

static enum status begin(struct sink *sink, const struct pattern *start,
                         const struct job_plan *plan, struct sink_needs *needs, struct error *err)
{
    (void)plan, (void)needs;
    const struct format *format = ((struct patterns_sink *)sink)->format;
    if (rule_states(start->rule) > 2 && !format->holds_states)
        return fail(
            err, STATUS_USAGE,
            "the rule has %u states, and the %s format holds only two; write rle, mc or npy",
            rule_states(start->rule), format->name);
    return STATUS_OK;
}

static enum status emit(struct sink *sink, const struct pattern *pattern, struct frame_id frame,
                        struct error *err)
{
    const struct patterns_sink *self = (struct patterns_sink *)sink;
    struct output *out;
    bool fresh;
    TRY(self->destination->open(self->destination, frame, &out, &fresh, err));
    if (!fresh)
        output_text(out, self->format->separator);
    struct write_options options = self->options;
    options.follows_pattern = !fresh;
    const enum status status = self->format->write(out, pattern, &options, err);
    return self->destination->close(self->destination, status, err);
}

enum status patterns_sink_new(struct sink **out, const struct format *format,
                              const struct write_options *options, struct destination *destination,
                              struct error *err)
{
    static const struct sink_ops ops = {.begin = begin, .emit = emit};
    struct patterns_sink *self = budget_alloc(options->budget, 1, sizeof *self, err);
    *out = (struct sink *)self;
    if (!self)
        return STATUS_LIMIT;
    *self = (struct patterns_sink){{&ops}, format, *options, destination};
    return STATUS_OK;
}
