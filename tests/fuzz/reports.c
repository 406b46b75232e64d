/* The reader of --merge: what it adds up must come back from a report in CSV and in JSON. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "report/merge.h"
#include "sink/census.h"

struct report {
    struct destination destination;
    struct output out;
    bool begun;
};

static enum status open_report(struct destination *destination, struct frame_id frame,
                               struct output **out, bool *fresh, struct error *error)
{
    (void)frame, (void)error;
    struct report *report = (struct report *)destination;
    *out = &report->out;
    *fresh = !report->begun;
    report->begun = true;
    return STATUS_OK;
}

static enum status close_report(struct destination *destination, enum status status,
                                struct error *error)
{
    return status == STATUS_OK ? output_flush(&((struct report *)destination)->out, error) : status;
}

static struct bytes written(struct merger *merger, const struct table_format *format)
{
    struct report report = {.destination = {.open = open_report, .close = close_report}};
    struct bytes text = {0};
    output_init_bytes(&report.out, &text);
    const struct table_options options = {
        .format = format, .destination = &report.destination, .budget = &large_budget};
    require_ok(merger_write(merger, options, &err));
    return text;
}

static enum status read_report(struct merger *merger, struct bytes text)
{
    static struct input in;
    input_init_trickle(&in, &text);
    *merger = (struct merger){.budget = &large_budget};
    return merge_report(merger, &in, &err);
}

/* Whether text survives both formats unchanged. JSON re-encodes bytes that are not UTF-8. In CSV, a
 * leading ./ is the formula guard, and the word apgcode marks a header. */
static bool is_plain(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!isascii(*at))
            return false;
    return strncmp(text, "./", 2) != 0 && !strcasestr(text, "apgcode");
}

static const char *sample_of(const struct tally_row *row)
{
    return row->sample ? row->sample : "";
}

static bool should_come_back(const struct merged_group *group)
{
    const struct tally *tally = &group->tally;
    for (size_t i = 0; i < LABELS; i++)
        if (!is_plain(group->key.labels[i]))
            return false;
    const uint128 max_readable = (uint128)1000000000000000 * 1000000000000000 - 1;
    for (size_t i = 0; i < tally->count; i++) {
        const struct tally_row *row = &tally->rows[i];
        if (row->count > max_readable || !is_plain(row->apgcode) || !is_plain(sample_of(row)))
            return false;
    }
    return true;
}

static void require_same_rows(const struct tally *a, const struct tally *b)
{
    require(a->count == b->count);
    for (size_t i = 0; i < a->count; i++) {
        require(strcmp(a->rows[i].apgcode, b->rows[i].apgcode) == 0);
        require(a->rows[i].count == b->rows[i].count);
        require(strcmp(sample_of(&a->rows[i]), sample_of(&b->rows[i])) == 0);
    }
}

static void require_round_trip(struct merger *merger, const struct table_format *format)
{
    const struct bytes text = written(merger, format);
    bool comes_back = true;
    for (size_t i = 0; i < merger->count; i++)
        comes_back &= should_come_back(&merger->groups[i]);
    if (comes_back) {
        struct merger again;
        require_ok(read_report(&again, text));
        require(again.count == merger->count);
        for (size_t i = 0; i < merger->count; i++) {
            const struct merged_group *a = &merger->groups[i], *b = &again.groups[i];
            for (size_t label = 0; label < LABELS; label++)
                require(strcmp(a->key.labels[label], b->key.labels[label]) == 0);
            require_same_rows(&a->tally, &b->tally);
        }
        merger_release(&again);
    }
    free(text.at);
}

void fuzz_merge(struct bytes input)
{
    struct merger merger;
    const enum status status = read_report(&merger, input);
    if (status != STATUS_OK) {
        require_clear_refusal(status);
    } else if (merger.count > 0) {
        require_round_trip(&merger, &csv_format);
        require_round_trip(&merger, &json_format);
    }
    merger_release(&merger);
}
